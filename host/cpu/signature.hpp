#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "host/cpu/upward.hpp"

namespace fermigraph {

/// The nodes of an upward list, as a Bloom filter.
struct alignas(32) Signature {
  /// Each of the three high bytes of a node's number times this names one of its bits.
  static constexpr std::uint32_t scramble = 0x9e3779b1U;

  std::array<std::uint32_t, 8> words;

  void sign(std::span<const std::uint32_t> list) {
    words = {};
    for (const std::uint32_t entry : list) {
      for (const int shift : {8, 16, 24}) {
        const std::uint32_t bit = ((neighbor_of(entry) * scramble) >> shift) & 255;
        words[bit / 32] |= 1U << (bit % 32);
      }
    }
  }
};

}  // namespace fermigraph
