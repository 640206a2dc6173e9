// The parts of an analysis, which `analyze` runs on one log and `measure_power` on many.
#pragma once

#include "fermigraph/urn_analysis.hpp"
#include "host/backend/urn.hpp"
#include "host/urn/moments.hpp"

namespace fermigraph {

/// A log with what all parts need of it. `seed` and `sample` address its resamples.
struct Study {
  Events events;
  const DominanceOptions& options;
  std::uint64_t seed;
  std::uint64_t sample;
  Moments moments = moments_of(events);
  std::vector<std::uint32_t> rank = rank_edges(moments);
};

/// Throws unless the options are valid, and fills in those that depend on the number of edges.
DominanceOptions resolve(DominanceOptions options, std::uint32_t edge_count);

PaperTest paper_test(const Study& study);

/// All but the random sets' no-rejection curve.
PaperCurves paper_curves(const Study& study, UrnEngine& engine);
std::vector<double> random_no_rejection(const Study& study);

/// The set, and the events on which it may be tested: those that did not choose it.
struct TestedSet {
  std::vector<std::uint32_t> set;
  Events events;
};
TestedSet select(const Events& events, const DominanceOptions& options);

/// Returns T, and stores what the permutation test shuffles unless `input` is null.
double forecast(const TestedSet& tested, ShuffleInput* input);

/// A resample counts against the null if its T is at least the observed one less this.
inline constexpr double tie_tolerance = 1e-9;

/// All but `p_perm` and `p_set`, which `permutation_tests` adds.
SetTest set_test(const Study& study, ShuffleInput& input);
void permutation_tests(std::span<SetTest> tests, std::span<const ShuffleInput> inputs,
                       std::uint64_t seed, std::uint64_t resamples, const UrnBackend& backend,
                       const Execution& execution);

/// The p-value of T among urns that replay the log's weights in random orders.
double resimulation_test(const Study& study, double initial, double observed);

DominantBracket bracket(const Study& study);
Diagnostics diagnose(const Study& study);

}  // namespace fermigraph
