// Networks that a caller holds in memory, under the same rules as those in files.
#include <fmt/core.h>

#include <cmath>

#include "fermigraph/network.hpp"
#include "host/files/listing.hpp"
#include "host/network/check.hpp"

namespace fermigraph {

Network make_network(ListedEdges listed, const ReadOptions& options) {
  const InputText input("the network", "");
  Listing listing(input, options);
  listing.declare_nodes(listed.nodes, nullptr);
  for (const Edge edge : listed.edges) check_ends(edge, listing.nodes);
  check_labels(listed.labels, listing.nodes);
  listing.labels = std::move(listed.labels);
  listing.directed = listed.directed;
  listing.kind = listed.matrix ? Listing::Kind::matrix : Listing::Kind::list;
  if (listed.first_layer) {
    if (*listed.first_layer > listing.nodes) input.fail("its first layer has more nodes than it");
    listing.first_layer = listed.first_layer;
    // Errors name the nodes.
    for (auto node = static_cast<Node>(listing.labels.size()); node < listing.nodes; ++node) {
      listing.labels.push_back(std::to_string(node));
    }
  }
  if (listed.weights.empty()) {
    if (options.weighted) input.fail("it has no weights");
    listing.edges = std::move(listed.edges);
    return listing.finish();
  }
  if (listed.weights.size() != listed.edges.size()) {
    input.fail(
        fmt::format("it has {} edges but {} weights", listed.edges.size(), listed.weights.size()));
  }
  for (std::size_t i = 0; i < listed.edges.size(); ++i) {
    const double weight = listed.weights[i];
    if (std::isinf(weight) || (std::isnan(weight) && (listed.matrix || options.weighted))) {
      input.fail(fmt::format("the weight of ({}, {}) is {}; use a finite number",
                             listed.edges[i].source, listed.edges[i].target, weight));
    }
    listing.add(listed.edges[i], weight, {}, nullptr);
  }
  return listing.finish();
}

}  // namespace fermigraph
