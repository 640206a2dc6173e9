#include "host/fit/space.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "fermigraph/errors.hpp"
#include "host/files/node_table.hpp"
#include "host/model/given_options.hpp"
#include "host/model/tree.hpp"

namespace fermigraph {
namespace {

/// What the options or the network's file say of its nodes.
struct Places {
  std::vector<Node> unplaced;
  std::string source;
  ModelOptions options;  ///< For points, with an array of positions.
  std::optional<Tree> tree;
};

bool has_nan(std::span<const double> values) {
  return std::ranges::any_of(values, [](double x) { return std::isnan(x); });
}

std::size_t dimensions_of(const ModelOptions& options) {
  return options.dimensions.value_or(options.metric == "sphere" ? 2 : 0);
}

void place_in_tree(const Network& network, const NodeRows& wanted, Places& places) {
  const ModelOptions& options = places.options;
  check_applicable(tree_model, options);
  std::vector<std::string> labels;
  const Tree whole = given_tree(options, labels, wanted.filter());
  const bool array = !options.blocks.empty();
  if (array && options.blocks.size() != network.nodes) {
    throw InputError(
        fmt::format("there are {} nodes but {} blocks", network.nodes, options.blocks.size()));
  }
  places.source = (options.tree_file.empty() ? options.blocks_file : options.tree_file).string();
  if (array) {
    places.tree = whole;
    return;
  }
  for (std::size_t leaf = labels.size(); leaf <= whole.gaps.size(); ++leaf)
    labels.push_back(std::to_string(leaf));
  const std::vector<std::size_t> leaves = wanted.rows_in(labels, places.unplaced);
  places.tree = places.unplaced.empty() ? subtree(whole, leaves) : Tree();
}

/// Leaves an array of positions in the options.
void take_positions(const Network& network, const NodeRows& wanted, Places& places) {
  ModelOptions& options = places.options;
  Coordinates found = network.coordinates;
  places.source = "the network's file";
  if (!options.positions_file.empty()) {
    const PositionTable table = read_position_table(options.positions_file, options.label_column,
                                                    options.position_columns, wanted.filter());
    found = {table.dimensions, table.geographic, {}};
    std::vector<Node> absent;
    for (const std::size_t row : wanted.rows_in(table.labels, absent)) {
      for (std::size_t axis = 0; axis < table.dimensions; ++axis)
        found.values.push_back(row == no_row ? NAN
                                             : table.positions[row * table.dimensions + axis]);
    }
    places.source = std::exchange(options.positions_file, {}).string();
  } else if (!options.position_columns.empty() || !options.label_column.empty()) {
    throw InputError("--position-columns and --label-column describe --positions; add that");
  } else if (found.dimensions == 0) {
    throw InputError(
        "the network's file does not place its nodes; give --positions, --tree or --blocks");
  }
  options.positions = std::move(found.values);
  options.dimensions = found.dimensions;
  if (options.metric.empty() && found.geographic) options.metric = "sphere";
}

void place_in_points(const Network& network, const NodeRows& wanted, Places& places) {
  ModelOptions& options = places.options;
  places.source = "the positions";
  if (options.positions.empty()) take_positions(network, wanted, places);
  const std::size_t dimensions = dimensions_of(options);
  if (options.positions.size() != network.nodes * dimensions) {
    throw InputError(fmt::format("there are {} nodes in {} dimensions, but {} coordinates",
                                 network.nodes, dimensions, options.positions.size()));
  }
  for (Node node = 0; node < network.nodes; ++node) {
    if (has_nan(std::span(options.positions).subspan(node * dimensions, dimensions)))
      places.unplaced.push_back(node);
  }
}

Places find_places(const Network& network, const ModelOptions& options) {
  const std::array given{!options.tree_file.empty(), !options.blocks_file.empty(),
                         !options.blocks.empty(), !options.positions_file.empty(),
                         !options.positions.empty()};
  if (std::ranges::count(given, true) > 1)
    throw InputError("give only one of --positions, --tree and --blocks");
  Places places{.options = options};
  const NodeRows wanted(network.nodes, network.labels);
  if (given[0] || given[1] || given[2]) {
    place_in_tree(network, wanted, places);
  } else {
    place_in_points(network, wanted, places);
  }
  return places;
}

std::string describe_unplaced(const Network& network, const Places& places) {
  std::string text =
      fmt::format("{} of the {} nodes {} no position in {}, among them {}", places.unplaced.size(),
                  network.nodes, places.unplaced.size() == 1 ? "has" : "have", places.source,
                  name_some(places.unplaced, network.labels));
  if (places.unplaced.size() < network.nodes) return text;
  throw InputError(text + "; check that the labels are the same in both");
}

/// Keeps the items, of `width` values each, for which `kept(item)` holds.
template <class T, class Kept>
void keep_items(std::vector<T>& values, std::size_t width, const Kept& kept) {
  std::vector<T> rest;
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (kept(i / width)) rest.push_back(values[i]);
  }
  values = std::move(rest);
}

void remove_nodes(Network& network, std::span<const Node> removed) {
  std::vector<bool> stays(network.nodes, true);
  for (const Node node : removed) stays[node] = false;
  std::vector<Node> before(std::size_t{network.nodes} + 1);
  for (Node node = 0; node < network.nodes; ++node)
    before[node + 1] = before[node] + (stays[node] ? 1 : 0);
  for (std::size_t node = network.labels.size(); node < network.nodes; ++node)
    network.labels.push_back(std::to_string(node));
  const auto node_stays = [&](std::size_t node) { return stays[node]; };
  const auto edge_stays = [&](std::size_t i) {
    return stays[network.edges[i].source] && stays[network.edges[i].target];
  };
  keep_items(network.labels, 1, node_stays);
  keep_items(network.coordinates.values, network.coordinates.dimensions, node_stays);
  keep_items(network.weights, 1, edge_stays);
  keep_items(network.edges, 1, edge_stays);
  for (Edge& edge : network.edges) edge = {before[edge.source], before[edge.target]};
  network.nodes = before.back();
  if (!network.layer_sizes) return;
  const Node first = before.at((*network.layer_sizes)[0]);
  if (first == 0 || first == network.nodes)
    throw InputError("no node of one layer has a position; give positions for both layers");
  network.layer_sizes = {first, network.nodes - first};
}

}  // namespace

void refuse_idle_space(const FitOptions& options, bool has_distances) {
  const std::vector<std::string_view> given = given_options(options.space);
  if (has_distances || options.drop_unplaced || given.empty()) return;
  throw InputError(
      fmt::format("{} has no bearing on a null without distances; add --null distance or --null "
                  "fitness+distance",
                  given.front()));
}

std::optional<Network> drop_unplaced(const Network& network, FitOptions& options) {
  if (!std::exchange(options.drop_unplaced, false)) return std::nullopt;
  const Places places = find_places(network, options.space);
  if (places.unplaced.empty()) return std::nullopt;
  const std::string nodes = describe_unplaced(network, places);
  Network part = network;
  remove_nodes(part, places.unplaced);
  part.notes.push_back(fmt::format("{}; they are left out, with {} of the {} edges", nodes,
                                   network.edges.size() - part.edges.size(), network.edges.size()));
  keep_items(options.space.positions, dimensions_of(options.space),
             [&](std::size_t node) { return !std::ranges::binary_search(places.unplaced, node); });
  return part;
}

Space::Space(const Network& network, const ModelOptions& options) : network_(network) {
  Places places = find_places(network, options);
  if (!places.unplaced.empty()) {
    throw InputError(describe_unplaced(network, places) +
                     "; add --drop-unplaced to leave them out");
  }
  if (options.exponential_fitness || !options.fitness.empty() || !options.fitness_file.empty())
    throw InputError("a fit takes no --fitness; the null fitness+distance fits its own");
  kind_ = places.tree ? &tree_model : &points_model;
  ModelData model;
  if (places.tree) {
    model.energies =
        tree_energies(std::move(*places.tree), options.normalize, Costing::of(options), {}, false);
  } else {
    check_applicable(points_model, places.options);
    points_model.make(places.options, model);
  }
  arrays_ = model.energies->arrays();
}

std::shared_ptr<const DistanceEnergies> Space::energies(Fitnesses fitnesses) const {
  NamedArrays arrays = arrays_;
  fitnesses.layers = network_.layer_sizes;
  fitnesses.save(arrays);
  return std::dynamic_pointer_cast<const DistanceEnergies>(
      kind_->load(network_.nodes, network_.directed, std::move(arrays)));
}

}  // namespace fermigraph
