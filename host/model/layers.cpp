#include "host/model/layers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "fermigraph/errors.hpp"

namespace fermigraph {
namespace {

LayerSizes checked_sizes(const std::vector<double>& sizes) {
  if (sizes.empty()) return std::nullopt;
  const auto whole = [](double size) { return size >= 1 && size == std::floor(size); };
  if (sizes.size() != 2 || !std::ranges::all_of(sizes, whole) || sizes[0] + sizes[1] > max_nodes) {
    throw InputError(fmt::format(
        "--layers is {}; use two sizes of 1 or more, as in 1000x500, with at most {} nodes in all",
        fmt::join(sizes, "x"), max_nodes));
  }
  return {{static_cast<Node>(sizes[0]), static_cast<Node>(sizes[1])}};
}

}  // namespace

LayerSizes layers_of(const ModelOptions& options) {
  const LayerSizes layers = checked_sizes({options.layers.begin(), options.layers.end()});
  if (layers)
    check_layers(layers, options.nodes.value_or((*layers)[0] + (*layers)[1]), options.directed);
  return layers;
}

void check_layers(const LayerSizes& layers, std::uint64_t nodes, bool directed) {
  if (!layers) return;
  if (directed) throw InputError("a bipartite model is undirected; leave out --directed");
  const auto [first, second] = *layers;
  if (first == 0 || second == 0 || std::uint64_t{first} + second != nodes) {
    throw InputError(fmt::format(
        "layers of {} and {} do not divide the {} nodes; each node is in one, and neither is empty",
        first, second, nodes));
  }
}

void save_layers(const LayerSizes& layers, NamedArrays& arrays) {
  if (layers) arrays["layer_sizes"].assign(layers->begin(), layers->end());
}

LayerSizes load_layers(const NamedArrays& arrays) {
  const auto sizes = arrays.find("layer_sizes");
  return sizes == arrays.end() ? std::nullopt : checked_sizes(sizes->second);
}

}  // namespace fermigraph
