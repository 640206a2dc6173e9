// Small operations on the text of tables.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace fermigraph {

inline constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";

/// Changes ASCII letters only.
std::string lower_case(std::string_view text);

/// Without blanks and tabs at either end.
std::string_view trim(std::string_view text);

/// The number that is the whole of `text`, which may be `inf` or `nan`.
std::optional<double> parse_number(std::string_view text);

/// The same for a field of a table. Between semicolons it may have a decimal comma.
std::optional<double> parse_cell(std::string_view field, char delimiter);

/// The whole number from 0 to 10^18 that is all of `text`, as in "12" or "1e+05".
std::optional<std::uint64_t> parse_count(std::string_view text);

/// Whether a field is a usual way to say that a value is missing, such as "NA".
bool marks_missing(std::string_view field);

/// Whether a label is that of a spreadsheet's total.
bool names_total(std::string_view label);

/// `text` without the line endings at its start.
std::string_view skip_empty_lines(std::string_view text);

/// Where `text` stops being UTF-8 or has a null byte; its size if it does neither.
std::size_t find_invalid_utf8(std::string_view text);

/// `text` as a field that reads back unchanged, in quotes if it needs them.
std::string quote_field(std::string text, char delimiter);

/// The start of `text`, in quotes and on one line, for a message.
std::string excerpt(std::string_view text);

}  // namespace fermigraph
