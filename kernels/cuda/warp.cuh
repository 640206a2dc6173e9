// The lanes of kernels/lanes.hpp as the threads of a warp.
#pragma once

#include <cstdint>

#include "fermigraph/edge.hpp"
#include "kernels/lanes.hpp"
#include "kernels/random.hpp"

namespace fermigraph::cuda {

/// `Warp` gives `lane()`, `vote(bool)`, `set_bit`, `meet` and `scan(value)`, which returns the
/// total. It is a parameter so that tests can put host threads in the place of the hardware.
template <class Warp>
struct WarpLanes {
  template <class T>
  struct Each {
    T value;

    HOST_DEVICE T& operator[](std::uint32_t /*lane*/) { return value; }
    HOST_DEVICE const T& operator[](std::uint32_t /*lane*/) const { return value; }
  };

  class RandomWords {
   public:
    BACK_END_FUNCTION RandomWords(const RandomStream& stream, std::uint32_t first_block)
        : block_(stream.block(first_block + Warp::lane())) {}

    template <class Counter>
    BACK_END_FUNCTION RandomWords(std::uint64_t seed, const Counter& counter)
        : block_(random_block(seed, counter(Warp::lane()))) {}

    /// Selects, since an indexed array would leave the registers.
    BACK_END_FUNCTION std::uint32_t operator()(std::uint32_t word, std::uint32_t /*lane*/) const {
      const bool odd = (word & 1) != 0;
      const std::uint32_t early = odd ? block_.y : block_.x;
      const std::uint32_t late = odd ? block_.w : block_.z;
      return word < 2 ? early : late;
    }

   private:
    RandomBlock block_;
  };

  BACK_END_FUNCTION static bool in(LaneMask mask) { return ((mask >> Warp::lane()) & 1) != 0; }

  template <class Body>
  BACK_END_FUNCTION static void each(const Body& body) {
    body(Warp::lane());
  }

  template <class Body>
  BACK_END_FUNCTION static void among(LaneMask mask, const Body& body) {
    if (in(mask)) body(Warp::lane());
  }

  template <class Body>
  BACK_END_FUNCTION static void in_turn(LaneMask mask, const Body& body) {
    among(mask, body);
  }

  template <class Test>
  BACK_END_FUNCTION static LaneMask ballot(const Test& test) {
    return Warp::vote(test(Warp::lane()));
  }

  template <class Test>
  BACK_END_FUNCTION static LaneMask ballot_among(LaneMask mask, const Test& test) {
    return mask == 0 ? 0 : Warp::vote(in(mask) && test(Warp::lane()));
  }

  BACK_END_FUNCTION static std::uint32_t scan(Each<std::uint32_t>& values) {
    return Warp::scan(values.value);
  }

  BACK_END_FUNCTION static void set_bit(std::uint64_t& word, std::uint32_t bit) {
    Warp::set_bit(word, bit);
  }
  BACK_END_FUNCTION static void meet() { Warp::meet(); }

  BACK_END_FUNCTION static void compact(LaneMask mask, const Each<Node>& sources,
                                        const Each<Node>& targets, Edge* out) {
    const LaneMask earlier = (1U << Warp::lane()) - 1;
    if (in(mask)) out[lanes_in(mask & earlier)] = {sources.value, targets.value};
  }
};

}  // namespace fermigraph::cuda
