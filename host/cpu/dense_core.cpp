#include "host/cpu/dense_core.hpp"

#include <algorithm>

#include "host/cpu/upward.hpp"

namespace fermigraph {
namespace {

constexpr std::size_t bits_in_line = 64 * DenseCore::words_in_line;

/// The first node of the core that saves the most work, by a rough count of cycles. Its matrix
/// takes at most 16 bytes for each edge of the graph.
Node first_of_core(const Adjacency& upward) {
  const std::uint64_t edges = upward.offsets()[upward.nodes()];
  Node best = upward.nodes();
  double best_saving = 0;
  double list_cost = 0;
  for (Node u = upward.nodes(); u-- > 0;) {
    const std::size_t size = upward.nodes() - u;
    const std::size_t lines = divide_up(size, bits_in_line);
    if (4 * size * lines > std::max<std::uint64_t>(edges, 1 << 12)) break;
    const auto length = static_cast<double>(upward[u].size());
    list_cost += length * (20 + 2 * length);
    const std::uint64_t inside = edges - upward.offsets()[u];
    const double saving = list_cost - static_cast<double>(inside * (12 + 3 * lines) + size * lines);
    if (saving > best_saving) {
      best_saving = saving;
      best = u;
    }
  }
  return best;
}

}  // namespace

void DenseCore::fill(const Adjacency& upward, bool directed) {
  first_ = first_of_core(upward);
  const std::size_t size = upward.nodes() - first_;
  words_ = divide_up(size, bits_in_line) * words_in_line;
  linked_.assign(size * words_, 0);
  mutual_.assign(directed ? size * words_ : 0, 0);
  const auto join = [&](Buffer<std::uint64_t>& matrix, std::size_t a, std::size_t b) {
    matrix[a * words_ + b / 64] |= std::uint64_t{1} << (b % 64);
    matrix[b * words_ + a / 64] |= std::uint64_t{1} << (a % 64);
  };
  for (Node u = first_; u < upward.nodes(); ++u) {
    for (const std::uint32_t entry : upward[u]) {
      join(linked_, u - first_, neighbor_of(entry) - first_);
      if (arcs_of(entry) == 2) join(mutual_, u - first_, neighbor_of(entry) - first_);
    }
  }
}

}  // namespace fermigraph
