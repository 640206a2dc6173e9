// The free pairs fall into blocks, each of the sources of one level and the targets of the opposite
// one. Sums over a block run over the proxies of its fitnesses, so they take linear time, and the
// loops are then taken out.
#include "host/fit/degree_equations.hpp"

#include <cmath>
#include <map>

#include "host/fit/pair_moments.hpp"
#include "host/fit/proxies.hpp"
#include "kernels/fermi.hpp"

namespace fermigraph {
namespace {

/// The sources or the targets of a block.
struct BlockSide {
  std::vector<std::size_t> unknowns;
  Vector nodes;
  Proxies proxies;

  [[nodiscard]] Vector pick(const Vector& all) const {
    Vector own(unknowns.size());
    for (std::size_t i = 0; i < own.size(); ++i) own[i] = all[unknowns[i]];
    return own;
  }

  /// Adds a function, given at the proxies, once for each node.
  void add(const Vector& at_points, Vector& sums) const {
    const Vector values = proxies.interpolate(at_points);
    for (std::size_t i = 0; i < values.size(); ++i) sums[unknowns[i]] += nodes[i] * values[i];
  }
};

struct FreeBlock {
  std::array<BlockSide, 2> sides;
  Vector variances;  ///< p(1 - p) between the proxies, row by row.

  /// Applies a matrix between the proxies, and its transpose, to masses on either side.
  void add_both_ways(const Vector& matrix, const std::array<Vector, 2>& masses,
                     Vector& sums) const {
    const std::size_t width = masses[in_side].size();
    Vector rows(masses[out_side].size());
    Vector columns(width);
    for (std::size_t r = 0; r < rows.size(); ++r) {
      rows[r] = dot(&matrix[r * width], masses[in_side].data(), width);
      add_scaled(columns.data(), masses[out_side][r], &matrix[r * width], width);
    }
    sides[out_side].add(rows, sums);
    sides[in_side].add(columns, sums);
  }
};

class DegreeEquations final : public Likelihood {
 public:
  DegreeEquations(std::span<const FitClass> classes, const Execution& execution)
      : execution_(execution) {
    for (const FitClass& c : classes) {
      const auto nodes = static_cast<double>(c.nodes);
      if (c.level[out_side] + c.level[in_side] == 0 && c.free_partners[out_side] > 0 &&
          c.free_partners[in_side] > 0) {
        loops_.push_back({observed.size(), nodes});
      }
      for (const Side side : {out_side, in_side}) {
        if (c.free_partners.at(side) > 0) {
          BlockSide& own =
              blocks_[side == out_side ? c.level[side] : -c.level[side]].sides.at(side);
          own.unknowns.push_back(observed.size());
          own.nodes.push_back(nodes);
        }
        const auto degree = static_cast<double>(c.degree.at(side) - c.fixed_links.at(side));
        observed.push_back(nodes * degree);
        // The second term allows for the rounding of a large degree's sum.
        tolerance.push_back(nodes * (1e-10 + 1e-13 * degree));
      }
    }
  }

  /// Chung and Lu's approximation.
  [[nodiscard]] Vector first_guess() const {
    Vector theta(observed.size());
    for (const auto& [level, block] : blocks_) {
      double arcs = 0;
      for (const std::size_t unknown : block.sides[out_side].unknowns) arcs += observed[unknown];
      for (const BlockSide& side : block.sides) {
        for (std::size_t i = 0; i < side.unknowns.size(); ++i) {
          const std::size_t unknown = side.unknowns[i];
          theta[unknown] = portable::log(observed[unknown] / side.nodes[i] / std::sqrt(arcs));
        }
      }
    }
    return theta;
  }

  double move_to(const Vector& theta) override {
    if (execution_.progress) execution_.progress("fitting", 0);
    expected.assign(theta.size(), 0);
    variance.assign(theta.size(), 0);
    double log_partition = 0;
    for (auto& [level, block] : blocks_) log_partition += add_block(block, theta);
    for (Loops& loops : loops_) {
      const double x = theta[loops.unknown] + theta[loops.unknown + 1];
      loops.variance = loops.nodes * logistic(x) * logistic(-x);
      log_partition -= loops.nodes * softplus(x);
      for (const Side side : {out_side, in_side}) {
        expected[loops.unknown + side] -= loops.nodes * logistic(x);
        variance[loops.unknown + side] -= loops.variance;
      }
    }
    return log_partition;
  }

  [[nodiscard]] Vector covariance_times(const Vector& x) override {
    Vector product(x.size());
    for (std::size_t i = 0; i < x.size(); ++i) product[i] = variance[i] * x[i];
    for (const auto& [level, block] : blocks_) {
      const auto masses = [&](const BlockSide& side) {
        Vector own = side.pick(x);
        for (std::size_t i = 0; i < own.size(); ++i) own[i] *= side.nodes[i];
        return side.proxies.gather(own);
      };
      block.add_both_ways(block.variances,
                          {masses(block.sides[out_side]), masses(block.sides[in_side])}, product);
    }
    for (const Loops& loops : loops_) {
      product[loops.unknown] -= loops.variance * x[loops.unknown + 1];
      product[loops.unknown + 1] -= loops.variance * x[loops.unknown];
    }
    return product;
  }

 private:
  /// Of a class whose sources and targets lie in one block.
  struct Loops {
    std::size_t unknown = 0;
    double nodes = 0;
    double variance = 0;
  };

  /// Returns its part of ln Z.
  double add_block(FreeBlock& block, const Vector& theta) {
    std::array<Vector, 2> masses;
    for (const Side s : {out_side, in_side}) {
      BlockSide& side = block.sides.at(s);
      side.proxies = Proxies(side.pick(theta));
      masses.at(s) = side.proxies.gather(side.nodes);
    }
    const Vector& rows = block.sides[out_side].proxies.points();
    const Vector& columns = block.sides[in_side].proxies.points();
    const std::size_t width = columns.size();
    Vector probabilities(rows.size() * width);
    block.variances.resize(probabilities.size());
    Vector terms(width);
    double log_partition = 0;
    for (std::size_t r = 0; r < rows.size(); ++r) {
      for (std::size_t c = 0; c < width; ++c) {
        const double x = rows[r] + columns[c];
        const PairMoments pair = moments_at(x, small_odds(x));
        probabilities[r * width + c] = pair.probability;
        block.variances[r * width + c] = pair.variance;
        terms[c] = pair.linear + portable::log1p(pair.small);
      }
      log_partition += masses[out_side][r] * dot(terms.data(), masses[in_side].data(), width);
    }
    block.add_both_ways(probabilities, masses, expected);
    block.add_both_ways(block.variances, masses, variance);
    return log_partition;
  }

  const Execution& execution_;
  std::map<std::int32_t, FreeBlock> blocks_;  ///< By the level of their sources.
  std::vector<Loops> loops_;
};

}  // namespace

Maximum solve_degrees(std::span<const FitClass> classes, const Execution& execution,
                      int max_iterations) {
  DegreeEquations equations(classes, execution);
  return maximise(equations, equations.first_guess(), max_iterations);
}

}  // namespace fermigraph
