// Adjacency and biadjacency matrices as delimited text, with or without labels.
#include <fmt/core.h>
#include <tsl/robin_map.h>

#include <algorithm>
#include <cmath>

#include "host/files/formats.hpp"
#include "host/files/label_notes.hpp"
#include "host/files/matrix_scanner.hpp"
#include "host/files/text.hpp"

namespace fermigraph {
namespace {

class MatrixReader {
 public:
  MatrixReader(const InputText& input, const ReadOptions& options, Listing& listing)
      : input_(input), options_(options), listing_(listing), matrix_(input, options) {}

  void read() {
    for (const std::string_view title : matrix_.titles()) {
      listing_.notes.push_back(fmt::format("{} was taken for a title", excerpt(title)));
    }
    for (Row row; matrix_.next_row(row); ++rows_) read_row(row);
    if (rows_ == 0 || matrix_.columns() == 0) input_.fail("there is no matrix in it");
    column_labels_.assign(matrix_.column_labels().begin(), matrix_.column_labels().end());
    check_labels(row_labels_, "rows");
    check_labels(column_labels_, "columns");
    listing_.kind = Listing::Kind::matrix;
    if (options_.bipartite || rows_ != matrix_.columns()) {
      join_as_layers();
    } else {
      join_as_square();
    }
  }

 private:
  void read_row(const Row& row) {
    const auto cells = matrix_.cells(row);
    if (!matrix_.is_complete(row)) {
      input_.fail(row.text.data(),
                  fmt::format("this row has {} cells, and the matrix has {} columns", cells.size(),
                              matrix_.columns()));
    }
    if (matrix_.has_row_labels()) row_labels_.emplace_back(row.fields[0]);
    for (Node column = 0; column < cells.size(); ++column) {
      const std::optional<double> value = matrix_.number(cells[column]);
      if (value == 0.0) continue;
      if (!value || !std::isfinite(*value)) {
        input_.fail(row.text.data(),
                    fmt::format("cell {} of this row is {}; use a finite number, or 0 for no edge",
                                column + 1, excerpt(cells[column])));
      }
      listing_.add({rows_, column}, value, cells[column], row.text.data());
    }
  }

  void check_labels(const std::vector<std::string>& labels, std::string_view what) const {
    if (std::ranges::contains(labels, "")) input_.fail(fmt::format("some {} have no label", what));
    if (const auto repeated = find_repeated_label(labels)) {
      input_.fail(fmt::format("two {} have the label {}", what, excerpt(labels[*repeated])));
    }
    if (!labels.empty() && names_total(labels.back())) {
      input_.fail(fmt::format("the last of its {} looks like a total; remove it", what));
    }
  }

  void join_as_layers() {
    if (!options_.bipartite) {
      std::vector<std::string> all = row_labels_;
      all.insert(all.end(), column_labels_.begin(), column_labels_.end());
      if (find_repeated_label(all) || row_labels_.empty() || column_labels_.empty()) {
        input_.fail(
            fmt::format("the matrix has {} rows and {} columns; make it square, or add "
                        "--bipartite if they are two kinds of node",
                        rows_, matrix_.columns()));
      }
      listing_.notes.emplace_back("read as bipartite, since rows and columns have other labels");
    }
    listing_.declare_nodes(rows_ + matrix_.columns(), matrix_.first_row().text.data());
    listing_.first_layer = rows_;
    listing_.label_from_one();
    std::ranges::move(row_labels_, listing_.labels.begin());
    std::ranges::move(column_labels_, listing_.labels.begin() + rows_);
    for (Edge& edge : listing_.edges) edge.target += rows_;
  }

  void join_as_square() {
    listing_.declare_nodes(rows_, matrix_.first_row().text.data());
    if (!row_labels_.empty() && !column_labels_.empty()) order_columns_as_rows();
    listing_.labels = std::move(row_labels_.empty() ? column_labels_ : row_labels_);
  }

  /// Whether a column is named after the row in its position, in any letter case. R heads unnamed
  /// columns V1, V2 or X1, X2, and turns "New York" into "New.York".
  [[nodiscard]] bool is_named_after_row(Node column) const {
    const std::string& name = column_labels_[column];
    std::string row = row_labels_[column];
    std::ranges::replace_if(
        row, [](char c) { return std::string_view(" -'()/&,").contains(c); }, '.');
    return lower_case(name) == lower_case(row) || name == 'X' + row ||
           name == fmt::format("V{}", column + 1);
  }

  void order_columns_as_rows() {
    tsl::robin_map<std::string_view, Node> row_of;
    for (Node row = 0; row < rows_; ++row) row_of[row_labels_[row]] = row;
    std::vector<Node> node_of(rows_);
    std::vector<bool> taken(rows_);
    for (Node column = 0; column < rows_; ++column) {
      const auto found = row_of.find(column_labels_[column]);
      node_of[column] = found == row_of.end() ? column : found->second;
      if ((found == row_of.end() && !is_named_after_row(column)) || taken[node_of[column]]) {
        input_.fail(matrix_.first_row().text.data(),
                    fmt::format("the column {} has no row of its label; correct it, or add "
                                "--bipartite if rows and columns are two kinds of node",
                                excerpt(column_labels_[column])));
      }
      taken[node_of[column]] = true;
    }
    for (Edge& edge : listing_.edges) edge.target = node_of[edge.target];
  }

  const InputText& input_;
  const ReadOptions& options_;
  Listing& listing_;
  MatrixScanner matrix_;
  Node rows_ = 0;
  std::vector<std::string> row_labels_;
  std::vector<std::string> column_labels_;
};

}  // namespace

void read_matrix_table(const InputText& input, const ReadOptions& options, Listing& listing) {
  MatrixReader(input, options, listing).read();
}

}  // namespace fermigraph
