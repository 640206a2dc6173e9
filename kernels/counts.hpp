// The integers that a back end counts in a graph. Every statistic is derived from these.
#pragma once

#include <cstdint>
#include <span>

#include "kernels/portable.hpp"

namespace fermigraph {

/// How much of a graph must be counted; each step includes those before it.
enum class Depth : std::uint8_t { edges, degrees, cycles };

/// What to count, in graphs of what kind.
struct Census {
  std::uint32_t nodes = 0;
  bool directed = false;
  Depth depth = Depth::edges;
  bool bipartite = false;
};

/// Counts at one node. Two nodes are neighbours if an arc joins them in either direction.
struct NodeCounts {
  std::uint32_t degree = 0;      ///< Neighbours.
  std::uint32_t out_degree = 0;  ///< Equal to `degree` if undirected, like `in_degree`.
  std::uint32_t in_degree = 0;
  std::uint64_t neighbor_degrees = 0;  ///< Summed over the neighbours.
  std::uint64_t cycles = 0;            ///< Triangles or, in a bipartite graph, four-cycles.
  /// Triangles, each counted once for every choice of one arc on each side: half of
  /// ((A + A')^3)_ii. An undirected edge is two arcs.
  std::uint64_t arc_triangles = 0;

  /// Neighbours joined in both directions.
  [[nodiscard]] HOST_DEVICE std::uint32_t mutual() const { return out_degree + in_degree - degree; }
};

/// Fagiolo's (2007) clustering coefficient, times the number of nodes that share `degree` and
/// `mutual`; 0 under two neighbours. On an undirected graph it is the usual coefficient.
HOST_DEVICE double summed_clustering(std::uint64_t arc_triangles, std::uint32_t degree,
                                     std::uint32_t mutual) {
  if (arc_triangles == 0) return 0;
  const std::uint64_t arcs = std::uint64_t{degree} + mutual;
  return static_cast<double>(arc_triangles) /
         static_cast<double>(arcs * (arcs - 1) - 2 * std::uint64_t{mutual});
}

/// The same, ignoring direction.
HOST_DEVICE double summed_plain_clustering(std::uint64_t triangles, std::uint32_t degree) {
  return summed_clustering(2 * triangles, degree, 0);
}

/// Sums over the nodes of one graph that have the same `degree` and `mutual`.
struct DegreeClass {
  std::uint32_t degree = 0;
  std::uint32_t mutual = 0;
  std::uint32_t max_out_degree = 0;
  std::uint32_t max_in_degree = 0;
  std::uint64_t nodes = 0;
  std::uint64_t squared_out_degrees = 0;
  std::uint64_t squared_in_degrees = 0;
  std::uint64_t neighbor_degrees = 0;
  std::uint64_t cycles = 0;
  std::uint64_t arc_triangles = 0;
};

HOST_DEVICE DegreeClass class_of(const NodeCounts& node) {
  return {node.degree,
          node.mutual(),
          node.out_degree,
          node.in_degree,
          1,
          std::uint64_t{node.out_degree} * node.out_degree,
          std::uint64_t{node.in_degree} * node.in_degree,
          node.neighbor_degrees,
          node.cycles,
          node.arc_triangles};
}

/// Joins two parts of one class; `a` may be empty.
HOST_DEVICE DegreeClass operator+(const DegreeClass& a, const DegreeClass& b) {
  return {b.degree,
          b.mutual,
          portable::max(a.max_out_degree, b.max_out_degree),
          portable::max(a.max_in_degree, b.max_in_degree),
          a.nodes + b.nodes,
          a.squared_out_degrees + b.squared_out_degrees,
          a.squared_in_degrees + b.squared_in_degrees,
          a.neighbor_degrees + b.neighbor_degrees,
          a.cycles + b.cycles,
          a.arc_triangles + b.arc_triangles};
}

struct GraphCounts {
  std::uint64_t edges = 0;
  std::span<const DegreeClass> classes;  ///< In ascending order of degree, then of mutual.
};

/// Wide enough that no feasible number of samples overflows a sum.
using WideCount = unsigned __int128;

}  // namespace fermigraph
