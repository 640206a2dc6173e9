// Pajek's networks: *Vertices, then any number of *Arcs, *Edges, *Arcslist, *Edgeslist and *Matrix.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "host/files/formats.hpp"
#include "host/files/label_notes.hpp"
#include "host/files/row_scanner.hpp"
#include "host/files/text.hpp"

namespace fermigraph {
namespace {

using Fields = std::span<const std::string_view>;

class PajekReader {
 public:
  PajekReader(const InputText& input, Listing& listing) : input_(input), listing_(listing) {}

  void read() {
    listing_.default_weight = 1;
    RowScanner scanner(input_.view(), ' ');
    while (scanner.next(row_)) {
      if (row_.marked()) continue;
      check_row(input_, row_);
      if (row_.text.starts_with('*')) {
        begin_section();
      } else {
        read_row();
      }
    }
    end_matrix();
    if (listing_.nodes == 0) input_.fail("it has no line *Vertices");
    if (!listing_.directed) listing_.directed = directed_;
    if (matrices_ == 1 && !has_listed_edges_) listing_.kind = Listing::Kind::matrix;
    if (relations_ > 1) listing_.notes.emplace_back("its relations are read as one network");
    if (const auto repeated = find_repeated_label(listing_.labels)) {
      listing_.notes.push_back(fmt::format("nodes go by their numbers, since two have the label {}",
                                           excerpt(listing_.labels[*repeated])));
      number_nodes();
    }
  }

 private:
  enum class Section : std::uint8_t { none, vertices, pairs, lists, matrix, other };

  [[noreturn]] void fail(std::string_view message) const { input_.fail(row_.text.data(), message); }

  void number_nodes() {
    listing_.labels.resize(listing_.nodes);
    for (Node node = 0; node < listing_.nodes; ++node) {
      listing_.labels[node] = std::to_string(node + 1);
    }
  }

  void begin_section() {
    end_matrix();
    const std::string name = lower_case(row_.fields[0]);
    constexpr std::array others{"*partition", "*vector", "*permutation", "*cluster", "*hierarchy"};
    if (name == "*network" || name == "*vertices") {
      // In a project file, a partition or a vector has a *Vertices of its own.
      if (name == "*vertices" && section_ == Section::other) return;
      if (listing_.nodes != 0) fail("a second network starts here; keep one in the file");
      section_ = Section::none;
      if (name == "*vertices") begin_vertices();
    } else if (std::ranges::contains(others, name)) {
      section_ = Section::other;
    } else {
      begin_edges(name);
    }
  }

  void begin_vertices() {
    const auto count = row_.fields.size() > 1 ? parse_count(row_.fields[1]) : std::nullopt;
    if (!count) fail("*Vertices needs the number of nodes");
    listing_.declare_nodes(*count, row_.text.data());
    if (row_.fields.size() > 2) listing_.first_layer = node(row_.fields[2]) + 1;
    number_nodes();
    described_.resize(listing_.nodes);
    section_ = Section::vertices;
  }

  void begin_edges(const std::string& name) {
    if (name == "*arcs" || name == "*edges") {
      section_ = Section::pairs;
    } else if (name == "*arcslist" || name == "*edgeslist") {
      section_ = Section::lists;
    } else if (name == "*matrix") {
      section_ = Section::matrix;
      cells_ = 0;
      ++matrices_;
    } else {
      fail(
          fmt::format("the section {} is unknown; use *Arcs, *Edges, *Arcslist, *Edgeslist or "
                      "*Matrix",
                      excerpt(row_.fields[0])));
    }
    if (listing_.nodes == 0) fail("*Vertices must come before the edges");
    directed_ = name.starts_with("*arcs") || (name == "*matrix" && !listing_.first_layer);
    if (row_.fields.size() > 1 && row_.fields[1].starts_with(':')) ++relations_;
  }

  [[nodiscard]] Node node(std::string_view word) const {
    // A field with a doubled quote is a copy, and has no line of its own.
    if (word.contains('"')) fail("a node's number must be plain digits");
    return listing_.node_from_one(word, listing_.nodes);
  }

  void add(Edge edge, std::string_view weight) {
    listing_.add(edge, parse_number(weight), weight, row_.text.data());
    listing_.direct_last(directed_, row_.text.data());
    if (section_ != Section::matrix) has_listed_edges_ = true;
  }

  void read_row() {
    Fields fields = row_.fields;
    if (section_ == Section::none) fail("*Vertices must come first");
    if (section_ == Section::vertices) read_vertex(fields);
    if (section_ == Section::matrix) read_cells(fields);
    if (section_ != Section::pairs && section_ != Section::lists) return;
    if (fields[0].ends_with(':') && fields.size() > 1) {
      fields = fields.subspan(1);
      relations_ = 2;
    }
    const Node source = node(fields[0]);
    if (section_ == Section::lists) {
      for (const std::string_view word : fields.subspan(1)) add({source, node(word)}, "");
      return;
    }
    if (fields.size() < 2) fail("an edge needs two nodes");
    // Instructions for drawing, such as "c Red", may stand in the weight's place.
    const bool weighted =
        fields.size() > 2 && (fields[2].find_first_of("0123456789+-.") == 0 ||
                              parse_number(fields[2]) || marks_missing(fields[2]));
    add({source, node(fields[1])}, weighted ? fields[2] : "");
  }

  void read_vertex(Fields fields) {
    const Node vertex = node(fields[0]);
    if (described_[vertex]) fail(fmt::format("node {} is listed a second time", vertex + 1));
    described_[vertex] = true;
    if (fields.size() > 1 && !fields[1].empty()) listing_.labels[vertex] = fields[1];
    std::vector<double> place;
    for (std::size_t i = 2; i < std::min<std::size_t>(fields.size(), 5); ++i) {
      const std::optional<double> value = parse_number(fields[i]);
      if (!value || !std::isfinite(*value)) break;
      place.push_back(*value);
    }
    Coordinates& coordinates = listing_.coordinates;
    if (coordinates.dimensions == 0 && place.size() > 1) {
      coordinates.dimensions = place.size();
      coordinates.values.assign(place.size() * listing_.nodes, NAN);
    }
    if (place.size() < coordinates.dimensions) return;
    std::copy_n(place.begin(), coordinates.dimensions,
                coordinates.values.data() + coordinates.dimensions * vertex);
  }

  /// That of a two-mode network has the first mode down and the second across.
  [[nodiscard]] std::uint64_t matrix_columns() const {
    return listing_.nodes - listing_.first_layer.value_or(0);
  }
  [[nodiscard]] std::uint64_t matrix_cells() const {
    return listing_.first_layer.value_or(listing_.nodes) * matrix_columns();
  }

  void read_cells(Fields fields) {
    for (const std::string_view text : fields) {
      const std::optional<double> value = parse_number(text);
      if (!value) fail(fmt::format("the matrix has {}; use numbers", excerpt(text)));
      if (cells_ == matrix_cells()) fail("the matrix has more values than pairs of nodes");
      const auto row = static_cast<Node>(cells_ / matrix_columns());
      const auto column = static_cast<Node>(cells_++ % matrix_columns());
      if (*value != 0) add({row, column + listing_.first_layer.value_or(0)}, text);
    }
  }

  void end_matrix() const {
    if (section_ != Section::matrix || cells_ == matrix_cells()) return;
    fail(fmt::format("the matrix ends after {} of its {} values", cells_, matrix_cells()));
  }

  const InputText& input_;
  Listing& listing_;
  Row row_;
  Section section_ = Section::none;
  bool directed_ = false;  ///< The current section.
  bool has_listed_edges_ = false;
  std::size_t matrices_ = 0;
  std::size_t relations_ = 0;
  std::uint64_t cells_ = 0;
  std::vector<bool> described_;
};

}  // namespace

void read_pajek(const InputText& input, const ReadOptions& /*options*/, Listing& listing) {
  PajekReader(input, listing).read();
}

}  // namespace fermigraph
