#include "host/cpu/small_graph.hpp"

#include "host/cpu/edge_loops.hpp"
#include "kernels/bit_graph.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "host/cpu/small_graph.cpp"
#include <hwy/foreach_target.h>

#include "host/vector/bits-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace fermigraph::HWY_NAMESPACE {
namespace {

HWY_FLATTEN void count_in_bits(const BitGraph graph, std::span<const Edge> edges,
                               std::span<NodeCounts> counts) {
  for_each_interleaved(edges, [&](Edge edge) {
    graph.link(edge.source, edge.target,
               [](std::uint64_t& word, std::uint32_t bit) { word |= std::uint64_t{1} << bit; });
  });
  for (Node node = 0; node < counts.size(); ++node) graph.count_degree(node);
  for (Node node = 0; node < counts.size(); ++node)
    counts[node] = graph.counts_at<SharedVectors>(node);
}

}  // namespace
}  // namespace fermigraph::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fermigraph {

HWY_EXPORT(count_in_bits);

bool SmallGraphCounter::serves(const Census& census) {
  return census.nodes <= BitGraph::most_nodes;
}

std::span<const NodeCounts> SmallGraphCounter::count(const Census& census,
                                                     std::span<const Edge> edges) {
  memory_.assign(BitGraph::size_in_words(census), 0);
  counts_.reset(census.nodes);
  HWY_DYNAMIC_DISPATCH(count_in_bits)({census, memory_.data()}, edges, counts_);
  return counts_;
}

}  // namespace fermigraph
#endif
