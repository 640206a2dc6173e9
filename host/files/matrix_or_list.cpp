// Tells a matrix from an edge list.
#include <algorithm>
#include <cmath>

#include "host/files/edge_columns.hpp"
#include "host/files/formats.hpp"
#include "host/files/matrix_scanner.hpp"

namespace fermigraph {
namespace {

/// What the first rows show, up to one more than would make a square.
struct Survey {
  std::size_t rows = 0;
  bool numeric = true;
  bool binary = true;
  bool zero_diagonal = true;
  bool whole_ends = true;  ///< The first two cells of each row are whole numbers, as ends would be.
  bool same_labels = true;  ///< Each row's label is a column's.
};

Survey survey(MatrixScanner& matrix) {
  Survey seen;
  std::vector<std::string_view> labels(matrix.column_labels().begin(),
                                       matrix.column_labels().end());
  std::ranges::sort(labels);
  for (Row row; seen.numeric && seen.rows <= matrix.columns() && matrix.next_row(row);
       ++seen.rows) {
    seen.same_labels = seen.same_labels && matrix.has_row_labels() &&
                       std::ranges::binary_search(labels, row.fields[0]);
    seen.numeric = matrix.is_complete(row);
    const auto cells = matrix.cells(row);
    for (std::size_t column = 0; column < cells.size(); ++column) {
      const std::optional<double> value = matrix.number(cells[column]);
      seen.numeric = seen.numeric && value;
      seen.binary = seen.binary && (value == 0.0 || value == 1.0);
      seen.whole_ends = seen.whole_ends && (column > 1 || !value || *value == std::floor(*value));
      seen.zero_diagonal = seen.zero_diagonal && (column != seen.rows || value == 0.0);
    }
  }
  return seen;
}

}  // namespace

bool is_matrix_table(const InputText& input, const ReadOptions& options) {
  MatrixScanner matrix(input, options);
  const Row& first = matrix.first_row();
  if (matrix.columns() < 2 || first.fields.size() < 2) return false;
  const Survey seen = survey(matrix);
  if (seen.rows == 0) return false;
  const bool square = seen.rows == matrix.columns();
  // Labels that run both down and across make a matrix, even one with a fault to report.
  if (seen.same_labels && (matrix.open_corner() || (square && seen.numeric))) return true;
  const std::size_t width = matrix.columns() + (matrix.has_row_labels() ? 1 : 0);
  if (!seen.numeric || width < 3 || names_both_ends(first.fields)) return false;
  const bool wide = width > widest_unnamed_edge_list;
  if (matrix.open_corner())
    return options.bipartite || seen.binary || (square && seen.zero_diagonal);
  // A handful of rows may make a square by chance.
  if (wide)
    return seen.binary || (square && (seen.zero_diagonal || width > 2 * widest_unnamed_edge_list));
  if (seen.binary && square && (matrix.columns() > 2 || options.bipartite)) return true;
  // Three rows of 0 and 1 are hardly a list of edges between two nodes.
  const bool could_be_matrix =
      seen.binary ? options.bipartite || (matrix.columns() > 2 && seen.rows > 2)
                  : square && matrix.columns() > 2 && (seen.zero_diagonal || !seen.whole_ends);
  if (!could_be_matrix) return false;
  input.fail(first.text.data(),
             "this could be a matrix or an edge list; add --format matrix or --format edges");
}

}  // namespace fermigraph
