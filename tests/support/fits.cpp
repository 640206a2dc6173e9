#include "tests/support/fits.hpp"

#include <algorithm>
#include <cmath>

#include "tests/support/law.hpp"

namespace fermigraph::test {

std::array<ModelOptions, 3> three_kinds(std::uint64_t nodes) {
  return {{{.nodes = nodes},
           {.nodes = nodes, .directed = true},
           {.layers = {nodes / 3, nodes - nodes / 3}}}};
}

Network drawn_network(const Model& model, std::uint64_t seed) {
  const Ensemble graph = sample(model, {1, seed}, {.threads = 1});
  Network network =
      make_network(model.nodes(), {graph[0].begin(), graph[0].end()}, model.directed());
  network.layer_sizes = model.layer_sizes();
  network.labels = model.labels();
  return network;
}

void for_each_pair(const Network& network, const std::function<void(Node, Node, bool)>& visit) {
  const LayerSizes& layers = network.layer_sizes;
  auto edge = network.edges.begin();
  for (Node i = 0; i < network.nodes; ++i) {
    for (Node j = network.directed ? 0 : i + 1; j < network.nodes; ++j) {
      if (i == j || (layers && (i < (*layers)[0]) == (j < (*layers)[0]))) continue;
      const bool linked = edge != network.edges.end() && *edge == Edge{i, j};
      edge += linked ? 1 : 0;
      visit(i, j, linked);
    }
  }
}

void check_fit(const Network& network, const Fit& found, const PairCost& cost) {
  const std::size_t first_in = network.directed ? network.nodes : 0;
  std::vector<long double> surplus(first_in + network.nodes);
  long double edges = 0;
  long double length = 0;
  long double log_likelihood = 0;
  double longest = 0;
  for_each_pair(network, [&](Node i, Node j, bool linked) {
    const double p = found.model.probability(i, j);
    const double excess = p - (linked ? 1 : 0);
    surplus[i] += excess;
    surplus[first_in + j] += excess;
    edges += excess;
    log_likelihood += linked ? std::log(p) : std::log1p(-p);
    if (!cost) return;
    length += excess * cost(i, j);
    longest = std::max(longest, std::abs(cost(i, j)));
  });
  // A fit stops within 1e-10 + 1e-12 k of a degree k. The rest is room for rounding.
  constexpr double each = 1e-9;
  CHECK(std::abs(edges) < each * network.nodes);
  CHECK(std::abs(length) <= each * network.nodes * longest);
  CHECK(std::abs(found.log_likelihood - log_likelihood) < each * network.nodes);
  CHECK(found.model.layer_sizes() == network.layer_sizes);
  if (!found.model.data().has_fitted_fitnesses()) return;
  CHECK(std::ranges::all_of(surplus, [](long double x) { return std::abs(x) < each; }));
}

void check_samples_and_saving(const Model& model) {
  const auto reference = [&](Node i, Node j) { return model.probability(i, j); };
  // Narrow tiles test the bounds.
  check_pair_tests(pair_tests(replanned(model, {.tile_slack = 4}), reference, {60, 1}));
  const Folder folder;
  save_model(model, folder / "fit.json");
  const Model loaded = load_model(folder / "fit.json");
  CHECK(fingerprint(sample(loaded, {2, 1})) == fingerprint(sample(model, {2, 1})));
  CHECK(loaded.labels() == model.labels());
  CHECK(loaded.layer_sizes() == model.layer_sizes());
  CHECK(loaded.temperature() == model.temperature());
  CHECK(loaded.data().fit.value_or(FitRecord()).degrees ==
        model.data().fit.value_or(FitRecord()).degrees);
}

}  // namespace fermigraph::test
