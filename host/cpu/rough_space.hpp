// A copy of a plan in space that gives each pair's log-odds, to within known bounds, in a few
// 32-bit operations.
//
// Coordinates are in fixed point, on a circle of 2^32 steps, so that a difference goes the shorter
// way round by itself. Log-odds are on the scale of a float's bits: read as an integer, those are
// its logarithm at 2^23 to the octave, plus a constant, less at most 0.0861 octaves.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>

#include "host/plan/plan.hpp"
#include "host/support/buffer.hpp"

namespace fermigraph {

/// A candidate's lead is the sum of two fitnesses, less `slope` times a length, less the bits of
/// its coin's odds. The length is the distance in steps or, if `logarithmic`, the bits of its
/// square.
struct RoughLaw {
  /// A coin nearer than this to an end of its scale has too few bits to give its odds.
  static constexpr float least_coin = 64;

  bool logarithmic = false;
  float least_squared = 0;  ///< A smaller square has too few steps to give its logarithm.
  float slope = 0;
  float wins_above = 0;
  float loses_below = 0;
};

/// Each array is followed by zeros enough for a vector.
struct RoughAxis {
  struct View {
    const std::uint32_t* all_places;
    const float* fitness;
    std::size_t stride;

    [[nodiscard]] const std::uint32_t* places(std::uint32_t axis) const {
      return all_places + axis * stride;
    }
    [[nodiscard]] View from(std::uint32_t first) const {
      return {all_places + first, fitness + first, stride};
    }
  };

  Buffer<std::uint32_t> places;  ///< One coordinate after another.
  Buffer<float> fitness;

  [[nodiscard]] View view() const { return {places.data(), fitness.data(), fitness.size()}; }
};

struct RoughSpace {
  static constexpr std::uint32_t most_dimensions = 24;

  std::uint32_t dimensions = 0;
  std::array<float, most_dimensions> steps{};  ///< Of each coordinate, as a share of the longest.
  RoughLaw law;
  std::shared_ptr<const RoughAxis> rows;
  std::shared_ptr<const RoughAxis> columns;
};

/// Null if the plan is not in space, has an awkward scale, or would gain nothing.
std::unique_ptr<const RoughSpace> rough_space_of(const Plan& plan);

}  // namespace fermigraph
