// A weighted network as an ensemble of binary ones, section 8 of the paper.
//
// The energies eps = -Tw ln(w/wmin) are fixed once, with Tw = 1/mean(ln(w/wmin)). At T = Tw they
// give the paper's map (49), and at T = 0 they keep the weights above a threshold.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "fermigraph/errors.hpp"
#include "host/model/listed_pairs.hpp"
#include "host/network/check.hpp"
#include "host/network/nodes.hpp"

namespace fermigraph {
namespace {

/// Leaves out the pairs of weight 0, which never link.
Network positive_weights(const ModelOptions& options) {
  if (options.network_file.empty() && !options.network)
    throw InputError("give the weighted network with --network FILE");
  ReadOptions read = options.read;
  read.weighted = true;
  if (options.directed) read.directed = true;
  Network network = options.network ? *options.network : read_network(options.network_file, read);
  check_network(network);
  const std::string input = options.network ? "the network" : options.network_file.string();
  if (network.direction_unclear) {
    throw InputError(
        "the network lists some pairs both ways and others not; add --directed or --undirected");
  }
  if (network.layer_sizes)
    throw InputError("the weights model takes networks with one kind of node");
  std::size_t kept = 0;
  for (std::size_t i = 0; i < network.weights.size(); ++i) {
    const double weight = network.weights[i];
    if (weight == 0) continue;
    if (weight < 1e-150 || weight > 1e150) {
      const auto name = [&](Node node) { return label_of(network.labels, node); };
      throw InputError(fmt::format("{}: the weight of {} and {} is {}; use 0, or 1e-150 to 1e150",
                                   input, name(network.edges[i].source),
                                   name(network.edges[i].target), weight));
    }
    network.edges[kept] = network.edges[i];
    network.weights[kept++] = weight;
  }
  if (kept == 0) throw InputError(input + ": no weight is above 0");
  network.edges.resize(kept);
  network.weights.resize(kept);
  return network;
}

/// Equation (50), p = w/wmax, as the energies that give it at mu = 0 and T = 1.
NamedArrays map_linearly(std::vector<double>& weights, const ModelOptions& options,
                         ModelData& model) {
  if (options.temperature || options.relative_temperature || options.mu || options.mean_degree ||
      options.threshold) {
    throw InputError(
        "--map linear fixes p = w/wmax; leave out the temperature, mu and the mean degree");
  }
  const double most = std::ranges::max(weights);
  for (double& w : weights) w = w == most ? -800 : -logit(w / most);
  model.fixed_law = true;
  return {{"max_weight", {most}}};
}

NamedArrays map_by_fermi(std::vector<double>& weights, ModelOptions& options) {
  const double least = std::ranges::min(weights);
  double sum = 0;
  for (const double w : weights) sum += portable::log(w / least);
  // Equal weights have no scale of their own, and any Tw gives the same p at the same T/Tw.
  const double own = sum == 0 ? 1 : static_cast<double>(weights.size()) / sum;
  const auto energy_of = [&](double w) { return -own * portable::log(w / least); };
  for (double& w : weights) w = energy_of(w);
  if (options.temperature && options.relative_temperature) {
    throw InputError("give only one of --temperature and --relative-temperature");
  }
  if (!options.temperature) options.temperature = own * options.relative_temperature.value_or(1);
  if (options.threshold.has_value() == (options.mu || options.mean_degree)) {
    throw InputError("give exactly one of --threshold, --mean-degree and --mu");
  }
  if (const auto threshold = options.threshold) {
    if (std::isnan(*threshold) || *threshold < 1e-150 || *threshold > 1e150) {
      throw InputError(fmt::format("--threshold is {}; use a weight above 0", *threshold));
    }
    options.mu = energy_of(*threshold);
  }
  return {{"min_weight", {least}}, {"weight_temperature", {own}}};
}

void make(ModelOptions& options, ModelData& model) {
  if (!options.map.empty() && options.map != "fermi" && options.map != "linear") {
    throw InputError(fmt::format("--map is '{}'; use fermi or linear", options.map));
  }
  Network network = positive_weights(options);
  NamedArrays extra = options.map == "linear" ? map_linearly(network.weights, options, model)
                                              : map_by_fermi(network.weights, options);
  model.labels = std::move(network.labels);
  model.energies = listed_energies(network.nodes, network.directed, std::move(network.edges),
                                   std::move(network.weights), std::move(extra));
}

}  // namespace

const ModelKind weights_model{"weights", "--network --map --threshold --relative-temperature", make,
                              load_listed_energies};

}  // namespace fermigraph
