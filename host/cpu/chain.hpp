// Runs whole degree-preserving chains on the CPU.
#pragma once

#include <cstdint>
#include <functional>
#include <span>

#include "host/cpu/trades.hpp"
#include "host/support/buffer.hpp"
#include "kernels/schedule.hpp"

namespace fermigraph {

/// Runs chains from the origin, reusing its memory.
class ChainRunner {
 public:
  /// The number of chains that are best run side by side.
  static std::uint32_t best_width(const Chains& chains);

  /// Runs the chains of `count` samples from `first` on: at most `best_width`.
  void run(const Chains& chains, std::uint64_t seed, std::uint64_t first, std::uint32_t count);

  /// The last graph of one of them, counted from 0.
  void take(const Chains& chains, std::uint32_t chain, Buffer<Edge>& edges);

 private:
  Trader trader_{1};
  RandomStream stream_{};  ///< Of the first chain, after its last round.
  std::uint32_t width_ = 1;
  Buffer<Stub> stubs_;
  Buffer<Stub> single_;  ///< One chain out of several.
};

/// Runs the moves of a chain in reverse order on `stubs`, calling `after_round` after each round.
void run_chain_backwards(const Chains& chains, std::uint64_t seed, std::span<Stub> stubs,
                         const std::function<void()>& after_round);

}  // namespace fermigraph
