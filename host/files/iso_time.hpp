#pragma once

#include <optional>
#include <string_view>

namespace fermigraph {

/// Seconds since 1970 at an ISO 8601 month, date or date and time, which is in UTC unless it has an
/// offset.
std::optional<long double> parse_iso_time(std::string_view text);

}  // namespace fermigraph
