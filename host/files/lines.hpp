// Lines and words, for formats that have neither quotes nor a choice of delimiter.
#pragma once

#include <string_view>

#include "host/files/text.hpp"

namespace fermigraph {

class Lines {
 public:
  explicit Lines(std::string_view text) : rest_(text) {}

  /// The next line, which may be empty, without its ending.
  bool next(std::string_view& line) {
    if (rest_.empty()) return false;
    std::size_t end = 0;
    while (end < rest_.size() && rest_[end] != '\n' && rest_[end] != '\r') ++end;
    line = rest_.substr(0, end);
    rest_.remove_prefix(end);
    if (rest_.starts_with('\r')) rest_.remove_prefix(1);
    if (rest_.starts_with('\n')) rest_.remove_prefix(1);
    return true;
  }

  /// The next line that has more than blanks.
  bool next_filled(std::string_view& line) {
    for (; next(line); rest_ = skip_empty_lines(rest_)) {
      if (!trim(line).empty()) return true;
    }
    return false;
  }

 private:
  std::string_view rest_;
};

/// Takes the first word off `line`. It is empty if there is none, and still points into the text.
inline std::string_view take_word(std::string_view& line) {
  const auto is_blank = [](char c) { return c == ' ' || c == '\t'; };
  while (!line.empty() && is_blank(line.front())) line.remove_prefix(1);
  std::size_t end = 0;
  while (end < line.size() && !is_blank(line[end])) ++end;
  const std::string_view word = line.substr(0, end);
  line.remove_prefix(end);
  return word;
}

}  // namespace fermigraph
