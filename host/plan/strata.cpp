#include "host/plan/strata.hpp"

#include <numeric>

#include "host/support/sort.hpp"

namespace fermigraph {

Strata::Order Strata::order(std::size_t nodes) const {
  Order order{Buffer<Node>(nodes)};
  std::ranges::iota(order.nodes, 0);
  for (const Span layer : {Span{0, first_layer}, Span{first_layer, static_cast<Node>(nodes)}}) {
    if (layer.size() == 0) continue;
    order.strata.push_back(layer);
    if (levels.empty()) continue;
    Buffer<std::uint64_t> keys(layer.size());
    for (Node i = layer.begin; i < layer.end; ++i)
      keys[i - layer.begin] = static_cast<std::uint64_t>(INT32_MAX - level(i)) << 32 | i;
    sort_keys(keys);
    for (Node i = layer.begin; i < layer.end; ++i) {
      order.nodes[i] = static_cast<Node>(keys[i - layer.begin]);
      if (i == layer.begin || levels[order.nodes[i]] == levels[order.nodes[i - 1]]) continue;
      order.strata.back().end = i;
      order.strata.push_back({i, layer.end});
    }
  }
  return order;
}

}  // namespace fermigraph
