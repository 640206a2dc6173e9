// The lanes of kernels/lanes.hpp as vector loops. Highway includes this file once for each
// instruction set, which is why its guard toggles.
#if defined(FERMIGRAPH_VECTOR_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FERMIGRAPH_VECTOR_LANES_INL
#undef FERMIGRAPH_VECTOR_LANES_INL
#else
#define FERMIGRAPH_VECTOR_LANES_INL
#endif

#include <hwy/highway.h>

#include <array>
#include <bit>
#include <cstdint>

#include "fermigraph/edge.hpp"
#include "host/vector/bits-inl.hpp"
#include "kernels/lanes.hpp"
#include "kernels/random.hpp"

HWY_BEFORE_NAMESPACE();
namespace fermigraph::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

#if HWY_TARGET == HWY_AVX2
constexpr auto set_bit_positions = [] {
  std::array<std::array<std::uint8_t, 8>, 256> table{};
  for (unsigned byte = 0; byte < table.size(); ++byte) {
    for (unsigned bits = byte, n = 0; bits != 0; bits &= bits - 1) {
      table[byte][n++] = std::countr_zero(bits);
    }
  }
  return table;
}();
#endif

/// The first `count` lanes, or all.
inline LaneMask first_lanes(std::uint32_t count) {
  return count >= lane_count ? all_lanes : (1U << count) - 1;
}

struct VectorLanes {
  using Words = hn::CappedTag<std::uint32_t, 16>;

  /// Aligned, or the compiler would take the first lanes of a loop one by one until it is.
  template <class T>
  struct alignas(64) Each : std::array<T, lane_count> {};

  template <class Body>
  static void each(const Body& body) {
#pragma omp simd
    for (std::uint32_t lane = 0; lane < lane_count; ++lane) body(lane);
  }

  template <class Body>
  static void among(LaneMask mask, const Body& body) {
    if (lanes_in(mask) > lane_count / 4) {
      each(body);
      return;
    }
    in_turn(mask, body);
  }

  template <class Body>
  static void in_turn(LaneMask mask, const Body& body) {
    for (; mask != 0; mask &= mask - 1) body(std::countr_zero(mask));
  }

  template <class Test>
  static LaneMask ballot(const Test& test) {
    Each<std::uint32_t> passed;
    each([&](std::uint32_t lane) { passed[lane] = test(lane) ? ~0U : 0U; });
    LaneMask mask = 0;
    for (std::size_t lane = 0; lane < lane_count; lane += hn::Lanes(Words()))
      mask |= bits_of(Words(), hn::MaskFromVec(hn::LoadU(Words(), passed.data() + lane))) << lane;
    return mask;
  }

  template <class Test>
  static LaneMask ballot_among(LaneMask mask, const Test& test) {
    LaneMask passed = 0;
    for (; mask != 0; mask &= mask - 1) {
      const int lane = std::countr_zero(mask);
      if (test(lane)) passed |= 1U << lane;
    }
    return passed;
  }

  static std::uint32_t scan(Each<std::uint32_t>& values) {
    const Words d;
    const auto width = static_cast<std::uint32_t>(hn::Lanes(d));
    auto carry = hn::Zero(d);
    for (std::uint32_t lane = 0; lane < lane_count; lane += width) {
      auto sums = hn::LoadU(d, values.data() + lane);
#pragma GCC unroll 4
      for (std::uint32_t step = 1; step < width; step *= 2) {
        const auto from = hn::And(hn::Iota(d, width - step), hn::Set(d, width - 1));
        const auto earlier = hn::TableLookupLanes(sums, hn::IndicesFromVec(d, from));
        sums = hn::Add(sums, hn::IfThenZeroElse(hn::FirstN(d, step), earlier));
      }
      sums = hn::Add(sums, carry);
      hn::StoreU(sums, d, values.data() + lane);
      carry = hn::TableLookupLanes(sums, hn::IndicesFromVec(d, hn::Set(d, width - 1)));
    }
    return hn::GetLane(carry);
  }

  static void set_bit(std::uint64_t& word, std::uint32_t bit) { word |= std::uint64_t{1} << bit; }
  static void meet() {}

  /// Moves the lanes whose bits are set to the front.
  static hn::Vec<Words> compress(hn::Vec<Words> values, std::uint64_t bits) {
    const Words d;
#if HWY_TARGET == HWY_AVX2
    // Highway 1.0 copies its own table to the stack on every call.
    return hn::TableLookupLanes(values, hn::IndicesFromVec(d, lanes_of(bits)));
#else
    return hn::Compress(values, hn::LoadMaskBits(d, reinterpret_cast<const std::uint8_t*>(&bits)));
#endif
  }

  /// The numbers of the lanes whose bits are set, at the front.
  static hn::Vec<Words> lanes_of(std::uint64_t bits) {
    const Words d;
#if HWY_TARGET == HWY_AVX2
    const hn::Rebind<std::uint8_t, Words> bytes;
    return hn::PromoteTo(d, hn::LoadU(bytes, set_bit_positions[bits].data()));
#else
    return compress(hn::Iota(d, 0), bits);
#endif
  }

  /// Stores the values of the lanes of `mask` at `out`, and perhaps others up to `lane_count` in
  /// all.
  template <class Word>
  static void compact(LaneMask mask, const Each<Word>& values, Word* out) {
    static_assert(sizeof(Word) == sizeof(std::uint32_t));
    const Words d;
    const hn::Rebind<Word, Words> own;
    for (std::size_t lane = 0; lane < lane_count; lane += hn::Lanes(d)) {
      const std::uint64_t bits = (mask >> lane) & ((1U << hn::Lanes(d)) - 1);
      hn::StoreU(
          hn::BitCast(own, compress(hn::BitCast(d, hn::LoadU(own, values.data() + lane)), bits)),
          own, out);
      out += std::popcount(bits);
    }
  }

  /// May write up to `lane_count` edges at `out`, whatever the mask.
  static void compact(LaneMask mask, const Each<Node>& sources, const Each<Node>& targets,
                      Edge* out) {
    const Words d;
    for (std::size_t lane = 0; lane < lane_count; lane += hn::Lanes(d)) {
      const std::uint64_t bits = (mask >> lane) & ((1U << hn::Lanes(d)) - 1);
      hn::StoreInterleaved2(compress(hn::LoadU(d, sources.data() + lane), bits),
                            compress(hn::LoadU(d, targets.data() + lane), bits), d,
                            reinterpret_cast<Node*>(out));
      out += std::popcount(bits);
    }
  }

  class RandomWords {
   public:
    RandomWords(const RandomStream& stream, std::uint32_t first_block) {
#if HWY_TARGET == HWY_SCALAR
      each([&](std::uint32_t lane) { store(lane, stream.block(first_block + lane)); });
#else
      const Words d;
      for (std::uint32_t lane = 0; lane < lane_count; lane += hn::Lanes(d)) {
        const RandomBlock c = stream.counter(first_block + lane);
        const State even{hn::Iota(d, c.x), hn::Set(d, c.y), hn::Set(d, c.z), hn::Set(d, c.w)};
        generate(stream.seed, even, {hn::Iota(d, c.x + 1), even[1], even[2], even[3]}, lane,
                 words_);
      }
#endif
    }

    template <class Counter>
    RandomWords(std::uint64_t seed, const Counter& counter) {
#if HWY_TARGET == HWY_SCALAR
      each([&](std::uint32_t lane) { store(lane, random_block(seed, counter(lane))); });
#else
      const Words d;
      const hn::Repartition<std::uint64_t, Words> wide;
      for (std::uint32_t lane = 0; lane < lane_count; ++lane) store(lane, counter(lane));
      for (std::uint32_t lane = 0; lane < lane_count; lane += hn::Lanes(d)) {
        State even, odd;
        for (std::size_t word = 0; word < 4; ++word) {
          even[word] = hn::LoadU(d, words_[word].data() + lane);
          odd[word] = hn::BitCast(d, hn::ShiftRight<32>(hn::BitCast(wide, even[word])));
        }
        generate(seed, even, odd, lane, words_);
      }
#endif
    }

    std::uint32_t operator()(std::uint32_t word, std::uint32_t lane) const {
      return words_[word][lane];
    }

   private:
    void store(std::uint32_t lane, const RandomBlock& block) {
      words_[0][lane] = block.x;
      words_[1][lane] = block.y;
      words_[2][lane] = block.z;
      words_[3][lane] = block.w;
    }

#if HWY_TARGET != HWY_SCALAR
    using State = std::array<hn::Vec<Words>, 4>;

    /// Philox rounds with each word in the low half of a 64-bit lane, where the widening multiply
    /// wants it. Compilers that vectorise Random123's rounds repack them every time, at three times
    /// the cost.
    static void generate(std::uint64_t seed, State even, State odd, std::uint32_t lane,
                         std::array<Each<std::uint32_t>, 4>& words) {
      const Words d;
      const hn::Repartition<std::uint64_t, Words> wide;
      auto key_low = static_cast<std::uint32_t>(seed);
      auto key_high = static_cast<std::uint32_t>(seed >> 32);
#pragma GCC unroll 10
      for (int round = 0; round < 10; ++round) {
        for (State* s : {&even, &odd}) {
          const auto a = hn::MulEven((*s)[0], hn::Set(d, PHILOX_M4x32_0));
          const auto b = hn::MulEven((*s)[2], hn::Set(d, PHILOX_M4x32_1));
          (*s)[0] = hn::Xor3(hn::BitCast(d, hn::ShiftRight<32>(b)), (*s)[1], hn::Set(d, key_low));
          (*s)[2] = hn::Xor3(hn::BitCast(d, hn::ShiftRight<32>(a)), (*s)[3], hn::Set(d, key_high));
          (*s)[1] = hn::BitCast(d, b);
          (*s)[3] = hn::BitCast(d, a);
        }
        key_low += PHILOX_W32_0;
        key_high += PHILOX_W32_1;
      }
      for (std::size_t word = 0; word < 4; ++word) {
        const auto raised = hn::BitCast(d, hn::ShiftLeft<32>(hn::BitCast(wide, odd[word])));
        hn::StoreU(hn::OddEven(raised, even[word]), d, words[word].data() + lane);
      }
    }
#endif

    std::array<Each<std::uint32_t>, 4> words_;
  };
};

}  // namespace fermigraph::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
