// Pair energies as the sampler evaluates them.
//
// `evaluate<Lanes>(plan, mask, row, column, take)` calls `take(lane, energy)` in the lanes of the
// mask. It works a stage at a time over all lanes, so that each stage vectorises whatever the
// dimension or the metric. The host's surveys of pairs call the same code.
#pragma once

#include <cstddef>
#include <cstdint>
#include <variant>

#include "kernels/distance.hpp"
#include "kernels/lanes.hpp"
#include "kernels/plan.hpp"
#include "kernels/random.hpp"
#include "kernels/shuffled_pairs.hpp"

namespace fermigraph {

/// Every tile has one probability, so the sampler evaluates nothing.
struct ConstantInTile {};

/// eps = -phi_i - phi_j, equation (16) of the paper. A record is one fitness.
struct FitnessEnergy {
  HOST_DEVICE static double of(double row, double column) { return -(row + column); }

  template <class Lanes, class Indices, class Take>
  BACK_END_FUNCTION void evaluate(const PlanView& plan, LaneMask mask, const Indices& row,
                                  const Indices& column, const Take& take) const {
    Lanes::among(mask, [&](std::uint32_t lane) {
      take(lane, of(plan.rows.records[row[lane]], plan.columns.records[column[lane]]));
    });
  }
};

/// eps = cost(d_ij) - phi_i - phi_j, equation (39). A record is the coordinates, then the fitness.
/// The parameters are the period of each coordinate, which is infinite unless space wraps round.
struct SpatialEnergy {
  std::uint32_t dimensions = 0;
  bool sphere = false;  ///< The coordinates are those of a unit vector.
  bool logarithmic = false;
  double scale = 1;  ///< The cost is scale * d, or scale * ln(d^2) + offset.
  double offset = 0;

  /// The cost of a pair whose coordinates are this far apart, squared.
  [[nodiscard]] HOST_DEVICE double cost(double squared) const {
    if (sphere) squared = squared_kilometres(squared);
    return logarithmic ? log_cost(squared) : linear_cost(squared);
  }

  template <class Lanes, class Indices, class Take>
  BACK_END_FUNCTION void evaluate(const PlanView& plan, LaneMask mask, const Indices& row,
                                  const Indices& column, const Take& take) const {
    const std::size_t stride = dimensions + 1;
    typename Lanes::template Each<double> value;
    Lanes::each([&](std::uint32_t lane) { value[lane] = 0; });
    for (std::uint32_t axis = 0; axis < dimensions; ++axis) {
      const double period = plan.parameters[axis];
      const double* rows = plan.rows.records + axis;
      const double* columns = plan.columns.records + axis;
      Lanes::among(mask, [&](std::uint32_t lane) {
        const double gap =
            wrapped(rows[row[lane] * stride] - columns[column[lane] * stride], period);
        value[lane] += gap * gap;
      });
    }
    if (sphere) {
      Lanes::among(mask,
                   [&](std::uint32_t lane) { value[lane] = squared_kilometres(value[lane]); });
    }
    if (logarithmic) {
      Lanes::among(mask, [&](std::uint32_t lane) { value[lane] = log_cost(value[lane]); });
    } else {
      Lanes::among(mask, [&](std::uint32_t lane) { value[lane] = linear_cost(value[lane]); });
    }
    const double* rows = plan.rows.records + dimensions;
    const double* columns = plan.columns.records + dimensions;
    Lanes::among(mask, [&](std::uint32_t lane) {
      take(lane, value[lane] - (rows[row[lane] * stride] + columns[column[lane] * stride]));
    });
  }

 private:
  [[nodiscard]] HOST_DEVICE double linear_cost(double squared) const {
    return scale * std::sqrt(squared);
  }

  /// Points that coincide have the cost -inf, and always link.
  [[nodiscard]] HOST_DEVICE double log_cost(double squared) const {
    const double cost = scale * portable::log(squared) + offset;
    return squared < 0x1p-1022 ? -static_cast<double>(INFINITY) : cost;
  }
};

/// eps = scale * (height of the lowest common ancestor) - phi_i - phi_j, equation (44). A record is
/// a leaf's place in the tree's order, then its fitness. The parameters are an `AncestorHeights`.
struct TreeEnergy {
  std::uint32_t leaves = 0;
  double scale = 1;

  template <class Lanes, class Indices, class Take>
  BACK_END_FUNCTION void evaluate(const PlanView& plan, LaneMask mask, const Indices& row,
                                  const Indices& column, const Take& take) const {
    typename Lanes::template Each<double> value;
    Lanes::each([&](std::uint32_t lane) { value[lane] = 0; });
    Lanes::in_turn(mask, [&](std::uint32_t lane) {
      const double* a = plan.rows.records + 2 * std::size_t{row[lane]};
      const double* b = plan.columns.records + 2 * std::size_t{column[lane]};
      const double height = AncestorHeights{plan.parameters, leaves}.between(
          static_cast<std::uint32_t>(a[0]), static_cast<std::uint32_t>(b[0]));
      value[lane] = scale * height - (a[1] + b[1]);
    });
    Lanes::among(mask, [&](std::uint32_t lane) { take(lane, value[lane]); });
  }
};

/// eps = -phi_ij (section 5), where rows and columns rank the pairs from the fittest down.
struct RankedEnergy {
  ShuffledPairs pairs;

  /// The quantiles of Exp(1).
  [[nodiscard]] HOST_DEVICE double of(std::uint32_t row, std::uint32_t column) const {
    const double width = pairs.width;
    return portable::log((row * width + column + 0.5) / (pairs.height * width));
  }

  template <class Lanes, class Indices, class Take>
  BACK_END_FUNCTION void evaluate(const PlanView& /*plan*/, LaneMask mask, const Indices& row,
                                  const Indices& column, const Take& take) const {
    Lanes::among(mask, [&](std::uint32_t lane) { take(lane, of(row[lane], column[lane])); });
  }

  /// An energy with this member decides which nodes a row and a column stand for.
  HOST_DEVICE void name_nodes(std::uint32_t& row, std::uint32_t& column) const {
    pairs.to_nodes(row, column);
  }
};

template <class PairEnergy>
concept NamesNodes = requires { &PairEnergy::name_nodes; };

/// Both back ends compile the sampler once for each alternative.
using Energy = std::variant<ConstantInTile, FitnessEnergy, SpatialEnergy, TreeEnergy, RankedEnergy>;

}  // namespace fermigraph
