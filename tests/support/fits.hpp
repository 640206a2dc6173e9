// Checks of a fit by plain sums over all pairs.
#pragma once

#include <array>
#include <functional>

#include "tests/support/support.hpp"

namespace fermigraph::test {

using PairCost = std::function<double(Node, Node)>;

/// Options for an undirected, a directed and a bipartite model of this size.
std::array<ModelOptions, 3> three_kinds(std::uint64_t nodes);

Network drawn_network(const Model& model, std::uint64_t seed = 1);

/// Visits each pair that could be an edge, and says whether it is one.
void for_each_pair(const Network& network, const std::function<void(Node, Node, bool)>& visit);

/// The model expects the network's edges, its degrees if fitnesses were fitted and, given a cost,
/// its total cost. These equations have one solution. The log-likelihood is that of the model.
void check_fit(const Network& network, const Fit& found, const PairCost& cost = {});

/// The model is sampled with its probabilities, and draws the same graphs once saved and loaded.
void check_samples_and_saving(const Model& model);

}  // namespace fermigraph::test
