#include "host/model/fitnesses.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "fermigraph/errors.hpp"
#include "host/files/fitness_table.hpp"
#include "host/files/node_table.hpp"
#include "host/model/layers.hpp"
#include "host/model/random_values.hpp"
#include "host/support/memory.hpp"

namespace fermigraph {
namespace {

Fitnesses from_file(const std::filesystem::path& path, std::optional<Node> nodes,
                    ModelData& model) {
  FitnessTable table = read_fitness_table(path);
  if (table.layers && model.name != fitness_model.name) {
    throw InputError(fmt::format(
        "{} has a column of layers, which only the fitness model takes; remove it", path.string()));
  }
  if (!nodes) {
    model.labels = std::move(table.labels);
    return {std::move(table.out), std::move(table.in), {}, {}, table.layers};
  }
  Fitnesses joined;
  for (const std::size_t row : join_by_label(*nodes, model.labels, table.labels, path)) {
    joined.out.push_back(table.out[row]);
    if (!table.in.empty()) joined.in.push_back(table.in[row]);
  }
  return joined;
}

std::vector<std::int32_t> load_levels(const std::vector<double>& saved) {
  std::vector<std::int32_t> levels;
  for (const double level : saved) {
    if (level != std::floor(level) || std::abs(level) > INT32_MAX) {
      throw InputError(fmt::format("a level is {}; levels are whole numbers", level));
    }
    levels.push_back(static_cast<std::int32_t>(level));
  }
  return levels;
}

}  // namespace

void check_magnitudes(const std::vector<double>& values, std::string_view what,
                      std::size_t per_node) {
  const auto bad =
      std::ranges::find_if_not(values, [](double x) { return std::abs(x) <= max_magnitude; });
  if (bad == values.end()) return;
  throw InputError(fmt::format("{} {} is {}; use numbers from {} to {}", what,
                               (bad - values.begin()) / per_node, *bad, -max_magnitude,
                               max_magnitude));
}

void Fitnesses::check(Node nodes, bool directed) const {
  check_layers(layers, nodes, directed);
  if (!levels_in.empty() && (levels.empty() || in.empty()))
    throw InputError("it has in-levels without levels or in-fitnesses");
  if (!in.empty() && !directed) {
    throw InputError(
        "there are both out- and in-fitnesses; add --directed, or give one for each node");
  }
  for (const std::size_t size : {out.size(), in.size(), levels.size(), levels_in.size()}) {
    if (size != 0 && (size != nodes || out.empty())) {
      throw InputError(
          fmt::format("there are {} nodes, but --fitness gives {}", nodes, out.empty() ? 0 : size));
    }
  }
  check_magnitudes(out, "the fitness of node");
  check_magnitudes(in, "the in-fitness of node");
}

void Fitnesses::save(NamedArrays& arrays) const {
  if (!out.empty()) arrays["fitness"] = out;
  if (!in.empty()) arrays["fitness_in"] = in;
  if (!levels.empty()) arrays["levels"].assign(levels.begin(), levels.end());
  if (!levels_in.empty()) arrays["levels_in"].assign(levels_in.begin(), levels_in.end());
  save_layers(layers, arrays);
}

Fitnesses Fitnesses::load(NamedArrays& arrays, Node nodes, bool directed) {
  Fitnesses values{std::move(arrays["fitness"]), std::move(arrays["fitness_in"]),
                   load_levels(arrays["levels"]), load_levels(arrays["levels_in"]),
                   load_layers(arrays)};
  values.check(nodes, directed);
  return values;
}

Fitnesses resolve_fitnesses(ModelOptions& options, std::optional<Node> nodes, ModelData& model) {
  Fitnesses values{std::move(options.fitness), std::move(options.fitness_in), {}};
  const bool file = !options.fitness_file.empty();
  if (values.out.empty() ? file && options.exponential_fitness
                         : file || options.exponential_fitness) {
    throw InputError("give fitnesses in one way only");
  }
  if (file) values = from_file(options.fitness_file, nodes, model);
  if (const LayerSizes layers = layers_of(options)) {
    if (values.layers && values.layers != layers)
      throw InputError("--layers does not match the layers in --fitness; leave it out");
    values.layers = layers;
    nodes = (*layers)[0] + (*layers)[1];
  }
  if (!nodes)
    nodes = checked_nodes(options.nodes || values.out.empty() ? options.nodes : values.out.size());
  if (options.exponential_fitness) {
    require_memory(*nodes * (options.directed ? 64.0 : 44.0),
                   fmt::format("planning {} fitnesses", *nodes), "lower --nodes");
    model.seed = options.seed;
    values.out = random_exponentials(*nodes, options.seed, Purpose::fitness, 0);
    if (options.directed)
      values.in = random_exponentials(*nodes, options.seed, Purpose::fitness, 1);
  }
  values.check(*nodes, options.directed);
  return values;
}

}  // namespace fermigraph
