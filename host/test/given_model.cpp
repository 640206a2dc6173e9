#include "host/test/given_model.hpp"

#include <fmt/format.h>
#include <tsl/robin_map.h>

#include <numeric>

#include "fermigraph/errors.hpp"
#include "host/files/text.hpp"
#include "host/model/model_data.hpp"
#include "host/network/nodes.hpp"

namespace fermigraph {
namespace {

/// Formats such as Matrix Market number their nodes from 1, where a model numbers them from 0.
bool numbered_from_one(const Model& model, const Network& network) {
  if (!model.labels().empty() || network.nodes != model.nodes() || network.nodes_from_edges)
    return false;
  for (Node node = 0; node < network.nodes; ++node) {
    if (label_of(network.labels, node) != std::to_string(node + 1)) return false;
  }
  return true;
}

std::vector<Node> numbers_in(const Model& model, const Network& network) {
  std::vector<Node> numbers(network.nodes);
  if ((network.labels == model.labels() && network.nodes <= model.nodes()) ||
      numbered_from_one(model, network)) {
    std::ranges::iota(numbers, 0);
    return numbers;
  }
  tsl::robin_map<std::string, Node> number_of(2 * std::size_t{model.nodes()});
  for (Node node = 0; node < model.nodes(); ++node)
    number_of[label_of(model.labels(), node)] = node;
  std::vector<std::string> examples;
  Node strangers = 0;
  for (Node node = 0; node < network.nodes; ++node) {
    const std::string label = label_of(network.labels, node);
    if (const auto found = number_of.find(label); found != number_of.end()) {
      numbers[node] = found->second;
    } else if (++strangers <= 5) {
      examples.push_back(excerpt(label));
    }
  }
  if (strangers != 0) {
    throw InputError(fmt::format(
        "the model lacks {} of the network's {} nodes, among them {}; nodes are joined by label",
        strangers, network.nodes, fmt::join(examples, ", ")));
  }
  return numbers;
}

}  // namespace

Network on_nodes_of(const Model& model, const Network& network) {
  if (network.directed != model.directed()) {
    throw InputError(
        fmt::format("the model is {0}, and the network was not read as such; add --{0}",
                    model.directed() ? "directed" : "undirected"));
  }
  if (network.layer_sizes && !model.layer_sizes()) {
    throw InputError("the network is bipartite, and the model links nodes within a layer");
  }
  const std::vector<Node> numbers = numbers_in(model, network);
  Network moved = network;
  for (Edge& edge : moved.edges) edge = {numbers[edge.source], numbers[edge.target]};
  moved.edges = make_network(model.nodes(), std::move(moved.edges), model.directed()).edges;
  moved.nodes = model.nodes();
  moved.labels = model.labels();
  moved.layer_sizes = model.layer_sizes();
  moved.weights = {};
  moved.coordinates = {};
  if (moved.nodes > network.nodes) {
    moved.notes.push_back(
        fmt::format("{} of the model's nodes are not in the network, and count as isolated",
                    moved.nodes - network.nodes));
  }
  for (const Edge edge : moved.edges) {
    if (!moved.layer_sizes) break;
    const Node first = (*moved.layer_sizes)[0];
    if (edge.source < first && edge.target >= first) continue;
    throw InputError(fmt::format("{} and {} are linked, but in one layer of the model",
                                 excerpt(label_of(moved.labels, edge.source)),
                                 excerpt(label_of(moved.labels, edge.target))));
  }
  return moved;
}

bool was_fitted_to(const Model& model, const Network& network) {
  const std::optional<FitRecord>& fit = model.data().fit;
  if (!fit) return false;
  const std::vector<std::uint32_t> degrees = degrees_of(network);
  if (fit->degrees.size() != degrees.size()) return true;
  double squared_gaps = 0;
  double variance = 0;
  for (std::size_t i = 0; i < degrees.size(); ++i) {
    const double fitted = fit->degrees[i];
    squared_gaps += (fitted - degrees[i]) * (fitted - degrees[i]);
    // No fresh sample's degrees vary more than these binomial ones.
    variance += fitted * (1 - fitted / network.nodes);
  }
  return squared_gaps <= variance / 4;
}

}  // namespace fermigraph
