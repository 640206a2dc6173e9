// Counts around the hubs of a graph of some thousand nodes, straight from its edge list.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "fermigraph/edge.hpp"
#include "host/support/buffer.hpp"
#include "kernels/counts.hpp"

namespace fermigraph {

/// The hubs are the nodes of highest rank, and `ranks` numbers the nodes in ascending order of
/// degree.
class HubCounter {
 public:
  /// A node's links to the hubs fill one cache line.
  static constexpr Node hubs = 512;

  /// Whether this is the faster way to count in a graph.
  static bool serves(const Census& census, std::span<const std::uint32_t> degrees,
                     std::span<const Node> ranks);

  /// Counts what the edges at the hubs contribute, and returns the other edges, until the next
  /// call.
  std::span<const Edge> count(std::span<const Edge> edges, std::span<const std::uint32_t> degrees,
                              std::span<const Node> ranks);

  /// Those with a hub among their corners.
  [[nodiscard]] std::uint64_t triangles(Node node) const { return (nodes_[node].sums >> 32) / 2; }
  [[nodiscard]] std::uint64_t neighbor_degrees(Node node) const {
    return nodes_[node].sums & 0xffffffffU;
  }

  struct Entry {
    std::uint64_t sums;  ///< Twice the triangles in the high half, and degrees in the low.
    std::uint32_t degree;
    std::uint8_t byte;  ///< Where a hub is in a row.
    std::uint8_t bit;   ///< As a mask, which is 0 for other nodes.
    std::uint8_t
        shift;  ///< Moves a count of triangles to the high half, and doubles it unless a hub.
  };

  struct alignas(64) Row {
    std::array<std::uint64_t, hubs / 64> words;
  };

 private:
  Buffer<Entry> nodes_;
  Buffer<Row> rows_;
  Buffer<Edge> rest_;
};

}  // namespace fermigraph
