// Counts in a small graph through kernels/bit_graph.hpp, with the best instructions that the CPU
// has.
#pragma once

#include <cstdint>
#include <span>

#include "fermigraph/edge.hpp"
#include "host/support/buffer.hpp"
#include "kernels/counts.hpp"

namespace fermigraph {

class SmallGraphCounter {
 public:
  static bool serves(const Census& census);

  /// The counts of each node, until the next call.
  std::span<const NodeCounts> count(const Census& census, std::span<const Edge> edges);

 private:
  Buffer<std::uint64_t> memory_;
  Buffer<NodeCounts> counts_;
};

}  // namespace fermigraph
