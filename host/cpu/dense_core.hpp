// The edges among the nodes of highest degree, as a matrix of bits.
#pragma once

#include <cstdint>

#include "host/cpu/adjacency.hpp"
#include "host/support/buffer.hpp"

namespace fermigraph {

class DenseCore {
 public:
  static constexpr std::size_t words_in_line = 8;

  /// Chooses the nodes for which counting triangles in the matrix saves the most.
  void fill(const Adjacency& upward, bool directed);

  [[nodiscard]] bool holds(Node node) const { return node >= first_; }

  /// In a row, which is whole cache lines.
  [[nodiscard]] std::size_t words() const { return words_; }
  [[nodiscard]] const std::uint64_t* linked(Node node) const {
    return linked_.data() + (node - first_) * words_;
  }
  /// Only if directed.
  [[nodiscard]] const std::uint64_t* mutual(Node node) const {
    return mutual_.data() + (node - first_) * words_;
  }

  /// Between two of its nodes. An undirected edge counts as one.
  [[nodiscard]] std::uint32_t arcs(Node a, Node b) const {
    const auto bit = [column = b - first_](const std::uint64_t* row) {
      return (row[column / 64] >> (column % 64)) & 1;
    };
    return bit(linked(a)) + (mutual_.size() == 0 ? 0 : bit(mutual(a)));
  }

 private:
  Node first_ = 0;
  std::size_t words_ = 0;
  Buffer<std::uint64_t> linked_;
  Buffer<std::uint64_t> mutual_;
};

}  // namespace fermigraph
