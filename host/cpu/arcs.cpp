#include "host/cpu/arcs.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "host/cpu/edge_loops.hpp"
#include "kernels/portable.hpp"

namespace fermigraph {

void ArcJoiner::count_arcs(std::span<const Edge> arcs, Node nodes, std::size_t threads) {
  out_degree_.reset(nodes, threads);
  in_degree_.reset(nodes, threads);
  for_each_part(arcs, threads, [&](std::size_t thread, std::span<const Edge> part) {
    std::uint32_t* out = out_degree_.of_thread(thread);
    std::uint32_t* in = in_degree_.of_thread(thread);
    for (const Edge arc : part) {
      ++out[arc.source];
      ++in[arc.target];
    }
  });
  out_degree_.join();
  in_degree_.join();
}

std::span<const Edge> ArcJoiner::join(std::span<const Edge> arcs, Node nodes, std::size_t threads,
                                      Adjacency& lists) {
  count_arcs(arcs, nodes, threads);
  lists.build(arcs, nodes, threads, [](Edge arc, const auto& add) {
    add(portable::min(arc.source, arc.target), portable::max(arc.source, arc.target));
  });
  joined_.reset(arcs.size());
  arcs_to_.reset(nodes, threads);
  std::vector<std::span<Edge>> joined(8 * threads);
  parallel_for(joined.size(), threads, [&](std::size_t thread, std::size_t part) {
    const IndexRange range = part_of(nodes, joined.size(), part);
    std::uint8_t* arcs_to = arcs_to_.of_thread(thread);
    Edge* const first = joined_.data() + lists.offsets()[range.begin];
    Edge* next = first;
    for (auto u = static_cast<Node>(range.begin); u < range.end; ++u) {
      for (const Node v : lists[u]) ++arcs_to[v];
      for (const Node v : lists[u]) {
        const std::uint8_t count = std::exchange(arcs_to[v], 0);
        if (count != 0) *next++ = {u, count == 2 ? v | mutual_flag : v};
      }
    }
    joined[part] = {first, next};
  });
  Edge* end = joined_.data();
  for (const std::span<Edge> part : joined) {
    if (part.data() != end) std::ranges::copy(part, end);
    end += part.size();
  }
  return {joined_.data(), end};
}

}  // namespace fermigraph
