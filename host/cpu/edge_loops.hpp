// Loops over an edge list.
#pragma once

#include <cstddef>
#include <span>

#include "fermigraph/edge.hpp"
#include "host/support/parallel.hpp"

namespace fermigraph {

/// Calls `body(thread, part)` for each thread's part of the edges.
template <class Body>
void for_each_part(std::span<const Edge> edges, std::size_t threads, const Body& body) {
  parallel_for(threads, [&](std::size_t thread) {
    const IndexRange range = part_of(edges.size(), threads, thread);
    body(thread, edges.subspan(range.begin, range.size()));
  });
}

/// Visits the edges of four quarters in turn. Consecutive edges often share an end, and each would
/// wait for the last to update it.
template <class Visit>
[[gnu::always_inline]] inline void for_each_interleaved(std::span<const Edge> edges,
                                                        const Visit& visit) {
  const std::size_t quarter = edges.size() / 4;
  for (std::size_t i = 0; i < quarter; ++i) {
    for (std::size_t part = 0; part < 4; ++part) visit(edges[part * quarter + i]);
  }
  for (const Edge& edge : edges.subspan(4 * quarter)) visit(edge);
}

}  // namespace fermigraph
