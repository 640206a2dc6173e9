#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "fermigraph/network.hpp"

namespace fermigraph {

/// All that precedes the entries of a graph's pattern matrix. Comments keep the labels or, if there
/// are none, say that nodes are numbered from 0.
std::string matrix_market_header(Node nodes, std::uint64_t edges, bool directed,
                                 const LayerSizes& layers, std::span<const std::string> labels);

}  // namespace fermigraph
