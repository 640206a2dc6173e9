// A Summary as JSON and as text, and back from the JSON, which holds all that merging needs.
#pragma once

#include <array>
#include <span>
#include <string>
#include <vector>

#include "fermigraph/null_test.hpp"
#include "host/support/json.hpp"

namespace fermigraph {

/// An integer statistic's value as an integer.
Json value_json(const Distribution& statistic, double value);

Json distribution_json(const Distribution& d);
Distribution distribution_of(const std::string& name, const Json& json);

/// The `statistics` of an ensemble. With `rules`, it is that of a test.
Json summary_json(const Summary& summary, const TestRules* rules = nullptr);
Summary summary_of(const Json& statistics);

/// The notes that explain what `summary_json` leaves undefined.
std::vector<std::string> summary_notes(const Summary& summary, std::uint64_t samples,
                                       const TestRules* rules = nullptr);

/// Adds the keys that say how the samples were drawn and measured.
void describe_samples(const Samples& samples, const Summary& summary, Json& json);

/// As in "100 samples from number 200, seed 7", from those keys.
std::string samples_text(const Json& json);

std::string statistics_text(const std::vector<Distribution>& statistics);
std::string curves_text(const Summary& summary);

const char* convention_name(const Summary& summary);

/// The tables of one result of `test`, or of the list that holds several.
std::string test_text(const Json& json, bool show_curves);

/// One result of `test` as it is, or an object that holds several.
Json list_of_results(Json results);

/// Joins the sums of results of `urn simulate` into `merged`, which is a copy of the first but for
/// its number of samples. Returns the notes on the first one's statistics, and on the merged ones.
std::array<std::vector<std::string>, 2> join_urn_results(std::span<const Json* const> parts,
                                                         Json& merged);

Json rules_json(const TestRules& rules);
TestRules rules_of(const Json& json);

}  // namespace fermigraph
