// Feeds graphs to a tally through the back end that suits them. Call these inside `with_threads`.
#pragma once

#include "fermigraph/statistics.hpp"
#include "host/backend/backend.hpp"
#include "host/statistics/tally.hpp"

namespace fermigraph {

/// What is wanted beside the tally's statistics.
struct Extras {
  NodeRecords records;  ///< To start from, and then the result.
  Depth least_depth = Depth::edges;
};

Summary measure_network(const Network& network, Tally& tally, Extras& extras,
                        const Execution& execution);
Summary measure_samples(const Plan& plan, const Samples& samples, Tally& tally, Extras& extras,
                        const Execution& execution);
Summary measure_samples(const Chains& chains, const Samples& samples, Tally& tally, Extras& extras,
                        const Execution& execution);

}  // namespace fermigraph
