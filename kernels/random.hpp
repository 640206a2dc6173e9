// Addressed random numbers: Philox4x32-10 (Salmon, Moraes, Dror and Shaw, 2011).
//
// A block of 128 bits is a pure function of (seed, purpose, sample, chunk, position), so no
// schedule can change a result. cuRAND computes it in CUDA sources and Random123 in the others;
// the two agree bit for bit, and their headers clash.
#pragma once

#include <cstdint>

#include "kernels/portable.hpp"

#ifdef __CUDACC__
#include <curand_kernel.h>
#define BACK_END_FUNCTION __device__ __forceinline__
#define SELDOM_CALLED __device__ __noinline__ inline
#else
#include <Random123/philox.h>
#define BACK_END_FUNCTION HOST_DEVICE
#define SELDOM_CALLED HOST_DEVICE
#endif

namespace fermigraph {

/// Keeps the uses of one seed apart. Renumbering changes what a seed draws.
enum class Purpose : std::uint8_t {
  candidates = 0,
  close_call = 1,
  fitness = 2,
  positions = 3,
  pair_energies = 4,
  path_sources = 5,
  pair_estimate = 6,
  pairing = 12,
  trades = 13,
  trades_to_origin = 14,
  urn_start = 16,
  urn_draws = 17,
  urn_table = 18,
  urn_shuffle = 19,
  urn_shuffle_close_call = 20,
  urn_random_set = 21,
  urn_replay = 22
};

/// Sample numbers stay below this, so that they survive JSON and share a word with the purpose.
inline constexpr std::uint64_t sample_limit = std::uint64_t{1} << 53;

struct RandomBlock {
  std::uint32_t x, y, z, w;
};

BACK_END_FUNCTION RandomBlock random_block(std::uint64_t seed, const RandomBlock& c) {
  const auto key_low = static_cast<std::uint32_t>(seed);
  const auto key_high = static_cast<std::uint32_t>(seed >> 32);
#ifdef __CUDACC__
  const uint4 bits = curand_Philox4x32_10({c.x, c.y, c.z, c.w}, {key_low, key_high});
  return {bits.x, bits.y, bits.z, bits.w};
#else
  const auto bits = philox4x32_R(10, {{c.x, c.y, c.z, c.w}}, {{key_low, key_high}});
  return {bits.v[0], bits.v[1], bits.v[2], bits.v[3]};
#endif
}

struct RandomStream {
  std::uint64_t seed;
  Purpose purpose;
  std::uint64_t sample;
  std::uint32_t chunk;

  [[nodiscard]] HOST_DEVICE RandomBlock counter(std::uint32_t position) const {
    return {position, chunk, static_cast<std::uint32_t>(sample),
            static_cast<std::uint32_t>(sample >> 32) | (static_cast<std::uint32_t>(purpose) << 24)};
  }

  [[nodiscard]] BACK_END_FUNCTION RandomBlock block(std::uint32_t position) const {
    return random_block(seed, counter(position));
  }
};

HOST_DEVICE std::uint64_t join_words(std::uint32_t high, std::uint32_t low) {
  return (std::uint64_t{high} << 32) | low;
}

/// A uniform number strictly between 0 and 1: the midpoint of one of 2^52 equal cells.
HOST_DEVICE double open_uniform(std::uint32_t high, std::uint32_t low) {
  return static_cast<double>((join_words(high, low) >> 11) | 1) * 0x1p-53;
}

/// An integer below `range`, from the uniform number whose first 64 bits are `high` and `low`.
HOST_DEVICE std::uint32_t uniform_below(std::uint32_t range, std::uint32_t high,
                                        std::uint32_t low) {
  return (std::uint64_t{high} * range + ((std::uint64_t{low} * range) >> 32)) >> 32;
}

/// Whether `uniform_below` may depend on `low`. Seldom, so those bits are drawn only then.
HOST_DEVICE bool needs_low_word(std::uint32_t range, std::uint32_t high) {
  return high * range > ~range;
}

}  // namespace fermigraph
