// Visits every pair with its cost, in linear memory.
#pragma once

#include <functional>

#include "fermigraph/devices.hpp"
#include "host/model/distance_energies.hpp"

namespace fermigraph {

class PairSweep {
 public:
  /// `costs` has a place for each node, and is set at the targets.
  using Visit =
      std::function<void(std::size_t part, Node source, Span targets, const double* costs)>;

  /// Both must outlive it. The energies have no fitnesses.
  PairSweep(const DistanceEnergies& energies, const Execution& execution);

  [[nodiscard]] const DistanceEnergies& energies() const { return energies_; }
  /// The sources are dealt to this many parts on any machine, so that sums have one order.
  [[nodiscard]] std::size_t parts() const { return parts_; }

  /// Parts run side by side, and each visits its sources in ascending order. Only the
  /// multiples of `stride` are sources.
  void run(const Visit& visit, std::size_t stride = 1) const;

 private:
  /// A target in a tree.
  struct Leaf {
    double place;
    Node node;
    double cost_to_next;
  };

  void fill_tree_costs(Node source, double* costs) const;
  void run_row(std::size_t part, Node source, double* costs, const Visit& visit) const;

  const DistanceEnergies& energies_;
  const Execution& execution_;
  Block pairs_;
  std::size_t parts_;
  std::vector<double> axes_;  ///< Of points: all values of one coordinate after another.
  std::vector<Leaf> leaves_;  ///< In the tree's order.
};

}  // namespace fermigraph
