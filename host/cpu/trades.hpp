// One round of trades on the CPU, in one chain or in several side by side.
#pragma once

#include <cstdint>
#include <vector>

#include "host/support/buffer.hpp"
#include "kernels/schedule.hpp"

namespace fermigraph {

/// With so many chains side by side, the stubs of one slot fill a cache line.
inline constexpr std::uint32_t chains_abreast = 8;

/// Round `stream.chunk` of `width` chains, which is 1 or `chains_abreast`.
struct RoundTask {
  const Chains& chains;
  RandomStream stream;  ///< Of the first chain. The others have the next samples.
  bool backwards;
  Stub* stubs;  ///< Numbered as in `Trades`.
  std::uint32_t width;
};

/// Its memory is reused from round to round.
class Trader {
 public:
  /// The threads share out the dealers of each step.
  explicit Trader(std::size_t threads) : memory_(threads) {}

  void run_round(const RoundTask& task);

  /// One thread's.
  struct alignas(64) Memory {
    Buffer<std::uint32_t> places;
    Buffer<std::uint32_t> pool;
    Buffer<std::uint32_t> notes;
    Buffer<std::uint32_t> words;
  };

 private:
  std::vector<Memory> memory_;
};

}  // namespace fermigraph
