// Fitnesses from degrees.
#include <cmath>
#include <set>

#include "host/fit/degree_equations.hpp"
#include "tests/support/fits.hpp"
#include "tests/support/law.hpp"

namespace fermigraph::test {
namespace {

using Degrees = std::vector<std::uint32_t>;

/// Takes rows and columns as nodes of a digraph, with an arc from row to column for a pair that
/// could be added and back for one that could go. A pair is free if it lies on a cycle.
std::vector<std::vector<bool>> free_pairs(const Network& network) {
  const std::size_t n = network.nodes;
  std::vector<std::uint32_t> reach(2 * n);
  for_each_pair(network, [&](Node i, Node j, bool linked) {
    for (int side = 0; side < (network.directed ? 1 : 2); ++side, std::swap(i, j)) {
      if (linked) reach[n + j] |= 1U << i;
      if (!linked) reach[i] |= 1U << (n + j);
    }
  });
  for (std::size_t via = 0; via < 2 * n; ++via) {
    for (std::uint32_t& from : reach) from |= ((from >> via) & 1) != 0 ? reach[via] : 0;
  }
  std::vector free(n, std::vector<bool>(n));
  for (std::size_t i = 0; i < n; ++i) {
    for (std::size_t j = 0; j < n; ++j)
      free[i][j] = ((reach[i] >> (n + j)) & (reach[n + j] >> i) & 1) != 0;
  }
  return free;
}

void check_small_graph(const Network& network) {
  const Fit found = fit(network, {}, {.threads = 1});
  const auto free = free_pairs(network);
  std::array<std::uint64_t, 2> fixed{};
  bool fixed_as_expected = true;
  for_each_pair(network, [&](Node i, Node j, bool linked) {
    const double p = found.model.probability(i, j);
    fixed_as_expected &= free[i][j] ? p > 1e-4 && p < 1 - 1e-4 : p == (linked ? 1 : 0);
    fixed.at(linked ? 1 : 0) += free[i][j] ? 0 : 1;
  });
  CHECK(fixed_as_expected);
  CHECK(fixed == std::array{found.pairs_never_linked, found.pairs_always_linked});
  check_fit(network, found);
}

/// Checks one graph of each degree sequence on these nodes, and returns how many there are.
std::size_t check_all_graphs(const Network& empty) {
  std::vector<Edge> pairs;
  for_each_pair(empty, [&](Node i, Node j, bool /*linked*/) { pairs.push_back({i, j}); });
  std::set<std::vector<std::array<Node, 3>>> seen;
  for (std::uint32_t graph = 0; graph < 1U << pairs.size(); ++graph) {
    Network network = empty;
    std::vector<std::array<Node, 3>> degrees(empty.nodes);
    for (std::size_t bit = 0; bit < pairs.size(); ++bit) {
      if (((graph >> bit) & 1) == 0) continue;
      network.edges.push_back(pairs[bit]);
      ++degrees[pairs[bit].source][0];
      ++degrees[pairs[bit].target][empty.directed ? 1 : 0];
    }
    for (Node i = 0; empty.layer_sizes && i < (*empty.layer_sizes)[0]; ++i) degrees[i][2] = 1;
    std::ranges::sort(degrees);
    CAPTURE(graph);
    if (seen.insert(degrees).second) check_small_graph(network);
  }
  return seen.size();
}

TEST_SUITE_BEGIN("fit");

TEST_CASE("the degrees of the karate club and of Davis's southern women have known likelihoods") {
  const Degrees karate{16, 9, 10, 6, 3, 4, 4, 4, 5, 2, 3, 1, 2, 5, 2, 2,  2,
                       2,  2, 3,  2, 2, 2, 5, 3, 3, 2, 4, 3, 4, 4, 6, 12, 17};
  const Fit plain = fit_fitness(karate);
  CHECK(std::abs(plain.log_likelihood + 168.683251) < 1e-6);
  CHECK(plain.aic == 2 * 34 - 2 * plain.log_likelihood);
  CHECK(plain.model.data().fit.value_or(FitRecord()).degrees == karate);
  CHECK(std::abs(fit_directed_fitness(karate, karate).log_likelihood + 337.366503) < 1e-6);
  const Degrees women{8, 7, 8, 7, 4, 4, 4, 3, 4, 4, 4, 6, 7, 8, 5, 2, 2, 2};
  const Degrees events{3, 3, 6, 4, 8, 8, 10, 14, 12, 5, 4, 6, 3, 3};
  CHECK(std::abs(fit_bipartite_fitness(women, events).log_likelihood + 128.086354) < 1e-6);
}

TEST_CASE("every small graph is fitted, with exactly the right pairs fixed") {
  // The numbers of graphical degree sequences.
  for (Node n = 1; n <= 6; ++n)
    CHECK(check_all_graphs({.nodes = n}) == std::array{1U, 2U, 4U, 11U, 31U, 102U}.at(n - 1));
  for (Node n = 1; n <= 4; ++n) check_all_graphs({.nodes = n, .directed = true});
  for (const std::array<Node, 2> layers : {std::array{1U, 3U}, {3, 4}, {5, 2}})
    check_all_graphs({.nodes = layers[0] + layers[1], .layer_sizes = layers});
}

TEST_CASE("larger graphs near the threshold have exactly the right pairs fixed") {
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    CAPTURE(seed);
    ModelOptions options{
        .nodes = 14, .temperature = 0.1, .mean_degree = 2 + seed % 5, .seed = seed};
    options.directed = seed % 2 == 0;
    if (!options.directed) options.layers = {6, 8};
    check_small_graph(drawn_network(make_model("fitness", options), seed));
  }
}

TEST_CASE("a path, a cycle and one edge") {
  const Model path = fit_fitness(Degrees{1, 2, 2, 1}).model;
  const auto exact = [](Node i, Node j) { return i + j == 3 ? i : 0.5; };
  CHECK(std::abs(path.probability(0, 2) - 0.5) < 1e-9);
  CHECK(graph_frequency_test(path, exact, {20'000, 1}) > significance);
  CHECK(std::abs(fit_fitness(Degrees(7, 2)).model.probability(2, 5) - 1.0 / 3) < 1e-9);
  CHECK(fit_fitness(Degrees{1, 1}).model.probability(0, 1) == 1);
}

TEST_CASE("graphs at and near the threshold are fitted, and sampled by their fit") {
  for (ModelOptions options : three_kinds(300)) {
    for (const double t : {0.0, 0.003, 0.02, 0.1, 1.0}) {
      for (const double k : {8.0, 100.0}) {
        CAPTURE(t);
        CAPTURE(k);
        options.temperature = t;
        options.mean_degree = k;
        const Network network = drawn_network(make_model("fitness", options));
        const Fit found = fit(network);
        check_fit(network, found);
        if (t == 0) CHECK(found.log_likelihood == 0);
        if (k == 8 || t == 0.02) check_samples_and_saving(found.model);
      }
    }
  }
}

TEST_CASE("the uniform null has the network's density, labels and layers") {
  for (ModelOptions options : three_kinds(30)) {
    options.probability = 0.3;
    Network network = drawn_network(make_model("uniform", options));
    for (Node i = 0; i < network.nodes; ++i) network.labels.push_back("n" + std::to_string(i));
    const Fit found = fit(network, {.null = "uniform"});
    check_fit(network, found);
    check_samples_and_saving(found.model);
    CHECK(found.model.labels() == network.labels);
    CHECK(found.parameters == 1);
  }
}

TEST_CASE("layers of 100,000 nodes of degree 3 link with p = 3e-5, in linear memory") {
  const Degrees threes(100'000, 3);
  const Model model = fit_bipartite_fitness(threes, threes).model;
  CHECK(model.probability(7, 100'007) == doctest::Approx(3e-5).epsilon(1e-10).scale(0));
  CHECK(model.probability(7, 8) == 0);
  const Ensemble graph = sample(model, {1, 1});
  CHECK(std::abs(static_cast<double>(graph[0].size()) - 3e5) < z_limit * std::sqrt(3e5));
  CHECK(std::ranges::all_of(graph[0],
                            [](Edge e) { return e.source < 100'000 && e.target >= 100'000; }));
}

TEST_CASE("thousands of classes of directed degrees are fitted, as plain sums show") {
  const Network network = drawn_network(make_model(
      "fitness", {.nodes = 2000, .temperature = 1.5, .mean_degree = 60, .directed = true}));
  check_fit(network, fit(network));
}

TEST_CASE("impossible degrees are refused") {
  CHECK_REFUSED(fit_fitness(Degrees{3, 3, 1, 1}), "impossible");
  CHECK_REFUSED(fit_fitness(Degrees{1, 1, 1}), "odd");
  CHECK_REFUSED(fit_fitness(Degrees{2, 2}), "impossible");
  CHECK_REFUSED(fit_fitness(Degrees{}), "no nodes");
  CHECK_REFUSED(fit_directed_fitness(Degrees{2, 0, 0}, Degrees{1, 1, 0}), "impossible");
  CHECK_REFUSED(fit_directed_fitness(Degrees{1, 1}, Degrees{1, 0}), "differ by 1");
  CHECK_REFUSED(fit_directed_fitness(Degrees{1, 1}, Degrees{1}), "2 out-degrees");
  CHECK_REFUSED(fit_bipartite_fitness(Degrees{2, 0}, Degrees{2, 0}), "impossible");
  CHECK_REFUSED(fit_bipartite_fitness(Degrees{0}, Degrees{}), "neither is empty");
  CHECK_REFUSED(fit({.nodes = 3, .edges = {{0, 1}}, .layer_sizes = {{2, 1}}}), "one layer");
  CHECK_REFUSED(fit(make_network(2, {}), {.null = "degrees"}), "fitness+distance");
}

TEST_CASE("a fit that has not converged is an error") {
  const auto classes = classify_degrees(Degrees{4, 3, 3, 2, 2, 1, 1}).classes;
  CHECK_THROWS_AS(solve_degrees(classes, {}, 1), std::runtime_error);
  CHECK(solve_degrees(classes).iterations > 1);
}

TEST_SUITE_END();

}  // namespace
}  // namespace fermigraph::test
