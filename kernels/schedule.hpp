// Who trades with whom. A schedule depends on the degrees and the seed alone, and all chains of a
// run follow it, each with random numbers of its own. So chains that run side by side never
// diverge.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "kernels/curveball.hpp"

namespace fermigraph {

struct Round {
  std::vector<Dealer> dealers;    ///< Step by step, and one more that marks the ends.
  std::vector<Partner> partners;  ///< Likewise.
  std::vector<std::uint32_t> step_starts{0};

  [[nodiscard]] std::uint32_t steps() const {
    return static_cast<std::uint32_t>(step_starts.size() - 1);
  }

  [[nodiscard]] std::span<const Dealer> dealers_in(std::uint32_t step) const {
    return {dealers.data() + step_starts[step], dealers.data() + step_starts[step + 1]};
  }

  /// `some` are consecutive dealers of this round.
  [[nodiscard]] std::span<const Partner> partners_of(std::span<const Dealer> some) const {
    return {partners.data() + some.data()->first_partner,
            partners.data() + (some.data() + some.size())->first_partner};
  }

  /// Calls `visit(list)` for each list that trades in a step.
  template <class Visit>
  void for_each_list(std::uint32_t step, const Visit& visit) const {
    for (const Dealer& dealer : dealers_in(step)) visit(dealer.list);
    for (const Partner& partner : partners_of(dealers_in(step))) visit(partner.list);
  }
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
  [[nodiscard]] bool one_side() const { return first_side == lists(); }
  [[nodiscard]] const Round& round(std::uint32_t i) const { return schedule[i % schedule.size()]; }
  [[nodiscard]] ListsView view() const {
    return {starts.data(), nodes.data(), mirrors.empty() ? nullptr : mirrors.data()};
  }
};

}  // namespace fermigraph
