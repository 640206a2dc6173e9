// The layout of a matrix in delimited text.
#pragma once

#include <algorithm>
#include <optional>
#include <span>

#include "fermigraph/network.hpp"
#include "host/files/row_scanner.hpp"
#include "host/files/text.hpp"

namespace fermigraph {

/// Finds where the labels are, then hands out the rows of cells.
class MatrixScanner {
 public:
  using Fields = std::span<const std::string_view>;

  MatrixScanner(const InputText& input, const ReadOptions& options)
      : input_(input),
        options_(options),
        delimiter_(find_delimiter(input.view())),
        scanner_(input.view(), delimiter_) {
    Row second;
    while (next_row(first_) && first_.fields.size() == 1 && titles_.size() < 10 &&
           !number(first_.fields[0])) {
      titles_.push_back(first_.text);
    }
    if (first_.fields.empty()) return;
    next_row(second);
    find_labels(second);
    scanner_.seek(first_.text.data() + (has_header_ ? first_.text.size() : 0));
  }

  [[nodiscard]] const Row& first_row() const { return first_; }
  [[nodiscard]] const std::vector<std::string_view>& titles() const { return titles_; }
  [[nodiscard]] std::size_t columns() const { return columns_; }
  [[nodiscard]] bool has_row_labels() const { return has_row_labels_; }
  /// Empty if there are none.
  [[nodiscard]] Fields column_labels() const {
    return Fields(first_.fields).last(has_header_ ? columns_ : 0);
  }
  /// Whether the header leaves the top left corner empty, as only that of a matrix or an index
  /// does.
  [[nodiscard]] bool open_corner() const {
    return has_header_ && has_row_labels_ &&
           (first_.fields.size() == columns_ || first_.fields[0].empty());
  }
  [[nodiscard]] Fields cells(const Row& row) const {
    return Fields(row.fields).subspan(has_row_labels_ ? 1 : 0);
  }

  /// A spreadsheet leaves a cell empty for 0, and R writes TRUE and FALSE.
  [[nodiscard]] std::optional<double> number(std::string_view cell) const {
    if (cell.empty() || cell == "0" || cell == "FALSE" || cell == "False") return 0;
    if (cell == "TRUE" || cell == "True") return 1;
    return parse_cell(cell, delimiter_);
  }

  bool next_row(Row& row) {
    while (scanner_.next(row)) {
      const bool label = could_be_label(row.fields[0]) && options_.comments != true &&
                         !first_.fields.empty() && &row != &first_ &&
                         row.fields.size() >= first_.fields.size();
      if (row.marked() && !label) continue;
      check_row(input_, row);
      return true;
    }
    row.fields.clear();
    return false;
  }

  /// Empty cells at the end of a row count, since the scanner leaves them off.
  [[nodiscard]] bool is_complete(const Row& row) const {
    const std::size_t filled = cells(row).size();
    return filled == columns_ || (filled < columns_ && filled + empty_tail(row) >= columns_);
  }

 private:
  [[nodiscard]] std::size_t empty_tail(const Row& row) const {
    if (delimiter_ == ' ') return 0;
    const std::string_view tail = row.text.substr(row.text.find_last_not_of(",;|\t ") + 1);
    return std::ranges::count(tail, delimiter_);
  }

  /// pandas numbers the columns of a frame from 0.
  [[nodiscard]] bool counts_from_zero() const {
    std::uint64_t expected = 0;
    return first_.fields.size() > 2 && std::ranges::all_of(first_.fields, [&](std::string_view f) {
             return parse_count(f) == expected++;
           });
  }

  void find_labels(const Row& second) {
    const Fields top = first_.fields;
    const auto is_label = [&](std::string_view field) { return !number(field); };
    const bool one_short = second.fields.size() == top.size() + 1 && empty_tail(first_) == 0;
    const bool corner = top[0].empty() && !second.fields.empty() && !second.fields[0].empty() &&
                        std::ranges::count(top, "") == 1;
    has_header_ = options_.header.value_or(one_short || corner ||
                                           std::ranges::any_of(top.subspan(1), is_label));
    const bool body_label = !second.fields.empty() && is_label(second.fields[0]);
    if (!options_.header && !has_header_ && is_label(top[0]) && !second.fields.empty()) {
      // "id,1,2,3" above "1,0,1,0".
      has_header_ = !body_label;
    }
    if (!options_.header && !has_header_ && counts_from_zero()) has_header_ = has_spare_row();
    const bool named_corner = top.size() > 1 && !second.fields.empty() && is_label(top[0]) &&
                              top[1] == second.fields[0] && !is_label(top[1]);
    has_row_labels_ =
        has_header_ ? one_short || corner || body_label || named_corner : is_label(top[0]);
    columns_ = top.size() + (has_header_ ? 0 : empty_tail(first_) - trailing_delimiter(second));
    if (has_row_labels_ && !(has_header_ && one_short)) --columns_;
  }

  /// 1 if rows are full and yet end in a delimiter, as a loop that prints each cell leaves them.
  [[nodiscard]] std::size_t trailing_delimiter(const Row& second) const {
    return empty_tail(first_) == 1 && empty_tail(second) == 1 &&
                   !std::ranges::contains(first_.fields, "")
               ? 1
               : 0;
  }

  /// Whether the rows after the first would make a square.
  bool has_spare_row() {
    std::size_t rows = 1;
    for (Row row; rows <= first_.fields.size() && next_row(row);) ++rows;
    return rows == first_.fields.size();
  }

  const InputText& input_;
  const ReadOptions& options_;
  char delimiter_;
  RowScanner scanner_;
  Row first_;
  std::vector<std::string_view> titles_;
  bool has_header_ = false;
  bool has_row_labels_ = false;
  std::size_t columns_ = 0;
};

}  // namespace fermigraph
