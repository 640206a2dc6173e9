// Runs one degree-preserving chain after another on one thread, reusing its memory.
#pragma once

#include <cstdint>
#include <functional>
#include <span>

#include "host/support/buffer.hpp"
#include "kernels/schedule.hpp"

namespace fermigraph {

class ChainRunner {
 public:
  /// Runs a chain from the origin, and gives the edges of its last graph.
  void draw(const Chains& chains, std::uint64_t seed, std::uint64_t sample, Buffer<Edge>& edges);

  /// Runs the moves of a chain in reverse order on `stubs`, calling `after_round` after each round.
  void run_backwards(const Chains& chains, std::uint64_t seed, std::span<Stub> stubs,
                     const std::function<void()>& after_round);

  struct Memory {
    Buffer<std::uint32_t> places;  ///< For each list; all `no_list` between dealers.
    Buffer<std::uint32_t> pool;
    Buffer<std::uint32_t> notes;
    Buffer<std::uint32_t> words;
  };

 private:
  void prepare(const Chains& chains);

  Buffer<Stub> stubs_;
  Memory memory_;
};

}  // namespace fermigraph
