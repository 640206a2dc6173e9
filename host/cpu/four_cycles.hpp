// Four-cycles at each node.
#pragma once

#include <cstdint>
#include <span>

#include "host/cpu/adjacency.hpp"
#include "host/cpu/node_tally.hpp"

namespace fermigraph {

class FourCycleCounter {
 public:
  /// `ranks` numbers the nodes in ascending order of degree.
  void count(std::span<const Edge> edges, std::span<const Node> ranks, std::size_t threads);

  [[nodiscard]] std::uint64_t cycles(Node rank) const { return cycles_[rank]; }

 private:
  void count_from(Node top, std::size_t thread);

  Adjacency lists_;
  NodeTally<std::uint32_t> wedges_;  ///< From one node to each other; all 0 between nodes.
  std::vector<Buffer<Node>> ends_;
  NodeTally<std::uint64_t> cycles_;
};

}  // namespace fermigraph
