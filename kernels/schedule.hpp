// Who trades with whom. A schedule depends on the degrees and the seed alone, and all chains of a
// run follow it, each with random numbers of its own. So chains that run side by side never
// diverge.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "kernels/curveball.hpp"

namespace fermigraph {

/// Every list trades in one of these steps. A neighbour is out of reach in one round of so
/// many.
inline constexpr std::uint32_t steps_in_round = 16;

struct Round {
  std::vector<Dealer> dealers;  ///< Step by step, and one more that marks the ends.
  std::vector<Partner> partners;
  std::array<std::uint32_t, steps_in_round + 1> step_starts{};
  std::vector<std::uint8_t> steps;  ///< Of each list; empty if there are two sides.
  std::uint32_t words = 0;          ///< The random words that its trades use.
};

/// All that a back end needs to run chains.
struct Chains {
  std::vector<std::uint32_t> starts;
  std::vector<Node> nodes;
  std::vector<std::uint32_t> mirrors;
  std::uint32_t first_side = 0;  ///< The number of its lists; all of them if there is one side.
  std::vector<Triple> triples;   ///< Their cycles may turn, after the last round.
  std::uint32_t rounds = 0;
  std::vector<Round> schedule;   ///< Repeated if there are more rounds.
  std::span<const Stub> origin;  ///< The graph from which every chain starts.
  std::shared_ptr<const void> origin_memory;

  [[nodiscard]] std::uint32_t lists() const { return static_cast<std::uint32_t>(nodes.size()); }
  [[nodiscard]] std::uint64_t edges() const { return starts.back() / 2; }
  [[nodiscard]] const Round& round(std::uint32_t i) const { return schedule[i % schedule.size()]; }
  [[nodiscard]] ListsView view() const {
    return {starts.data(), nodes.data(), mirrors.empty() ? nullptr : mirrors.data()};
  }
};

}  // namespace fermigraph
