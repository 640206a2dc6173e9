#include "fermigraph/network.hpp"

#include <fmt/core.h>
#include <tsl/robin_set.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "fermigraph/errors.hpp"
#include "host/network/check.hpp"
#include "host/support/buffer.hpp"
#include "host/support/sort.hpp"

namespace fermigraph {
namespace {

void check_size(Node nodes) {
  if (nodes < 1 || nodes > max_nodes) {
    throw InputError(fmt::format("the network has {} nodes; it needs 1 to {}", nodes, max_nodes));
  }
}

void check_label_count(const std::vector<std::string>& labels, std::size_t nodes) {
  if (!labels.empty() && labels.size() != nodes) {
    throw InputError(fmt::format("there are {} nodes but {} labels", nodes, labels.size()));
  }
}

/// Holds the two ends in order, and in its last bit whether they were swapped.
std::uint64_t key_of(Edge edge, bool directed) {
  // Without a branch, which edges in random order would defeat.
  const std::uint64_t forward = std::uint64_t{edge.source} << 32 | std::uint64_t{edge.target} << 1;
  const std::uint64_t back = std::uint64_t{edge.target} << 32 | std::uint64_t{edge.source} << 1 | 1;
  return directed ? forward : std::min(forward, back);
}

/// Makes the network's edges from `count` keys in ascending order, and calls `merged(i, edge)` with
/// the edge that each key becomes. `key_at` may read keys that lie in `edges`.
template <class KeyAt, class Merged>
Network merge_keys(Node nodes, bool directed, std::vector<Edge>& edges, std::size_t count,
                   const KeyAt& key_at, const Merged& merged) {
  std::size_t distinct = 0;
  std::size_t both_ways = 0;
  std::uint64_t previous = 0;  // Only a loop has this key.
  for (std::size_t i = 0; i < count; ++i) {
    const std::uint64_t key = key_at(i);
    if (key >> 1 != previous >> 1) {
      edges[distinct++] = {static_cast<Node>(key >> 32), static_cast<Node>(key) >> 1};
    } else if (key != previous) {
      ++both_ways;
    }
    merged(i, distinct - 1);
    previous = key;
  }
  Network network;
  network.nodes = nodes;
  network.directed = directed;
  network.self_loops_dropped = edges.size() - count;
  network.repeats_merged = count - distinct;
  network.pairs_listed_both_ways = both_ways;
  edges.resize(distinct);
  network.edges = std::move(edges);
  return network;
}

}  // namespace

Network make_network(Node nodes, std::vector<Edge> edges, bool directed) {
  check_size(nodes);
  // The keys take the edges' place, which halves the memory.
  std::size_t count = 0;
  for (const Edge edge : edges) {
    check_ends(edge, nodes);
    edges[count] = std::bit_cast<Edge>(key_of(edge, directed));
    count += edge.source == edge.target ? 0 : 1;
  }
  sort_keys({reinterpret_cast<std::uint64_t*>(edges.data()), count});
  return merge_keys(
      nodes, directed, edges, count,
      [&](std::size_t i) { return std::bit_cast<std::uint64_t>(edges[i]); },
      [](std::size_t /*key*/, std::size_t /*edge*/) {});
}

Network make_weighted_network(Node nodes, std::vector<Edge> edges, std::vector<double> weights,
                              bool directed) {
  check_size(nodes);
  if (weights.size() != edges.size()) {
    throw InputError(
        fmt::format("there are {} edges but {} weights", edges.size(), weights.size()));
  }
  // Sorting by weight too makes each sum the same in whatever order the edges were listed.
  Buffer<WideKey> keys(edges.size());
  std::size_t count = 0;
  for (std::size_t i = 0; i < edges.size(); ++i) {
    check_ends(edges[i], nodes);
    keys[count] = {ordinal_of(weights[i]), key_of(edges[i], directed)};
    count += edges[i].source == edges[i].target ? 0 : 1;
  }
  sort_keys(std::span(keys.data(), count));
  std::ranges::fill(weights, 0);
  Network network = merge_keys(
      nodes, directed, edges, count, [&](std::size_t i) { return keys[i].high; },
      [&](std::size_t key, std::size_t edge) { weights[edge] += from_ordinal(keys[key].low); });
  weights.resize(network.edges.size());
  if (!std::ranges::all_of(weights, [](double weight) { return std::isfinite(weight); })) {
    throw InputError("a weight, or the sum of a repeated edge's weights, is not finite");
  }
  network.weights = std::move(weights);
  return network;
}

void check_ends(const Edge& edge, Node nodes) {
  if (edge.source >= nodes || edge.target >= nodes) {
    throw InputError(fmt::format("there is an edge ({}, {}), but nodes go from 0 to {}",
                                 edge.source, edge.target, nodes - 1));
  }
}

void check_labels(const std::vector<std::string>& labels, std::size_t nodes) {
  check_label_count(labels, nodes);
  tsl::robin_set<std::string_view> seen(2 * labels.size());
  for (const std::string& label : labels) {
    if (label.empty() || !seen.insert(label).second) {
      throw InputError(fmt::format("the label '{}' is empty or names two nodes", label));
    }
  }
}

void require_clear_direction(const Network& network) {
  if (!network.direction_unclear) return;
  throw InputError(
      "the network does not say whether it is directed, and lists some pairs both ways and others "
      "not; add --undirected or --directed");
}

void check_network(const Network& network) {
  check_size(network.nodes);
  check_label_count(network.labels, network.nodes);
  if (!network.weights.empty() && network.weights.size() != network.edges.size()) {
    throw InputError("the network needs one weight for each edge, or none");
  }
  const Node first = network.layer_sizes ? (*network.layer_sizes)[0] : 0;
  if (network.layer_sizes &&
      (network.directed || std::uint64_t{first} + (*network.layer_sizes)[1] != network.nodes)) {
    throw InputError("a bipartite network is undirected, and its layers hold all its nodes");
  }
  std::uint64_t previous = 0;
  for (const Edge& edge : network.edges) {
    check_ends(edge, network.nodes);
    const std::uint64_t key = key_of(edge, true);
    const bool proper = network.directed ? edge.source != edge.target : edge.source < edge.target;
    if (!proper || key <= previous) {
      throw InputError("the network's edges are not simple and sorted; build it with make_network");
    }
    if (network.layer_sizes && (edge.source >= first || edge.target < first)) {
      throw InputError(
          fmt::format("the edge ({}, {}) lies inside one layer", edge.source, edge.target));
    }
    previous = key;
  }
}

}  // namespace fermigraph
