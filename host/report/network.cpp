#include <fmt/core.h>

#include "host/report/layout.hpp"
#include "host/support/hash.hpp"

namespace fermigraph {
namespace {

/// The same whatever file it came from.
std::string hash_of(const Network& network) {
  Hash hash;
  hash.add(std::array{network.nodes, network.directed ? 1U : 0U,
                      network.layer_sizes ? (*network.layer_sizes)[0] : 0U});
  for (const std::string& label : network.labels) hash.add(label);
  return hash.add(network.edges).hex();
}

}  // namespace

std::string layers_text(const Json& json) {
  if (!json.contains("layer_sizes")) return "";
  return fmt::format(" in layers of {} and {}", format_count(json["layer_sizes"].at(0)),
                     format_count(json["layer_sizes"].at(1)));
}

std::string describe_network(const Network& network, Json& json) {
  json["nodes"] = network.nodes;
  json["edges"] = network.edges.size();
  json["input_hash"] = hash_of(network);
  json["directed"] = network.directed;
  json["self_loops_dropped"] = network.self_loops_dropped;
  json["repeats_merged"] = network.repeats_merged;
  json["weighted"] = !network.weights.empty();
  json["bipartite"] = network.layer_sizes.has_value();
  if (network.layer_sizes) json["layer_sizes"] = *network.layer_sizes;
  return network_text(json);
}

std::string network_text(const Json& json) {
  std::string text = json.contains("input") ? json["input"].get<std::string>() + ": " : "";
  text += plural(json.at("nodes"), "node") + layers_text(json);
  return fmt::format("{}, {}, {}; {} dropped, {} merged\n", text, plural(json.at("edges"), "edge"),
                     direction_name(json.at("directed")),
                     plural(json.at("self_loops_dropped"), "self-loop"),
                     plural(json.at("repeats_merged"), "repeat"));
}

}  // namespace fermigraph
