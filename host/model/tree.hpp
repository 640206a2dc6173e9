#pragma once

#include "host/files/node_table.hpp"
#include "host/model/distance_energies.hpp"

namespace fermigraph {

struct Tree {
  std::vector<double> gaps;    ///< The heights at which consecutive leaves meet.
  std::vector<double> places;  ///< Of each node, among the leaves; empty if they are in order.
  bool blocks = false;
};

/// From `--tree` or `--blocks`. A table's rows are read only if they are `wanted`.
Tree given_tree(const ModelOptions& options, std::vector<std::string>& labels,
                const LabelFilter& wanted = {});

/// The tree over some of its nodes, in the order given, at the same distances.
Tree subtree(const Tree& tree, std::span<const std::size_t> nodes);

std::shared_ptr<const Energies> tree_energies(Tree tree, bool normalize, Costing costing,
                                              Fitnesses fitnesses, bool directed);

}  // namespace fermigraph
