// The sampler's energies, one pair at a time.
#pragma once

#include <array>

#include "kernels/energy.hpp"

namespace fermigraph {

struct OneLane {
  template <class T>
  using Each = std::array<T, 1>;

  template <class Body>
  HOST_DEVICE static void each(const Body& body) {
    body(0);
  }

  template <class Body>
  HOST_DEVICE static void among(LaneMask /*mask*/, const Body& body) {
    body(0);
  }

  template <class Body>
  HOST_DEVICE static void in_turn(LaneMask /*mask*/, const Body& body) {
    body(0);
  }
};

/// With exactly the sampler's rounding.
template <class PairEnergy>
HOST_DEVICE double energy_at(const PairEnergy& energy, const PlanView& plan, std::uint32_t row,
                             std::uint32_t column) {
  double result = 0;
  energy.template evaluate<OneLane>(plan, 1, std::array{row}, std::array{column},
                                    [&](std::uint32_t /*lane*/, double value) { result = value; });
  return result;
}

}  // namespace fermigraph
