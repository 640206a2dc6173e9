// What back ends keep for each node over all samples, on request.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <vector>

#include "kernels/counts.hpp"

namespace fermigraph {

/// Sums over the samples at one node. They are integers, so their order does not matter.
struct NodeSums {
  static constexpr double clustering_unit = 0x1p-62;

  WideCount degree = 0;
  WideCount squared_degree = 0;
  WideCount out_degree = 0;
  WideCount in_degree = 0;
  WideCount neighbor_degrees = 0;
  WideCount cycles = 0;
  WideCount clustering = 0;  ///< In units of `clustering_unit`, like the next.
  WideCount plain_clustering = 0;
  WideCount with_wedge = 0;  ///< Samples in which it has two neighbours or more.

  HOST_DEVICE void add(const NodeCounts& node, bool bipartite) {
    degree += node.degree;
    squared_degree += static_cast<WideCount>(node.degree) * node.degree;
    out_degree += node.out_degree;
    in_degree += node.in_degree;
    neighbor_degrees += node.neighbor_degrees;
    cycles += node.cycles;
    if (bipartite) return;
    clustering += in_units(summed_clustering(node.arc_triangles, node.degree, node.mutual()));
    plain_clustering += in_units(summed_plain_clustering(node.cycles, node.degree));
    with_wedge += node.degree < 2 ? 0 : 1;
  }

  HOST_DEVICE static std::uint64_t in_units(double clustering) {
    return static_cast<std::uint64_t>(clustering * (1 / clustering_unit));
  }

  HOST_DEVICE void add(const NodeSums& other) {
    degree += other.degree;
    squared_degree += other.squared_degree;
    out_degree += other.out_degree;
    in_degree += other.in_degree;
    neighbor_degrees += other.neighbor_degrees;
    cycles += other.cycles;
    clustering += other.clustering;
    plain_clustering += other.plain_clustering;
    with_wedge += other.with_wedge;
  }
};

/// The samples in which one value is defined at one node.
struct NodeTails {
  WideCount sum = 0;  ///< In units of the value's `NodeTrial::unit`, and squared.
  WideCount squares = 0;
  double observed = 0;
  std::uint64_t defined = 0;
  std::uint64_t at_most = 0;
  std::uint64_t at_least = 0;

  HOST_DEVICE void add(double value, double unit) {
    if (value != value) return;  // NOLINT(misc-redundant-expression)
    const auto units = static_cast<std::uint64_t>(std::rint(value / unit));
    sum += units;
    squares += static_cast<WideCount>(units) * units;
    ++defined;
    at_most += value <= observed ? 1 : 0;
    at_least += value >= observed ? 1 : 0;
  }

  HOST_DEVICE void add(const NodeTails& other) {
    sum += other.sum;
    squares += other.squares;
    defined += other.defined;
    at_most += other.at_most;
    at_least += other.at_least;
  }
};

/// Compares a node with itself in the first graph that it is given, the observed one. Each value is
/// one ratio of integers, so equal ratios tie exactly.
struct NodeTrial {
  /// The second is the number of four-cycles, in a bipartite graph.
  enum Value : std::uint8_t { degree, clustering, neighbor_degree, values };

  std::array<NodeTails, values> tails{};
  /// As in igraph: without direction, and undefined under degree 2.
  bool plain_clustering = false;
  bool needs_neighbor = false;  ///< Samples in which the node is isolated do not count.
  bool has_observed = false;

  HOST_DEVICE static double unit(int value, bool bipartite) {
    if (value == neighbor_degree) return 0x1p-20;
    return value == clustering && !bipartite ? 0x1p-40 : 1;
  }

  HOST_DEVICE void add(const NodeCounts& node, bool bipartite) {
    if (needs_neighbor && node.degree == 0) return;
    double closed = summed_clustering(node.arc_triangles, node.degree, node.mutual());
    if (plain_clustering) {
      closed = node.degree < 2 ? NAN : summed_plain_clustering(node.cycles, node.degree);
    }
    const std::array<double, values> value{
        static_cast<double>(node.degree), bipartite ? static_cast<double>(node.cycles) : closed,
        node.degree == 0 ? NAN : static_cast<double>(node.neighbor_degrees) / node.degree};
    for (int i = 0; i < values; ++i) {
      if (has_observed) {
        tails[i].add(value[i], unit(i, bipartite));
      } else {
        tails[i].observed = value[i];
      }
    }
    has_observed = true;
  }

  HOST_DEVICE void add(const NodeTrial& other) {
    for (int i = 0; i < values; ++i) tails[i].add(other.tails[i]);
  }
};

/// Each is empty, or has an element for each node.
struct NodeRecords {
  std::vector<NodeSums> sums;
  std::vector<NodeTrial> trials;

  /// For one node.
  [[nodiscard]] double bytes() const {
    return (sums.empty() ? 0.0 : sizeof(NodeSums)) + (trials.empty() ? 0.0 : sizeof(NodeTrial));
  }

  void add(const NodeRecords& other) {
    for (std::size_t i = 0; i < sums.size(); ++i) sums[i].add(other.sums[i]);
    for (std::size_t i = 0; i < trials.size(); ++i) trials[i].add(other.trials[i]);
  }
};

/// Either may be null.
struct NodeRecordsView {
  NodeSums* sums = nullptr;
  NodeTrial* trials = nullptr;

  HOST_DEVICE void add(std::uint32_t node, const NodeCounts& counts, bool bipartite) const {
    if (sums != nullptr) sums[node].add(counts, bipartite);
    if (trials != nullptr) trials[node].add(counts, bipartite);
  }
};

}  // namespace fermigraph
