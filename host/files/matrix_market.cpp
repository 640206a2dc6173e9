// NIST's Matrix Market format: a banner, a size line, then entries with or without their places.
#include "host/files/matrix_market.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "host/files/declarations.hpp"
#include "host/files/formats.hpp"
#include "host/files/label_notes.hpp"
#include "host/files/lines.hpp"
#include "host/files/text.hpp"

namespace fermigraph {
namespace {

constexpr std::string_view label_comment = "% Node label: ";
constexpr std::string_view from_zero_comment = "% Row 1 is node 0";
constexpr std::string_view layers_comment = "% Rows and columns are two layers";

class MatrixMarketReader {
 public:
  MatrixMarketReader(const InputText& input, const ReadOptions& options, Listing& listing)
      : input_(input), options_(options), listing_(listing), lines_(input.view()) {}

  void read() {
    read_banner();
    read_sizes();
    if (dense_) {
      read_array();
    } else {
      read_coordinates();
    }
    if (next_line()) fail("there are more entries than the size line declares");
    if (layers_ && from_zero_) {
      for (Node node = 0; node < listing_.nodes; ++node)
        listing_.labels.push_back(std::to_string(node));
    } else if ((listing_.first_layer && !layers_) || (listing_.labels.empty() && !from_zero_)) {
      listing_.label_from_one();
    } else if (!from_zero_ &&
               (listing_.labels.size() != listing_.nodes || find_repeated_label(listing_.labels))) {
      input_.fail("its 'Node label' comments must give each row a label of its own");
    }
  }

 private:
  [[noreturn]] void fail(std::string_view message) const { input_.fail(line_.data(), message); }

  std::string take_keyword(std::initializer_list<std::string_view> known, std::string_view advice) {
    const std::string_view word = take_word(line_);
    std::string keyword = lower_case(word);
    if (!std::ranges::contains(known, keyword)) {
      fail(fmt::format("the Matrix Market banner has {}; {}", excerpt(word), advice));
    }
    return keyword;
  }

  void read_banner() {
    lines_.next_filled(line_);
    take_keyword({"%%matrixmarket", "%matrixmarket"},
                 "start with a line such as '%%MatrixMarket matrix coordinate pattern symmetric', "
                 "or add --format edges");
    take_keyword({"matrix"}, "a network needs matrix");
    dense_ = take_keyword({"coordinate", "array"}, "use coordinate or array") == "array";
    pattern_ = take_keyword({"real", "double", "integer", "unsigned-integer", "pattern"},
                            "a network needs real, integer or pattern") == "pattern";
    if (dense_ && pattern_) fail("an array cannot be a pattern; use coordinate");
    const std::string symmetry =
        take_keyword({"general", "symmetric", "skew-symmetric", "hermitian"},
                     "use general, symmetric or skew-symmetric");
    listing_.kind = Listing::Kind::triangle;
    if (symmetry == "general") listing_.kind = Listing::Kind::matrix;
    if (symmetry == "skew-symmetric") listing_.kind = Listing::Kind::skew;
  }

  /// Moves to the next line that is neither blank nor a comment.
  bool next_line() {
    while (lines_.next_filled(line_)) {
      line_ = trim(line_);
      if (line_.starts_with(label_comment)) {
        listing_.labels.push_back(read_quoted_label(input_, line_.substr(label_comment.size())));
      }
      from_zero_ = from_zero_ || line_ == from_zero_comment;
      layers_ = layers_ || line_ == layers_comment;
      if (line_[0] != '%') return true;
    }
    return false;
  }

  void end_line() {
    const std::string_view word = take_word(line_);
    if (!word.empty())
      fail(fmt::format("{} is one field more than its banner allows", excerpt(word)));
  }

  std::uint64_t take_size() {
    const std::optional<std::uint64_t> size = parse_count(take_word(line_));
    if (!size) {
      fail(dense_ ? "the size line needs the numbers of rows and columns"
                  : "the size line needs the numbers of rows, columns and entries");
    }
    return *size;
  }

  void read_sizes() {
    if (!next_line()) input_.fail("it has no size line");
    rows_ = take_size();
    columns_ = take_size();
    if (!dense_) entries_ = take_size();
    end_line();
    const bool general = listing_.kind == Listing::Kind::matrix;
    const bool bipartite = options_.bipartite || layers_ || rows_ != columns_;
    if (bipartite && !general) fail("a symmetric matrix must be square, and cannot be --bipartite");
    listing_.declare_nodes(bipartite ? rows_ + columns_ : rows_, line_.data());
    listing_.directed = listing_.kind != Listing::Kind::triangle && !bipartite;
    if (bipartite) listing_.first_layer = static_cast<Node>(rows_);
    if (bipartite && !options_.bipartite && !layers_) {
      listing_.notes.emplace_back("read as bipartite, since the matrix is not square");
    }
    from_zero_ = from_zero_ && listing_.labels.empty();
  }

  void next_entry(std::uint64_t done) {
    if (next_line()) return;
    fail(fmt::format(
        "it ends after {} entries, fewer than the size line declares; is it cut short?", done));
  }

  void add(Node row, Node column) {
    const Edge edge{row, column + listing_.first_layer.value_or(0)};
    const std::string_view text = pattern_ ? "" : take_word(line_);
    const std::optional<double> value = parse_number(text);
    if (!pattern_ && !value) fail(fmt::format("the value is {}; use a number", excerpt(text)));
    end_line();
    if (!dense_ || value != 0.0) listing_.add(edge, value, text, line_.data());
  }

  void read_coordinates() {
    for (std::uint64_t done = 0; done < entries_; ++done) {
      next_entry(done);
      const Node row = listing_.node_from_one(take_word(line_), rows_);
      add(row, listing_.node_from_one(take_word(line_), columns_));
    }
  }

  /// Column by column; of a symmetric matrix, only the lower triangle.
  void read_array() {
    std::uint64_t done = 0;
    for (Node column = 0; column < columns_; ++column) {
      Node row = listing_.kind == Listing::Kind::matrix ? 0 : column;
      if (listing_.kind == Listing::Kind::skew) ++row;
      for (; row < rows_; ++row) {
        next_entry(done++);
        add(row, column);
      }
    }
  }

  const InputText& input_;
  const ReadOptions& options_;
  Listing& listing_;
  Lines lines_;
  std::string_view line_;  ///< What is left of the current one.
  bool dense_ = false;
  bool pattern_ = false;
  bool from_zero_ = false;
  bool layers_ =
      false;  ///< It says that it is bipartite. Its labels then go on from rows to columns.
  std::uint64_t rows_ = 0;
  std::uint64_t columns_ = 0;
  std::uint64_t entries_ = 0;
};

}  // namespace

void read_matrix_market(const InputText& input, const ReadOptions& options, Listing& listing) {
  MatrixMarketReader(input, options, listing).read();
}

std::string matrix_market_header(Node nodes, std::uint64_t edges, bool directed,
                                 const LayerSizes& layers, std::span<const std::string> labels) {
  std::string text = fmt::format("%%MatrixMarket matrix coordinate pattern {}\n",
                                 directed || layers ? "general" : "symmetric");
  if (layers) text += fmt::format("{}\n", layers_comment);
  if (labels.empty()) text += fmt::format("{}\n", from_zero_comment);
  for (const std::string& label : labels) {
    text += fmt::format("{}{}\n", label_comment, quote_label(label));
  }
  const auto [rows, columns] = layers.value_or(std::array{nodes, nodes});
  return text + fmt::format("{} {} {}\n", rows, columns, edges);
}

}  // namespace fermigraph
