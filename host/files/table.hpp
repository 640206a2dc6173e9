// Delimited text as people save it: finds the delimiter, comments, titles and the header.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "host/files/input.hpp"
#include "host/files/row_scanner.hpp"

namespace fermigraph {

/// The names that a column goes by, in lower case and without punctuation.
using ColumnNames = std::span<const std::string_view>;

/// The first field that goes by one of `names`, of which the earlier are preferred.
std::optional<std::size_t> find_name(std::span<const std::string_view> fields, ColumnNames names);

struct TableOptions {
  /// A row that has a name from each of these is the header.
  std::vector<ColumnNames> header_names;
  /// By name or by position. A row that has all the names, if there are any, is the header.
  std::vector<std::string> chosen_columns;
  std::optional<bool> header;
  std::optional<bool> comments;
  /// How to tell the reader whether a row is a comment.
  std::string_view comment_advice = "put its label in quotes, or a blank after the mark";
};

class Table {
 public:
  Table(const InputText& input, TableOptions options);

  /// The comments above the first row, without their marks.
  [[nodiscard]] const std::vector<std::string_view>& comments() const { return comments_; }
  /// Empty if there is none.
  [[nodiscard]] const std::vector<std::string_view>& header() const { return header_.fields; }
  [[nodiscard]] const Row& header_row() const { return header_; }
  /// The first rows of data; there may be more.
  [[nodiscard]] const std::vector<Row>& head() const { return head_; }
  /// The number of columns.
  [[nodiscard]] std::size_t width() const { return width_; }
  [[nodiscard]] const std::vector<std::string>& notes() const { return notes_; }

  [[nodiscard]] std::optional<std::size_t> find_column(ColumnNames names) const;
  /// A column by its name, or by its position from 1. Throws if there is none.
  [[nodiscard]] std::size_t column(std::string_view name_or_position) const;
  /// The same for several, which must differ.
  [[nodiscard]] std::vector<std::size_t> columns(std::span<const std::string> names) const;
  /// Whether a row of the head has words in all the columns in which those below it have only
  /// numbers.
  [[nodiscard]] bool words_above_numbers(std::size_t index) const;

  /// Files that were joined end to end repeat their header, and by default such rows are passed
  /// over.
  void keep_rows_like_header() { skip_repeated_header_ = false; }

  /// The next row of data.
  bool next(Row& row);

  /// A field that must not be empty.
  [[nodiscard]] std::string_view field(const Row& row, std::size_t column) const {
    if (column >= row.fields.size() || row.fields[column].empty()) fail_missing(row, column);
    return row.fields[column];
  }
  /// A finite number. Between semicolons it may have a decimal comma.
  [[nodiscard]] double number(const Row& row, std::size_t column) const;
  /// The same for any field, which may be `inf` or `nan`.
  [[nodiscard]] std::optional<double> to_number(std::string_view field) const;

  /// For a caller that reads some rows by itself: the text that is left, and where to go on.
  [[nodiscard]] std::string_view rest() const { return scanner_.rest(); }
  void seek(const char* position) { scanner_.seek(position); }
  [[nodiscard]] char delimiter() const { return delimiter_; }

  [[noreturn]] void fail(const Row& row, std::string_view message) const;

 private:
  void read_head();
  void find_header();
  [[nodiscard]] bool names_columns(const Row& row) const;
  [[nodiscard]] bool groups_header(std::size_t index) const;
  [[nodiscard]] bool is_comment(const Row& row) const;
  void check_width(const Row& row) const;
  [[noreturn]] void fail_missing(const Row& row, std::size_t column) const;

  const InputText& input_;
  TableOptions options_;
  char delimiter_;
  RowScanner scanner_;
  std::vector<std::string_view> comments_;
  Row header_;
  std::vector<Row> head_;
  std::size_t width_ = 0;
  bool decimal_commas_ = false;
  bool skip_repeated_header_ = true;
  bool marked_labels_ = false;  ///< Whether labels may start with a comment's mark.
  std::vector<std::string> notes_;
};

}  // namespace fermigraph
