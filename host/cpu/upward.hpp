// Upward lists: nodes are numbered in ascending order of degree, and an `Adjacency` lists each edge
// at its lower end. They stay short even at hubs.
#pragma once

#include <cstdint>

#include "fermigraph/edge.hpp"

namespace fermigraph {

/// An entry of an upward list: the neighbour, and whether arcs run both ways.
inline std::uint32_t upward_entry(Node neighbor, bool mutual) {
  return (neighbor << 1) | (mutual ? 1 : 0);
}

inline Node neighbor_of(std::uint32_t entry) { return entry >> 1; }

/// An undirected edge counts as one.
inline std::uint32_t arcs_of(std::uint32_t entry) { return 1 + (entry & 1); }

}  // namespace fermigraph
