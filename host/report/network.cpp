#include <fmt/core.h>

#include "host/report/layout.hpp"

namespace fermigraph {

std::string describe_layers(const std::array<Node, 2>& layers, Json& json) {
  json["layer_sizes"] = layers;
  return fmt::format(" in layers of {} and {}", format_count(layers[0]), format_count(layers[1]));
}

std::string describe_network(const Network& network, const RunRecord& run, Json& json) {
  json["nodes"] = network.nodes;
  json["directed"] = network.directed;
  json["self_loops_dropped"] = network.self_loops_dropped;
  json["repeats_merged"] = network.repeats_merged;
  std::string nodes = plural(network.nodes, "node");
  json["weighted"] = !network.weights.empty();
  json["bipartite"] = network.layer_sizes.has_value();
  if (network.layer_sizes) nodes += describe_layers(*network.layer_sizes, json);
  return fmt::format(
      "{}{}{}, {}, {}; {} dropped, {} merged\n", run.input, run.input.empty() ? "" : ": ", nodes,
      plural(network.edges.size(), "edge"), direction_name(network.directed),
      plural(network.self_loops_dropped, "self-loop"), plural(network.repeats_merged, "repeat"));
}

}  // namespace fermigraph
