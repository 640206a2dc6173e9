// eps_ij = lambda * cost(d_ij) - phi_i - phi_j, equation (39): what ring, lattice, points and tree
// share.
#pragma once

#include <array>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "host/model/fitnesses.hpp"
#include "host/plan/cell_tree.hpp"

namespace fermigraph {

/// How a distance becomes a cost.
struct Costing {
  double weight = 1;  ///< lambda.
  bool logarithmic = false;
  double unit = 1;  ///< Distances are divided by this.

  /// Leaves the unit at 1.
  static Costing of(const ModelOptions& options);
  static Costing load(NamedArrays& arrays);
  /// Sets the unit, which must be above 0.
  void normalize(double mean_distance);
  /// `exponent` is the D of D * ln(d).
  [[nodiscard]] SpatialEnergy spatial(std::uint32_t dimensions, double exponent,
                                      bool sphere = false) const;
};

class DistanceEnergies : public Energies {
 public:
  struct Parts {
    std::shared_ptr<const Geometry> geometry;
    std::vector<double> coordinates;  ///< One node after another.
    Costing costing;
    Fitnesses fitnesses;
    /// The costs of all unordered pairs, if the model can list them.
    std::optional<std::vector<Shell>> shells;
    bool may_coincide = false;
    double least_cost = 0;  ///< No finite cost is lower.
    NamedArrays arrays;     ///< From which the kind makes the rest again.
    std::vector<Parameter> parameters;
  };

  DistanceEnergies(Parts parts, bool directed);

  [[nodiscard]] double energy(Node source, Node target) const override;
  [[nodiscard]] double probability(const FermiLaw& law, Node source, Node target) const override;
  [[nodiscard]] double forced_pairs() const override;
  [[nodiscard]] Interval range() const override;
  [[nodiscard]] const Spectrum* spectrum() const override { return spectrum_.get(); }
  [[nodiscard]] std::vector<Parameter> parameters() const override;
  void cover(Plan& plan) const override;
  [[nodiscard]] NamedArrays arrays() const override;

  [[nodiscard]] const Parts& parts() const { return parts_; }

  /// Gives a plan its energy, and its nodes in this order, or in their own if that is empty. They
  /// have no fitness.
  void use_order(Buffer<Node> order, Plan& plan) const;

 private:
  struct Cells {
    std::once_flag built;
    std::shared_ptr<const CellTree> rows;
    std::shared_ptr<const CellTree> columns;
  };

  /// Built on first use, for a law that falls with the energy or, if `inverted`, rises.
  const Cells& cells(bool inverted) const;

  Parts parts_;
  std::unique_ptr<const Spectrum> spectrum_;
  mutable std::array<Cells, 2> cells_;
  mutable std::once_flag counted_;
  mutable double coincident_pairs_ = 0;  ///< Unordered.
};

/// Refuses a model whose planning would not fit in memory.
void require_room_to_plan(Node nodes, std::size_t dimensions, bool directed);

/// The one number of a saved array.
double saved_number(NamedArrays& arrays, const std::string& name);

/// The mean of the shells' energies.
double mean_of(std::span<const Shell> shells);

}  // namespace fermigraph
