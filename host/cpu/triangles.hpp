// Triangles at each node.
#pragma once

#include <cstdint>
#include <vector>

#include "host/cpu/adjacency.hpp"
#include "host/cpu/dense_core.hpp"
#include "host/cpu/node_tally.hpp"
#include "host/cpu/signature.hpp"
#include "host/cpu/upward.hpp"

namespace fermigraph {

class TriangleCounter {
 public:
  /// Arc triangles are counted only if `directed`.
  void count(const Adjacency& upward, bool directed, std::size_t threads);

  [[nodiscard]] std::uint64_t triangles(Node node) const { return twice_plain_[node] / 2; }
  [[nodiscard]] std::uint64_t arc_triangles(Node node) const { return twice_arcs_[node] / 2; }

  /// The edge from `node` to an entry of its list, which may be the lowest side of a triangle.
  struct Suspect {
    Node node;
    std::uint32_t entry;
    std::uint64_t corners;  ///< A bit for each entry of that list that may be the third corner.
  };

  /// One thread's memory.
  struct Scratch {
    Buffer<std::uint8_t> marks;  ///< For each node; all 0 between rows.
    Buffer<std::uint32_t> shared;
    Buffer<Suspect> suspects;
    std::uint64_t* twice_plain = nullptr;
    std::uint64_t* twice_arcs = nullptr;  ///< Null if undirected.
  };

 private:
  DenseCore core_;
  Buffer<Signature> signatures_;
  std::vector<Scratch> scratch_;
  NodeTally<std::uint64_t> twice_plain_;
  NodeTally<std::uint64_t> twice_arcs_;
};

}  // namespace fermigraph
