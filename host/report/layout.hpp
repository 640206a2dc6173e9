// What all reports share.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "fermigraph/report.hpp"
#include "host/support/json.hpp"

namespace fermigraph {

using TextRows = std::vector<std::vector<std::string>>;

/// Aligns the first `left_columns` columns left, and the others right.
std::string format_table(const TextRows& rows, std::size_t left_columns = 1);

/// With commas between the thousands.
std::string format_count(std::uint64_t count);

/// Whole numbers in full, and others to seven digits.
std::string format_real(double value);

/// As in "+- 0.03"; empty for an exact value.
std::string format_error(double error);

/// As in "1,000 nodes".
std::string plural(std::uint64_t count, std::string_view noun);

const char* direction_name(bool directed);

/// Words to follow a number of nodes, if `json` has `layer_sizes`.
std::string layers_text(const Json& json);

/// Adds what was read to `json`, and returns it as a line of text.
std::string describe_network(const Network& network, Json& json);

/// That line, from the keys.
std::string network_text(const Json& json);

/// Adds the time of each stage to `total`.
void add_seconds(const Json& seconds, Json& total);

/// The opening keys of a result.
Json begin_json(std::string_view command, const RunRecord& run);

/// Adds the notes and the times, of which `seconds` holds those that `run` does not.
Report finish_report(Json json, std::string text, std::vector<std::string> notes,
                     const Json& seconds, const RunRecord& run);

}  // namespace fermigraph
