// Prepares the chains that test a network against its degrees, by Besag and Clifford's (1989)
// parallel method. One chain runs backwards from the network to an origin, and every sample runs
// forwards from there. If the network is a uniform draw among the graphs with its degrees, it and
// the samples are then exchangeable, however short the chains are.
#pragma once

#include <cstdint>
#include <optional>

#include "fermigraph/null_test.hpp"
#include "kernels/schedule.hpp"

namespace fermigraph {

/// Fills in `mixing` too.
Chains make_chains(const Network& network, std::optional<std::uint64_t> rounds, std::uint64_t seed,
                   const Execution& execution, Mixing& mixing);

/// Round `index` of the schedule, for chains whose lists are in place.
Round plan_round(const Chains& chains, std::uint64_t seed, std::uint32_t index);

}  // namespace fermigraph
