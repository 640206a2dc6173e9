// As much of kernels/lanes.hpp as evaluating an energy needs, at any width. All lanes are in use.
#pragma once

#include <array>
#include <cstdint>

#include "kernels/lanes.hpp"

namespace fermigraph {

template <std::uint32_t Width>
struct LoopLanes {
  template <class T>
  using Each = std::array<T, Width>;

  template <class Body>
  HOST_DEVICE static void each(const Body& body) {
#pragma omp simd
    for (std::uint32_t lane = 0; lane < Width; ++lane) body(lane);
  }

  template <class Body>
  HOST_DEVICE static void among(LaneMask /*mask*/, const Body& body) {
    each(body);
  }

  template <class Body>
  HOST_DEVICE static void in_turn(LaneMask /*mask*/, const Body& body) {
    for (std::uint32_t lane = 0; lane < Width; ++lane) body(lane);
  }
};

}  // namespace fermigraph
