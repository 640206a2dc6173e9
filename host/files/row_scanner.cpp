#include "host/files/row_scanner.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "host/files/limits.hpp"
#include "host/files/text.hpp"

namespace fermigraph {
namespace {

bool ends_line(char c) { return c == '\n' || c == '\r'; }

struct Evidence {
  std::size_t rows = 0;
  std::size_t split = 0;  ///< Rows with two fields or more.
  std::size_t edges = 0;  ///< Rows that open with two numbers, or have two fields and attributes.
  bool named = false;  ///< Whether the first row, or the comment above it, could name the columns.
};

bool could_be_header(const Row& row, char delimiter) {
  const auto is_name = [](std::string_view field) {
    if (field.starts_with("# ")) field.remove_prefix(2);
    return !field.contains(' ') && !parse_number(field);
  };
  // Any sentence in a comment may have a comma, but hardly a tab.
  return row.fields.size() > 1 && (!row.marked() || delimiter == '\t') &&
         std::ranges::all_of(row.fields, is_name);
}

/// Whether the first delimiter lies in quotes that open after a blank, as in `1 "Smith, Ann"`.
bool cuts_quotes(const Row& row, char delimiter) {
  const std::string_view before = row.text.substr(0, row.text.find(delimiter));
  return !before.starts_with('"') && before.contains(" \"") &&
         std::ranges::count(before, '"') % 2 == 1;
}

Evidence try_delimiter(std::string_view text, char delimiter, bool with_marked_rows) {
  constexpr std::size_t enough_rows = 200;
  Evidence evidence;
  RowScanner scanner(text, delimiter);
  for (Row row; evidence.rows < enough_rows && scanner.next(row);) {
    if (evidence.rows == 0) {
      evidence.named = could_be_header(row, delimiter) || (evidence.named && !row.marked());
    }
    if (row.marked() && !with_marked_rows) continue;
    ++evidence.rows;
    if (row.bad_quote || row.fields.size() < 2 || cuts_quotes(row, delimiter)) continue;
    ++evidence.split;
    const bool attributes =
        row.fields.size() > 2 && row.fields[2].starts_with('{') && row.text.ends_with('}');
    if (attributes || (parse_number(row.fields[0]) && parse_number(row.fields[1]))) {
      ++evidence.edges;
    }
  }
  return evidence;
}

}  // namespace

std::string_view RowScanner::plain_field() {
  const char* start = next_;
  const char* stop = start;
  while (!ends_field(*stop)) ++stop;
  next_ = stop;
  while (stop != start && is_padding(stop[-1])) --stop;
  return {start, stop};
}

std::string_view RowScanner::quoted_field(Row& row) {
  const char* close = next_ + 1;
  bool doubled = false;
  // A stray quote in a comment must not swallow the lines below.
  const bool comment = row.marked();
  for (; close < end_ && (*close != '"' || close[1] == '"') && !(comment && ends_line(*close));
       ++close) {
    if (*close == '"') {
      doubled = true;
      ++close;
    }
  }
  const char* after = close + 1;
  const bool closed = close < end_ && *close == '"';
  while (closed && !ends_field(*after) && is_padding(*after)) ++after;
  if (!closed || !ends_field(*after)) {
    row.bad_quote = true;
    return plain_field();
  }
  const std::string_view inside(next_ + 1, close);
  next_ = after;
  if (!doubled) return inside;
  std::string& field = unescaped_.emplace_back();
  for (std::size_t i = 0; i < inside.size(); i += inside[i] == '"' ? 2 : 1) field += inside[i];
  return field;
}

bool RowScanner::next(Row& row) {
  for (; next_ < end_; ++next_) {
    row.fields.clear();
    row.bad_quote = row.too_long = false;
    // Files that were joined end to end keep their byte-order marks.
    if (rest().starts_with(byte_order_mark)) next_ += byte_order_mark.size();
    while (is_padding(*next_)) ++next_;
    row.text = {next_, 1};
    while (!ends_line(*next_)) {
      row.too_long = row.fields.size() == max_row_fields;
      if (row.too_long) {
        next_ = std::find_if(next_, end_, ends_line);
        break;
      }
      row.fields.push_back(*next_ == '"' ? quoted_field(row) : plain_field());
      if (!ends_line(*next_)) ++next_;
      while (is_padding(*next_)) ++next_;
    }
    while (!row.fields.empty() && row.fields.back().empty()) row.fields.pop_back();
    row.text = {row.text.data(), next_};
    row.too_long = row.too_long || row.text.size() > max_row_bytes;
    if (row.too_long && row.fields.empty()) row.fields.push_back(row.text.substr(0, 1));
    if (!row.fields.empty()) return true;
    if (next_ < end_) next_ = skip_empty_lines(rest()).data() - 1;
  }
  return false;
}

void check_row(const InputText& input, const Row& row) {
  if (row.too_long) {
    input.fail(row.text.data(),
               fmt::format("this row is too long; a row may have {} fields and {} bytes",
                           max_row_fields, max_row_bytes));
  }
  if (row.bad_quote) {
    input.fail(row.text.data(),
               "a quote is not closed at the end of its field; write a quote inside a label twice");
  }
}

bool could_be_label(std::string_view field) {
  return field.size() > 1 && field.find_first_of("#%") == 0 &&
         field.find_first_not_of("#% \t") == 1;
}

char find_delimiter(std::string_view text) {
  const bool all_marked = try_delimiter(text, ' ', false).rows == 0;
  const Evidence blanks = try_delimiter(text, ' ', all_marked);
  char best = ' ';
  Evidence most;
  // Earlier ones win a tie: a semicolon file has decimal commas, and a label may hold a blank.
  for (const char delimiter : {'\t', ';', ',', '|'}) {
    const Evidence evidence = try_delimiter(text, delimiter, all_marked);
    if (evidence.split > most.split) {
      best = delimiter;
      most = evidence;
    }
  }
  // Ends between blanks may be followed by anything, such as networkx's {'a': 1, 'b': 2}.
  const bool headed = most.named && most.split == most.rows;
  const bool edges = blanks.edges > most.edges && 2 * blanks.edges > blanks.rows && !headed;
  return edges || (2 * most.split < most.rows && blanks.split > most.split) ? ' ' : best;
}

}  // namespace fermigraph
