// From the arcs of a directed graph to the edges between its neighbours.
#pragma once

#include <cstdint>
#include <span>

#include "host/cpu/adjacency.hpp"
#include "host/cpu/node_tally.hpp"

namespace fermigraph {

/// Set in an edge's target if two opposite arcs have become that edge.
inline constexpr Node mutual_flag = max_nodes + 1;

inline Node target_of(const Edge& edge) { return edge.target & max_nodes; }

class ArcJoiner {
 public:
  /// The edges last until the next call. `lists` is used as working memory.
  std::span<const Edge> join(std::span<const Edge> arcs, Node nodes, std::size_t threads,
                             Adjacency& lists);

  [[nodiscard]] std::uint32_t out_degree(Node node) const { return out_degree_[node]; }
  [[nodiscard]] std::uint32_t in_degree(Node node) const { return in_degree_[node]; }

 private:
  void count_arcs(std::span<const Edge> arcs, Node nodes, std::size_t threads);

  NodeTally<std::uint32_t> out_degree_;
  NodeTally<std::uint32_t> in_degree_;
  NodeTally<std::uint8_t> arcs_to_;  ///< From one node to each other; all 0 between nodes.
  Buffer<Edge> joined_;
};

}  // namespace fermigraph
