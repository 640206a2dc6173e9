// Each cycle is found from its node of highest rank, as two wedges with the same far end (Chiba and
// Nishizeki, 1985). An edge then costs the degree of its lower end, however large the hubs are.
#include "host/cpu/four_cycles.hpp"

#include <utility>

namespace fermigraph {

void FourCycleCounter::count_from(Node top, std::size_t thread) {
  std::uint32_t* wedges = wedges_.of_thread(thread);
  std::uint64_t* cycles = cycles_.of_thread(thread);
  Node* const ends = ends_[thread].data();
  std::size_t end_count = 0;
  std::uint32_t repeats = 0;
  for (const Node middle : lists_[top]) {
    if (middle > top) continue;
    for (const Node end : lists_[middle]) {
      const std::uint32_t before = wedges[end];
      const std::uint32_t below = end < top ? 1 : 0;
      ends[end_count] = end;
      end_count += before == 0 ? below : 0;
      repeats |= before;
      wedges[end] = before + below;
    }
  }
  for (const Node middle : lists_[top]) {
    if (repeats == 0 || middle > top) continue;
    std::uint64_t others = 0;
    for (const Node end : lists_[middle]) others += wedges[end] - (end < top ? 1 : 0);
    cycles[middle] += others;
  }
  for (const Node end : std::span(ends, end_count)) {
    const std::uint64_t count = std::exchange(wedges[end], 0);
    if (count < 2) continue;
    cycles[end] += count * (count - 1) / 2;
    cycles[top] += count * (count - 1) / 2;
  }
}

void FourCycleCounter::count(std::span<const Edge> edges, std::span<const Node> ranks,
                             std::size_t threads) {
  const auto nodes = static_cast<Node>(ranks.size());
  lists_.build(edges, nodes, threads, [rank = ranks.data()](Edge edge, const auto& add) {
    add(rank[edge.source], rank[edge.target]);
    add(rank[edge.target], rank[edge.source]);
  });
  wedges_.reset(nodes, threads);
  cycles_.reset(nodes, threads);
  ends_.resize(threads);
  for (Buffer<Node>& ends : ends_) ends.reset(nodes);
  // The last nodes are the slowest, so they go first.
  const std::size_t parts = threads == 1 ? 1 : 1024 * threads;
  parallel_for(parts, threads, [&](std::size_t thread, std::size_t part) {
    for (std::size_t i = part; i < nodes; i += parts)
      count_from(static_cast<Node>(nodes - 1 - i), thread);
  });
  cycles_.join();
}

}  // namespace fermigraph
