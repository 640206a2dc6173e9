#include <fmt/core.h>

#include "host/report/layout.hpp"

namespace fermigraph {

std::string layers_text(const Json& json) {
  if (!json.contains("layer_sizes")) return "";
  return fmt::format(" in layers of {} and {}", format_count(json["layer_sizes"].at(0)),
                     format_count(json["layer_sizes"].at(1)));
}

std::string describe_network(const Network& network, Json& json) {
  json["nodes"] = network.nodes;
  json["edges"] = network.edges.size();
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
