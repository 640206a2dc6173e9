#include "host/files/text.hpp"

#include <algorithm>
#include <array>
#include <boost/locale/utf.hpp>
#include <charconv>
#include <cmath>

namespace fermigraph {

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return lower;
}

std::string_view trim(std::string_view text) {
  const auto is_blank = [](char c) { return c == ' ' || c == '\t'; };
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return text;
}

std::optional<double> parse_number(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  double value = 0;
  const char* end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, value);
  if (error != std::errc() || stop != end) return std::nullopt;
  return value;
}

std::optional<double> parse_cell(std::string_view field, char delimiter) {
  if (delimiter != ';') return parse_number(field);
  std::string pointed(field);
  std::ranges::replace(pointed, ',', '.');
  return parse_number(pointed);
}

std::optional<std::uint64_t> parse_count(std::string_view text) {
  constexpr std::uint64_t most = 1'000'000'000'000'000'000;
  std::uint64_t count = 0;
  const char* end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, count);
  if (error == std::errc() && stop == end) {
    return count <= most ? std::optional(count) : std::nullopt;
  }
  const double value = parse_number(text).value_or(-1);
  if (value != std::floor(value) || value < 0 || value > static_cast<double>(most))
    return std::nullopt;
  return static_cast<std::uint64_t>(value);
}

bool marks_missing(std::string_view field) {
  constexpr std::array marks{"na",   "n.a.", "n/a", "#n/a", "nan",
                             "null", "none", "\\n", "?",    "missing"};
  return std::ranges::contains(marks, lower_case(field));
}

bool names_total(std::string_view label) {
  constexpr std::array names{"total", "totals", "grand total", "sum"};
  return std::ranges::contains(names, lower_case(label));
}

std::string_view skip_empty_lines(std::string_view text) {
  constexpr std::size_t block = 128;
  const auto is_text = [](char c) { return c != '\n' && c != '\r'; };
  while (text.size() > block && !is_text(text[0]) && !is_text(text[2])) {
    std::uint8_t found = 0;
#pragma omp simd reduction(| : found)
    for (std::size_t i = 0; i < block; ++i) found |= is_text(text[i]) ? 1 : 0;
    if (found != 0) break;
    text.remove_prefix(block);
  }
  return {std::ranges::find_if(text, is_text), text.end()};
}

std::size_t find_invalid_utf8(std::string_view text) {
  namespace utf = boost::locale::utf;
  constexpr std::ptrdiff_t block = 256;
  const char* end = text.data() + text.size();
  for (const char* next = text.data(); next != end;) {
    const std::ptrdiff_t size = std::min(block, end - next);
    const char* stop = next + size;
    // A block of ASCII needs no decoding.
    std::uint8_t highest = 0;
#pragma omp simd reduction(max : highest)
    for (std::ptrdiff_t i = 0; i < size; ++i) {
      highest = std::max(highest, static_cast<std::uint8_t>(next[i] - 1));
    }
    if (highest < 0x7f) next = stop;
    while (next < stop) {
      const char* start = next;
      const utf::code_point code = utf::utf_traits<char>::decode(next, end);
      if (code == 0 || code == utf::illegal || code == utf::incomplete) return start - text.data();
    }
  }
  return text.size();
}

std::string quote_field(std::string text, char delimiter) {
  const bool plain = !text.empty() && trim(text) == text && !text.starts_with(byte_order_mark) &&
                     text.find_first_of("#%") != 0 &&
                     text.find_first_of("\"\r\n\t") == std::string::npos &&
                     !text.contains(delimiter);
  if (plain) return text;
  std::string quoted = "\"";
  for (const char c : text) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

std::string excerpt(std::string_view text) {
  std::size_t length = std::min({text.find_first_of("\r\n"), text.size(), std::size_t{60}});
  while (length < text.size() && (text[length] & 0xc0) == 0x80) ++length;  // Ends a character.
  return "'" + std::string(text.substr(0, length)) + (length < text.size() ? "...'" : "'");
}

}  // namespace fermigraph
