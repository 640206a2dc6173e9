// The group of lanes over which kernels are written: a warp on the GPU, vector loops on the CPU.
//
// A `Lanes` type provides these static members. Every lane calls each of them together.
//
//   Each<T>             one T for each lane; a lane reads and writes only its own, as `a[lane]`
//   each(f)             calls f(lane) in every lane
//   among(mask, f)      calls f(lane) in the lanes of the mask, and perhaps in the others
//   in_turn(mask, f)    calls f(lane) in the lanes of the mask alone, and never as a vector loop
//   ballot(f)           the mask of the lanes in which f(lane) is true
//   ballot_among(m, f)  the same for the lanes of m alone, of which there are seldom any
//   scan(a)             replaces a by its running sums modulo 2^32, and returns the total
//   compact(m, a, b, p) stores the edges (a, b) of the lanes of m at p, in lane order
//   set_bit(word, bit)  sets a bit of a word that other lanes may be setting; any lane may call it
//   meet()              what any lane has written, every lane may now read
//   RandomWords(s, n)   block n + lane of the stream s, whose word k is `words(k, lane)`
//   RandomWords(seed, f) the same for a stream in each lane: the block whose counter is f(lane)
#pragma once

#include <cstdint>

#include "kernels/portable.hpp"

namespace fermigraph {

inline constexpr std::uint32_t lane_count = 32;

/// One bit for each lane, lane 0 the lowest.
using LaneMask = std::uint32_t;
inline constexpr LaneMask all_lanes = 0xffffffffU;

/// The lanes before the first one in `mask`; all of them if it is empty.
HOST_DEVICE LaneMask lanes_before_first(LaneMask mask) { return ~mask & (mask - 1); }

HOST_DEVICE std::uint32_t lanes_in(LaneMask mask) {
#ifdef __CUDA_ARCH__
  return __popc(mask);
#else
  return std::popcount(mask);
#endif
}

}  // namespace fermigraph
