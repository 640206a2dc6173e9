#include "host/files/table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "host/files/limits.hpp"
#include "host/files/text.hpp"

namespace fermigraph {
namespace {

constexpr std::size_t head_rows = 200;
constexpr std::size_t most_title_rows = 10;

/// "From_Node ID" becomes "fromnodeid".
std::string plain_name(std::string_view name) {
  std::string plain = lower_case(name);
  std::erase_if(plain, [](char c) { return std::string_view(" _-.#%").contains(c); });
  return plain;
}

/// Neither a number, nor a slip in typing one, nor a way of saying that one is missing.
bool is_word(std::string_view field) {
  return !parse_number(field) && field.find_first_of("0123456789+-.,") != 0 &&
         !marks_missing(field);
}

/// For any field but the first. One that held doubled quotes is a copy, outside the row's text.
bool is_quoted(const Row& row, std::string_view field) {
  const char* start = field.data();
  const bool copied = std::less_equal()(start, row.text.data()) ||
                      std::greater()(start, row.text.data() + row.text.size());
  return copied || row.text[start - row.text.data() - 1] == '"';
}

std::size_t commonest_width(std::span<const Row> rows) {
  std::map<std::size_t, std::size_t> counts;
  for (const Row& row : rows) ++counts[row.fields.size()];
  std::pair<std::size_t, std::size_t> best;
  for (const auto& [width, count] : counts) best = std::max(best, {count, width});
  return best.second;
}

}  // namespace

std::optional<std::size_t> find_name(std::span<const std::string_view> fields, ColumnNames names) {
  for (const std::string_view name : names) {
    const auto found = std::ranges::find(fields, name, plain_name);
    if (found != fields.end()) return found - fields.begin();
  }
  return std::nullopt;
}

Table::Table(const InputText& input, TableOptions options)
    : input_(input),
      options_(std::move(options)),
      delimiter_(find_delimiter(input.view())),
      scanner_(input.view(), delimiter_) {
  std::erase_if(options_.chosen_columns,
                [](const std::string& name) { return parse_number(name).has_value(); });
  read_head();
  find_header();
  width_ = std::max(header_.fields.size(), commonest_width(head_));
  decimal_commas_ = delimiter_ == ';' && std::ranges::any_of(head_, [&](const Row& row) {
                      return std::ranges::any_of(row.fields, [&](std::string_view field) {
                        return field.contains(',') && to_number(field);
                      });
                    });
}

void Table::read_head() {
  // A label such as #physics in the second column shows that the first can hold one too.
  RowScanner look_ahead(input_.view(), delimiter_);
  Row row;
  bool seen = false;
  for (std::size_t i = 0; i < head_rows && look_ahead.next(row); ++i) {
    seen |= row.fields.size() > 1 && could_be_label(row.fields[1]) &&
            !is_quoted(row, row.fields[1]) && (!row.marked() || could_be_label(row.fields[0]));
  }
  marked_labels_ = !options_.comments.value_or(!seen);

  Row last_comment;
  for (std::size_t fields = 0;
       head_.size() < head_rows && fields <= 4 * max_row_fields && scanner_.next(row);) {
    if (!row.marked() || (marked_labels_ && could_be_label(row.fields[0]))) {
      if (row.too_long) check_row(input_, row);
      head_.push_back(row);
      fields += row.fields.size();
    } else if (head_.empty()) {
      comments_.push_back(trim(row.text.substr(1)));
      last_comment = row;
    }
  }
  // The last comment may name the columns, as in "# target source".
  if (!last_comment.fields.empty() && plain_name(last_comment.fields[0]).empty()) {
    last_comment.fields.erase(last_comment.fields.begin());
  }
  if (!head_.empty() && names_columns(last_comment) &&
      last_comment.fields.size() == commonest_width(head_) && !names_columns(head_.front())) {
    header_ = last_comment;
  }
}

bool Table::names_columns(const Row& row) const {
  const auto has_chosen = [&](const std::string& name) {
    return std::ranges::contains(row.fields, plain_name(name), plain_name);
  };
  if (!options_.chosen_columns.empty())
    return std::ranges::all_of(options_.chosen_columns, has_chosen);
  return std::ranges::all_of(options_.header_names, [&](ColumnNames names) {
    return find_name(row.fields, names).has_value();
  });
}

bool Table::words_above_numbers(std::size_t index) const {
  const auto below = std::span(head_).subspan(index + 1);
  const std::vector<std::string_view>& fields = head_[index].fields;
  bool any = false;
  for (std::size_t column = 0; column < fields.size() && !below.empty(); ++column) {
    const bool numbers = std::ranges::all_of(below, [&](const Row& row) {
      return column < row.fields.size() && to_number(row.fields[column]);
    });
    if (!numbers || fields[column].empty()) continue;
    if (!is_word(fields[column])) return false;
    any = true;
  }
  return any && !to_number(fields[0]);
}

/// Whether a row as wide as the table is the upper one of a header in two rows.
bool Table::groups_header(std::size_t index) const {
  const std::vector<std::string_view>& fields = head_[index].fields;
  if (index + 1 == head_.size() || std::ranges::any_of(fields, [&](std::string_view field) {
        return to_number(field).has_value();
      })) {
    return false;
  }
  // A spreadsheet leaves empty cells beside a merged one.
  return names_columns(head_[index + 1]) &&
         (words_above_numbers(index + 1) || std::ranges::contains(fields, ""));
}

void Table::find_header() {
  const std::size_t width = commonest_width(head_);
  std::size_t titles = 0;
  while (titles + 1 < std::min(head_.size(), most_title_rows) && width > 1 &&
         head_[titles].fields.size() == 1) {
    ++titles;
  }
  bool has_header = !head_.empty() && options_.header.value_or(false);
  if (options_.header != false && header_.fields.empty()) {
    for (std::size_t i = titles; i < std::min(head_.size(), most_title_rows); ++i) {
      const bool numbers_below = words_above_numbers(i);
      if (names_columns(head_[i]) || (numbers_below && head_[i].fields.size() >= width &&
                                      (i + 1 == head_.size() || !words_above_numbers(i + 1)))) {
        titles = i;
        has_header = true;
        break;
      }
      // Only what cannot be data is taken for a title.
      if (to_number(head_[i].fields[0]) || (head_[i].fields.size() == width && !groups_header(i))) {
        break;
      }
    }
  }
  for (const Row& title : std::span(head_).first(titles)) {
    notes_.push_back(fmt::format("{} was taken for a title", excerpt(title.text)));
  }
  if (head_.empty()) return;
  const std::string_view first = head_[titles].text;
  scanner_.seek(first.data() + (has_header ? first.size() : 0));
  if (has_header) header_ = head_[titles];
  head_.erase(head_.begin(),
              head_.begin() + static_cast<std::ptrdiff_t>(titles + (has_header ? 1 : 0)));
  // R's write.table leaves the column of row names out of the header.
  if (has_header && !head_.empty() && head_.front().fields.size() == header_.fields.size() + 1 &&
      head_.front().text.starts_with("\"1\"")) {
    header_.fields.insert(header_.fields.begin(), "");
  }
}

std::optional<std::size_t> Table::find_column(ColumnNames names) const {
  return find_name(header_.fields, names);
}

std::size_t Table::column(std::string_view name_or_position) const {
  const std::string name = plain_name(name_or_position);
  const std::string_view wanted = name;
  if (const auto position = parse_number(name_or_position)) {
    if (*position >= 1 && *position <= static_cast<double>(width_) &&
        *position == std::floor(*position)) {
      return static_cast<std::size_t>(*position) - 1;
    }
  } else if (const auto found = find_column({&wanted, 1})) {
    return *found;
  }
  const std::vector<std::string_view>& first =
      header_.fields.empty() ? head_.front().fields : header_.fields;
  input_.fail(fmt::format("there is no column {}; the {} columns start with {}",
                          excerpt(name_or_position), width_,
                          excerpt(fmt::format("{}", fmt::join(first, ", ")))));
}

std::vector<std::size_t> Table::columns(std::span<const std::string> names) const {
  std::vector<std::size_t> found;
  for (const std::string& name : names) {
    const std::size_t own = column(name);
    if (std::ranges::contains(found, own))
      input_.fail(fmt::format("the column {} is named twice; name each once", excerpt(name)));
    found.push_back(own);
  }
  return found;
}

bool Table::is_comment(const Row& row) const {
  if (!could_be_label(row.fields[0])) return true;
  if (marked_labels_) return false;
  if (!options_.comments && row.fields.size() == width_ && width_ > 1) {
    fail(row, fmt::format("{} could be a comment or a row; {}", excerpt(row.text),
                          options_.comment_advice));
  }
  return true;
}

/// A delimiter inside a label would shift the columns, so the rows must agree in width.
void Table::check_width(const Row& row) const {
  const auto extra = std::span(row.fields).subspan(std::min(width_, row.fields.size()));
  if (!extra.empty() && extra.front().starts_with('#')) return;
  const auto is_number = [&](std::string_view field) { return to_number(field).has_value(); };
  if (delimiter_ != ' ' && extra.empty()) return;
  // Without a header, numeric rows may end in any attributes or none.
  if (header_.fields.empty() && row.fields.size() >= 2 &&
      (std::ranges::all_of(std::span(row.fields).first(2), is_number) ||
       std::ranges::all_of(std::span(row.fields).subspan(2), is_number) ||
       row.fields[2].starts_with('{'))) {
    return;
  }
  fail(row,
       fmt::format("{} has {} where the table has {}; complete the row, or put labels that "
                   "hold the delimiter in quotes",
                   excerpt(row.text),
                   row.fields.size() == 1 ? "1 field" : fmt::format("{} fields", row.fields.size()),
                   width_));
}

bool Table::next(Row& row) {
  while (scanner_.next(row)) {
    if (row.marked() && is_comment(row)) continue;
    if (row.bad_quote || row.too_long) check_row(input_, row);
    if (skip_repeated_header_ && row.fields == header_.fields) continue;
    if (row.fields.size() != width_) check_width(row);
    return true;
  }
  return false;
}

std::optional<double> Table::to_number(std::string_view field) const {
  // Beside decimal commas, the point in 1.234 may well mark thousands.
  if (decimal_commas_ && field.size() > 4 && field[field.size() - 4] == '.') return std::nullopt;
  return parse_cell(field, delimiter_);
}

double Table::number(const Row& row, std::size_t column) const {
  const std::optional<double> value = to_number(field(row, column));
  if (!value || !std::isfinite(*value)) {
    fail(row, fmt::format("column {} is {}; use a finite number, such as {}", column + 1,
                          excerpt(row.fields[column]), decimal_commas_ ? "1234,5" : "1.25"));
  }
  return *value;
}

void Table::fail(const Row& row, std::string_view message) const {
  input_.fail(row.text.data(), message);
}

void Table::fail_missing(const Row& row, std::size_t column) const {
  const bool first = !head_.empty() && row.text.data() == head_.front().text.data();
  fail(row, fmt::format("{} has nothing in column {}; complete the row or remove it{}",
                        excerpt(row.text), column + 1, first ? " (a header takes one row)" : ""));
}

}  // namespace fermigraph
