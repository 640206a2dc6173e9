// The counts at the nodes of a batch, in device memory. Node i of graph g has the number g * N + i.
#pragma once

#include <cstdint>

#include "fermigraph/edge.hpp"
#include "kernels/counts.hpp"

namespace fermigraph::cuda {

struct NodeArrays {
  Census census;
  std::uint32_t* degree;
  std::uint32_t* out_degree;
  std::uint32_t* in_degree;
  std::uint64_t* neighbor_degrees;
  std::uint64_t* cycles;
  std::uint64_t* arc_triangles;
  const Node* rank = nullptr;  ///< Unless null, the last two arrays go by this.

  [[nodiscard]] HOST_DEVICE NodeCounts at(Node node) const {
    const std::uint32_t k = degree[node];
    const Node place = rank == nullptr ? node : rank[node];
    if (census.directed) {
      return {k,
              out_degree[node],
              in_degree[node],
              neighbor_degrees[node],
              cycles[place],
              arc_triangles[place]};
    }
    return {
        k, k, k, neighbor_degrees[node], cycles[place], census.bipartite ? 0 : 8 * cycles[place]};
  }

  HOST_DEVICE void store(std::uint64_t node, const NodeCounts& counts) const {
    degree[node] = counts.degree;
    neighbor_degrees[node] = counts.neighbor_degrees;
    cycles[node] = counts.cycles;
    if (!census.directed) return;
    out_degree[node] = counts.out_degree;
    in_degree[node] = counts.in_degree;
    arc_triangles[node] = counts.arc_triangles;
  }
};

/// An edge as a sort key: its two ends, and in the last bit whether it stands for two arcs.
struct EdgeKeys {
  int node_bits;

  [[nodiscard]] HOST_DEVICE std::uint64_t pack(Node a, Node b, bool mutual) const {
    return (((std::uint64_t{portable::min(a, b)} << node_bits) | portable::max(a, b)) << 1) |
           (mutual ? 1 : 0);
  }
  [[nodiscard]] HOST_DEVICE Node lower(std::uint64_t key) const { return key >> (node_bits + 1); }
  /// The upper end, and the last bit.
  [[nodiscard]] HOST_DEVICE std::uint32_t entry(std::uint64_t key) const {
    return key & ((std::uint64_t{2} << node_bits) - 1);
  }
  [[nodiscard]] int bits() const { return 2 * node_bits + 1; }
};

}  // namespace fermigraph::cuda
