// Each node gets a row of bits for its links to the hubs, so the hubs that close a triangle on an
// edge are one AND and a population count. A triangle of three hubs shows on all its sides, and so
// twice at each corner. With two hubs it shows on the other two sides, which count double at their
// hubs. With one, it shows on the opposite side alone, which also has to credit the hub.
#include "host/cpu/hubs.hpp"

#include <algorithm>
#include <cstring>

#include "host/cpu/edge_loops.hpp"
#include "kernels/bit_graph.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "host/cpu/hubs.cpp"
#include <hwy/foreach_target.h>
// Highway's own header must follow that one.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace fermigraph::HWY_NAMESPACE {
namespace {

HWY_INLINE std::uint64_t common_hubs(const HubCounter::Row& a, const HubCounter::Row& b) {
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3
  namespace hn = hwy::HWY_NAMESPACE;
  // Each lane's count fits a byte, and one instruction sums eight bytes.
  const hn::Full512<std::uint64_t> d;
  const auto counts =
      hn::PopulationCount(hn::And(hn::Load(d, a.words.data()), hn::Load(d, b.words.data())));
  return hn::GetLane(hn::SumsOf8(hn::TruncateTo(hn::Full64<std::uint8_t>(), counts)));
#else
  SharedWords<HubCounter::hubs / 64> shared;
  shared.add(a.words.data(), b.words.data());
  return shared.total();
#endif
}

/// Lists the edges without a hub in `rest`, and returns their end.
HWY_FLATTEN Edge* count_on_edges(std::span<const Edge> edges, HubCounter::Entry* nodes,
                                 HubCounter::Row* rows, Edge* rest) {
  const auto link = [&](Node node, const HubCounter::Entry& other) {
    reinterpret_cast<std::uint8_t*>(rows + node)[other.byte] |= other.bit;
  };
  for_each_interleaved(edges, [&](const Edge& edge) {
    const HubCounter::Entry a = nodes[edge.source];
    const HubCounter::Entry b = nodes[edge.target];
    link(edge.source, b);
    link(edge.target, a);
    *rest = edge;
    rest += (a.bit | b.bit) == 0 ? 1 : 0;
  });
  for_each_interleaved(edges, [&](Edge edge) HWY_ATTR {
    const std::uint64_t common = common_hubs(rows[edge.source], rows[edge.target]);
    HubCounter::Entry& a = nodes[edge.source];
    HubCounter::Entry& b = nodes[edge.target];
    const std::uint64_t from_a = (common << a.shift) + a.degree;
    const std::uint64_t from_b = (common << b.shift) + b.degree;
    a.sums += from_b;
    b.sums += from_a;
  });
  return rest;
}

}  // namespace
}  // namespace fermigraph::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fermigraph {
namespace {

HWY_EXPORT(count_on_edges);

/// Their rows stay in the cache, and their sums fit 32 bits.
constexpr Node most_nodes = 1 << 14;

/// Triangles with one hub are credited one by one, so the other nodes must be in few.
constexpr std::uint32_t most_other_degree = 32;

}  // namespace

bool HubCounter::serves(const Census& census, std::span<const std::uint32_t> degrees,
                        std::span<const Node> ranks) {
  if (census.directed || census.bipartite || census.nodes > most_nodes) return false;
  std::uint32_t ends = 0;
  std::uint32_t other_ends = 0;
  std::uint32_t other_degree = 0;
  for (std::size_t node = 0; node < census.nodes; ++node) {
    const std::uint32_t unless_hub =
        degrees[node] * std::uint32_t{ranks[node] + hubs < census.nodes};
    ends += degrees[node];
    other_ends += unless_hub;
    other_degree = std::max(other_degree, unless_hub);
  }
  return 2 * other_ends < ends && other_degree <= most_other_degree;
}

std::span<const Edge> HubCounter::count(std::span<const Edge> edges,
                                        std::span<const std::uint32_t> degrees,
                                        std::span<const Node> ranks) {
  const auto nodes = static_cast<Node>(ranks.size());
  std::array<Node, hubs + 1> hub_at{};
  nodes_.reset(nodes);
  for (Node node = 0; node < nodes; ++node) {
    const Node column = std::min(nodes - 1 - ranks[node], hubs);
    const std::uint32_t is_hub = column < hubs ? 1 : 0;
    hub_at[column] = node;
    nodes_[node] = {0, degrees[node], static_cast<std::uint8_t>(column % hubs / 8),
                    static_cast<std::uint8_t>(is_hub << (column % 8)),
                    static_cast<std::uint8_t>(33 - is_hub)};
  }
  rows_.reset(nodes);
  std::memset(rows_.data(), 0, nodes * sizeof(Row));
  rest_.reset(edges.size());
  const std::span<const Edge> rest(
      rest_.data(),
      HWY_DYNAMIC_DISPATCH(count_on_edges)(edges, nodes_.data(), rows_.data(), rest_.data()));
  for (const Edge edge : rest) {
    nodes_[edge.source].sums -= degrees[edge.target];
    nodes_[edge.target].sums -= degrees[edge.source];
    for (std::size_t w = 0; w < hubs / 64; ++w) {
      std::uint64_t bits = rows_[edge.source].words[w] & rows_[edge.target].words[w];
      for (; bits != 0; bits &= bits - 1) {
        nodes_[hub_at[64 * w + lowest_bit(bits)]].sums += std::uint64_t{2} << 32;
      }
    }
  }
  return rest;
}

}  // namespace fermigraph
#endif
