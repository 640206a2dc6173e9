// A network as its file lists it. Each format's reader fills one, and `finish` applies the rules
// that they all share: direction, weights, loops and repeats.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "fermigraph/network.hpp"
#include "host/files/input.hpp"

namespace fermigraph {

class Listing {
 public:
  Listing(const InputText& input, const ReadOptions& options) : input_(input), options_(options) {}

  /// Throws unless so many nodes can be held. `where` is the place that gives their number.
  void declare_nodes(std::uint64_t count, const char* where);
  /// The node that `word` names in a format that numbers `count` nodes from 1.
  [[nodiscard]] Node node_from_one(std::string_view word, std::uint64_t count) const;
  /// Labels the declared nodes from 1, and each layer anew.
  void label_from_one();

  /// `weight` is what `text` was read as. If the edge has none, `text` is empty.
  void add(Edge edge, std::optional<double> weight, std::string_view text, const char* where);
  void add(Edge edge, const char* where) { add(edge, std::nullopt, {}, where); }
  /// In formats that give each edge its own direction, states that of the last one added.
  void direct_last(bool is_directed, const char* where);

  Network finish();

  Node nodes = 0;
  std::vector<Edge> edges;  ///< Those without a weight may be appended here, unless one is needed.
  std::vector<std::string> labels;  ///< Distinct within a layer.
  std::optional<bool> directed;     ///< As the file declares.
  std::optional<Node> first_layer;  ///< Its size, in a bipartite network.
  bool nodes_from_edges = false;
  std::optional<double> default_weight;  ///< Of an edge that has none, if others have.
  Coordinates coordinates;
  std::vector<std::string> notes;

  enum class Kind : std::uint8_t {
    list,      ///< Each record is an edge.
    matrix,    ///< Each is a cell: 0 is no edge, and in a symmetric matrix two cells are one edge.
    triangle,  ///< Each is a cell of a symmetric matrix that stands for its mirror image too.
    skew       ///< The same, but the mirror image has the opposite sign.
  };
  Kind kind = Kind::list;

  /// Whether each record has a mirror image of the same weight. If not, returns one without.
  [[nodiscard]] std::optional<Edge> find_unmirrored() const;

 private:
  template <class Keep>
  void filter(const Keep& keep);
  void add_mirror_image(std::size_t index);
  void settle_zeros();
  void settle_weights();
  bool settle_direction();
  void settle_layers();
  void settle_labels();
  void add_notes(Network& network, bool direction_known);

  const InputText& input_;
  const ReadOptions& options_;
  std::vector<double> weights_;  ///< Up to the last edge that has one; NaN for those without.
  const char* first_unreadable_weight_ = nullptr;
  std::vector<bool> undirected_;  ///< Up to the last edge that says it is.
  const char* first_mixed_ = nullptr;
  bool edges_state_direction_ = false;
};

}  // namespace fermigraph
