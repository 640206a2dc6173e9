// Ensemble averages, against plain sums over all pairs and triples.
#include <algorithm>
#include <cmath>
#include <numeric>

#include "host/expect/fitness_classes.hpp"
#include "host/expect/sampled_triangles.hpp"
#include "tests/support/support.hpp"

namespace fermigraph::test {
namespace {

/// The sums below have at most 10^5 positive terms, each within a few roundings.
void check_close(double value, double exact) {
  CHECK_LE(std::abs(value - exact), 1e-10 * std::abs(exact));
}

struct PlainSums {
  double edges = 0;
  double variance = 0;
  double energy = 0;
  std::vector<double> degrees;
  std::vector<std::vector<double>> linked;  ///< By an arc in either direction.

  explicit PlainSums(const Model& model)
      : degrees(model.nodes()), linked(model.nodes(), std::vector<double>(model.nodes())) {
    for (Node i = 0; i < model.nodes(); ++i) {
      for (Node j = 0; j < (model.directed() ? model.nodes() : i); ++j) {
        const double p = i == j ? 0 : model.probability(i, j);
        if (p == 0) continue;
        edges += p;
        variance += p * (1 - p);
        energy += p * model.data().energies->energy(i, j);
        degrees[i] += p;
        degrees[j] += p;
        linked[j][i] = linked[i][j] += p * (1 - linked[i][j]);
      }
    }
  }
};

void check_against_plain_sums(const Model& model) {
  const Folder folder;
  const Expectation found = expect(model, {.per_node = folder / "nodes.csv"});
  const PlainSums plain(model);
  check_close(found["edges"].value, plain.edges);
  check_close(found["edges_variance"].value, plain.variance);
  if (model.temperature()) check_close(found["energy"].value, plain.energy);
  const auto degrees = read_values(folder / "nodes.csv", "degree");
  const auto neighbor_degrees = read_values(folder / "nodes.csv", "neighbor_degree");
  const auto& p = plain.linked;
  const auto row_sum = [&](Node i) { return std::accumulate(p[i].begin(), p[i].end(), 0.0); };
  double triangles = 0;
  double wedges = 0;
  double clustering = 0;
  for (Node i = 0; i < model.nodes(); ++i) {
    double closed = 0;
    double open = 0;
    double ends = 0;
    for (Node j = 0; j < model.nodes(); ++j) {
      ends += p[i][j] * (1 + row_sum(j) - p[i][j]);
      for (Node k = 0; k < j; ++k) {
        open += p[i][j] * p[i][k];
        closed += p[i][j] * p[i][k] * p[j][k];
      }
    }
    triangles += closed / 3;
    wedges += open;
    clustering += open == 0 ? 0 : closed / open;
    check_close(degrees[i], plain.degrees[i]);
    check_close(neighbor_degrees[i], ends == 0 ? 0 : ends / row_sum(i));
  }
  check_close(found["triangles"].value, triangles);
  check_close(found["wedges"].value, wedges);
  check_close(found["ensemble_clustering"].value, clustering / model.nodes());
}

TEST_SUITE_BEGIN("expect");

TEST_CASE("classes of fitness give the sums over all pairs and triples") {
  const std::vector<double> phi = quantile_fitness(150, 1);
  std::vector<double> one_hub = phi;
  one_hub[7] = 60;
  const std::vector<ModelOptions> cases = {
      {.temperature = 1.5, .mean_degree = 10, .fitness = phi},
      {.temperature = 0.6, .mean_degree = 100, .fitness = phi},
      {.temperature = INFINITY, .mean_degree = 10, .fitness = phi},
      {.temperature = 1, .mu = -100, .fitness = one_hub},
      {.temperature = 1, .mean_degree = 10, .directed = true, .fitness = phi},
      {.nodes = 150, .temperature = 1, .mean_degree = 10, .directed = true, .seed = 1},
      {.layers = {90, 60}, .temperature = 2, .mean_degree = 10, .fitness = phi}};
  for (std::size_t i = 0; i < cases.size(); ++i) {
    CAPTURE(i);
    const Model model = make_model("fitness", cases[i]);
    REQUIRE(FitnessClasses::of(model.data()).has_value());
    check_against_plain_sums(model);
  }
}

TEST_CASE("so do those of a fit in which a hub always links and some nodes never do") {
  for (const bool directed : {false, true}) {
    const Model source = make_model(
        "fitness", {.nodes = 100, .temperature = 1, .mean_degree = 8, .directed = directed});
    Network network{.nodes = 104, .directed = directed};
    const Ensemble graph = sample(source, {});
    network.edges.assign(graph[0].begin(), graph[0].end());
    for (Node node = 0; node < 102; ++node) network.edges.push_back({node, 102});
    std::ranges::sort(network.edges);
    const Model fitted = fit(network).model;
    REQUIRE(FitnessClasses::of(fitted.data()).has_value());
    check_against_plain_sums(fitted);
  }
}

TEST_CASE("a node that is all but isolated still has its clustering") {
  check_against_plain_sums(make_model("points", {.temperature = 1,
                                                 .mu = 3,
                                                 .dimensions = 1,
                                                 .positions = {0, 1, 2, 3, 70},
                                                 .metric = "euclidean"}));
}

TEST_CASE("triangles corrected for the number of edges need fewer graphs, and keep their mean") {
  const Model model = make_model("lattice", {.mean_degree = 60, .shape = {12, 12}});
  const Expectation exact = expect(model);
  const SampledTriangles sampled = sample_triangles(model, {exact["edges"].value}, 1000, {});
  CHECK(sampled.corrected);
  CHECK(sampled.graphs < 500);
  CHECK(std::abs(sampled.triangles.value - exact["triangles"].value) <
        z_limit * sampled.triangles.error);
  // Edges that are known only roughly correct nothing.
  CHECK_FALSE(sample_triangles(model, {exact["edges"].value, 100}, 1000, {}).corrected);
}

TEST_SUITE_END();

}  // namespace
}  // namespace fermigraph::test
