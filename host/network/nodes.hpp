// What a network says of each of its nodes.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "fermigraph/network.hpp"

namespace fermigraph {

/// Without labels, a node goes by its number.
inline std::string label_of(std::span<const std::string> labels, std::size_t node) {
  return labels.empty() ? std::to_string(node) : labels[node];
}

/// One for each node or, if directed, the out-degrees and then the in-degrees.
inline std::vector<std::uint32_t> degrees_of(const Network& network) {
  const std::size_t first_in = network.directed ? network.nodes : 0;
  std::vector<std::uint32_t> degrees(first_in + network.nodes);
  for (const Edge& edge : network.edges) {
    ++degrees[edge.source];
    ++degrees[first_in + edge.target];
  }
  return degrees;
}

}  // namespace fermigraph
