#include "host/files/listing.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "fermigraph/errors.hpp"
#include "host/files/label_notes.hpp"
#include "host/files/limits.hpp"
#include "host/files/text.hpp"
#include "host/support/memory.hpp"
#include "host/support/sort.hpp"

namespace fermigraph {
namespace {

constexpr double no_weight = std::numeric_limits<double>::quiet_NaN();

/// What a node costs in a reader: its label, its coordinates and an entry in an index.
constexpr double bytes_per_node = 100;

}  // namespace

void Listing::declare_nodes(std::uint64_t count, const char* where) {
  if (count < 1 || count > max_nodes) {
    input_.fail(where, fmt::format("it has {} nodes; use 1 to {}", count, max_nodes));
  }
  try {
    require_memory(bytes_per_node * static_cast<double>(count), fmt::format("{} nodes", count),
                   "check that number");
  } catch (const InputError& error) {
    input_.fail(where, error.what());
  }
  nodes = static_cast<Node>(count);
}

Node Listing::node_from_one(std::string_view word, std::uint64_t count) const {
  const std::uint64_t number = parse_count(word).value_or(0);
  if (number < 1 || number > count) {
    input_.fail(word.data(),
                fmt::format("{} is not a node; they go from 1 to {}", excerpt(word), count));
  }
  return static_cast<Node>(number - 1);
}

void Listing::label_from_one() {
  const Node first = first_layer.value_or(nodes);
  labels.clear();
  labels.reserve(nodes);
  for (Node node = 0; node < nodes; ++node) {
    labels.push_back(std::to_string(1 + (node < first ? node : node - first)));
  }
}

void Listing::add(Edge edge, std::optional<double> weight, std::string_view text,
                  const char* where) {
  if (weight && std::isfinite(*weight)) {
    weights_.resize(edges.size(), no_weight);
    weights_.push_back(*weight);
  } else if (options_.weighted && !(text.empty() && default_weight)) {
    input_.fail(where, text.empty()
                           ? "this edge has no weight, and each needs one"
                           : fmt::format("the weight is {}; use a finite number, such as 1.25",
                                         excerpt(text)));
  } else if (!text.empty() && first_unreadable_weight_ == nullptr) {
    first_unreadable_weight_ = where;
  }
  edges.push_back(edge);
}

void Listing::direct_last(bool is_directed, const char* where) {
  if (!edges_state_direction_) directed = is_directed;
  edges_state_direction_ = true;
  if (directed != is_directed && first_mixed_ == nullptr) first_mixed_ = where;
  if (!is_directed) {
    undirected_.resize(edges.size());
    undirected_.back() = true;
  }
}

std::optional<Edge> Listing::find_unmirrored() const {
  std::vector<WideKey> above;
  std::vector<WideKey> below;
  for (std::size_t i = 0; i < edges.size(); ++i) {
    const auto [row, column] = edges[i];
    const double weight = i < weights_.size() && !std::isnan(weights_[i]) ? weights_[i] : 1;
    const auto [less, more] = std::minmax(row, column);
    // Adding 0 makes the two zeros one.
    const WideKey cell{ordinal_of(weight + 0.0), (std::uint64_t{less} << 32) | more};
    if (row != column) (row < column ? above : below).push_back(cell);
  }
  sort_keys(above);
  sort_keys(below);
  const auto order = [](WideKey cell) { return std::pair(cell.high, cell.low); };
  const auto [a, b] = std::ranges::mismatch(above, below, {}, order, order);
  if (a != above.end() && (b == below.end() || order(*a) < order(*b)))
    return Edge{static_cast<Node>(a->high >> 32), static_cast<Node>(a->high)};
  if (b != below.end()) return Edge{static_cast<Node>(b->high), static_cast<Node>(b->high >> 32)};
  return std::nullopt;
}

template <class Keep>
void Listing::filter(const Keep& keep) {
  std::size_t kept = 0;
  for (std::size_t i = 0; i < edges.size(); ++i) {
    if (!keep(i)) continue;
    edges[kept] = edges[i];
    if (!weights_.empty()) weights_[kept] = weights_[i];
    if (!undirected_.empty()) undirected_[kept] = undirected_[i];
    ++kept;
  }
  edges.resize(kept);
  if (!weights_.empty()) weights_.resize(kept);
  if (!undirected_.empty()) undirected_.resize(kept);
}

void Listing::add_mirror_image(std::size_t index) {
  const Edge edge = edges[index];
  if (edge.source == edge.target) return;
  edges.push_back({edge.target, edge.source});
  if (!weights_.empty()) weights_.push_back((kind == Kind::skew ? -1 : 1) * weights_[index]);
}

void Listing::settle_zeros() {
  const auto zeros = std::ranges::count(weights_, 0.0);
  if (zeros == 0) return;
  if (kind == Kind::list && !options_.drop_zero_weights) {
    notes.push_back(fmt::format(
        "pairs of weight 0 count as edges ({} listed); add --drop-zero-weights if they are none",
        zeros));
    return;
  }
  filter([&](std::size_t i) { return weights_[i] != 0; });
  notes.push_back(fmt::format("pairs of weight 0 are not edges ({} listed)", zeros));
}

void Listing::settle_weights() {
  if (default_weight && options_.weighted && weights_.empty() && !edges.empty())
    input_.fail("its edges have no weights, and each needs one");
  const auto is_missing = [](double weight) { return std::isnan(weight); };
  auto missing = std::ranges::count_if(weights_, is_missing);
  if (first_unreadable_weight_ != nullptr) {
    notes.push_back(fmt::format("no weights are kept, since that on line {} is not a finite number",
                                input_.line_of(first_unreadable_weight_)));
  } else if (missing != 0 && default_weight) {
    std::ranges::replace_if(weights_, is_missing, *default_weight);
    notes.push_back(fmt::format("edges that list no weight have the weight {} ({} of {})",
                                *default_weight, missing, edges.size()));
    missing = 0;
  } else if (missing != 0) {
    notes.push_back(fmt::format("no weights are kept, since they are missing for {} of {} edges",
                                missing, edges.size()));
  }
  const bool binary = kind == Kind::matrix && !options_.weighted &&
                      std::ranges::all_of(weights_, [](double weight) { return weight == 1; });
  if (missing != 0 || binary) weights_ = {};
}

/// Returns whether the network is directed, and leaves one record for each of its edges.
bool Listing::settle_direction() {
  if (first_mixed_ != nullptr && !options_.directed) {
    input_.fail(first_mixed_,
                "it mixes directed and undirected edges; add --undirected, or --directed to make "
                "two arcs of each undirected edge");
  }
  const bool square_matrix = kind == Kind::matrix && !first_layer;
  const bool symmetric =
      square_matrix && !options_.directed.value_or(directed.value_or(false)) && !find_unmirrored();
  if (square_matrix && !options_.directed && !directed) {
    directed = !symmetric;
    notes.emplace_back(symmetric
                           ? "read as undirected, since the matrix is symmetric"
                           : "read as directed from row to column, since the matrix is not "
                             "symmetric; add --undirected if it is one half of such a matrix");
  }
  if (symmetric) filter([&](std::size_t i) { return edges[i].source <= edges[i].target; });
  if (!options_.directed.value_or(directed.value_or(false))) return false;
  for (std::size_t i = 0, listed = edges.size(); i < listed; ++i) {
    if (kind == Kind::triangle || kind == Kind::skew ||
        (first_mixed_ != nullptr && undirected_[i])) {
      add_mirror_image(i);
    }
  }
  return true;
}

void Listing::settle_layers() {
  if (!first_layer) {
    if (!options_.bipartite) return;
    input_.fail("it does not say which layer each node is in; leave out --bipartite");
  }
  const Node first = *first_layer;
  if (first == 0 || first == nodes) input_.fail("one of its two layers has no node");
  for (const Edge edge : edges) {
    if ((edge.source < first) != (edge.target < first)) continue;
    input_.fail(fmt::format("it is not bipartite: {} and {} are linked, and in one layer",
                            excerpt(labels[edge.source]), excerpt(labels[edge.target])));
  }
  if (!find_repeated_label(labels)) return;
  for (Node node = 0; node < nodes; ++node) labels[node].insert(0, node < first ? "1:" : "2:");
  notes.emplace_back("some labels are in both layers, so all now start with 1: or 2:");
}

void Listing::settle_labels() {
  bool numbered = true;
  for (std::size_t node = 0; node < labels.size(); ++node) {
    const std::string& label = labels[node];
    if (label.empty() || label.size() > max_label_bytes ||
        find_invalid_utf8(label) != label.size()) {
      input_.fail(fmt::format("the label of node {} is not UTF-8 text of 1 to {} bytes", node + 1,
                              max_label_bytes));
    }
    numbered = numbered && label == std::to_string(node);
  }
  if (numbered) labels = {};
  if (const auto note = note_similar_labels(labels)) notes.push_back(*note);
}

void Listing::add_notes(Network& network, bool direction_known) {
  if (!direction_known) {
    const std::uint64_t both = network.pairs_listed_both_ways;
    network.direction_unclear = both != 0 && both != network.edges.size();
    notes.push_back(network.direction_unclear
                        ? fmt::format("read as undirected, but {} of {} pairs are listed both "
                                      "ways; add --directed if that means something",
                                      both, network.edges.size())
                        : "read as undirected, since the file does not say");
  }
  if (!network.weights.empty() && network.repeats_merged != 0) {
    notes.emplace_back(network.pairs_listed_both_ways == 0
                           ? "the weights of repeated edges were summed"
                           : "the weights of repeated edges were summed, over both directions");
  }
  const auto negative = std::ranges::count_if(network.weights, [](double w) { return w < 0; });
  if (negative != 0) {
    notes.push_back(fmt::format("pairs of negative weight count as edges ({} of {})", negative,
                                network.edges.size()));
  }
  network.notes = std::move(notes);
}

Network Listing::finish() {
  if (!weights_.empty()) weights_.resize(edges.size(), no_weight);
  if (!undirected_.empty()) undirected_.resize(edges.size());
  settle_zeros();
  settle_weights();
  settle_layers();
  settle_labels();
  const bool is_directed = settle_direction();
  Network network;
  try {
    network = weights_.empty() ? make_network(nodes, std::move(edges), is_directed)
                               : make_weighted_network(nodes, std::move(edges), std::move(weights_),
                                                       is_directed);
  } catch (const InputError& error) {
    input_.fail(error.what());
  }
  if (first_layer) network.layer_sizes = {*first_layer, nodes - *first_layer};
  network.nodes_from_edges = nodes_from_edges;
  network.labels = std::move(labels);
  network.coordinates = std::move(coordinates);
  add_notes(network, options_.directed || directed || first_layer);
  return network;
}

}  // namespace fermigraph
