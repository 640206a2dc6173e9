#include "tests/support/known_answers.hpp"

namespace fermigraph::test {
namespace {

Model fitness(std::uint64_t nodes, double temperature, double mean_degree, bool directed) {
  return make_model("fitness", {.nodes = nodes,
                                .temperature = temperature,
                                .mean_degree = mean_degree,
                                .directed = directed,
                                .seed = 5});
}

std::uint64_t fingerprint_of_sums(const Summary& summary) {
  std::string sums;
  for (const Distribution& statistic : summary.statistics) {
    // The variances of in- and out-degree follow from the edges, which are pinned.
    if (!statistic.name.ends_with("_degree_variance")) sums += statistic.sum + ' ';
  }
  for (const Curve& curve : summary.curves) {
    for (const CurvePoint& point : curve.points) sums += point.sum + ' ';
  }
  return fingerprint(std::as_bytes(std::span(sums)));
}

}  // namespace

const std::vector<KnownAnswer>& known_answers() {
  static const std::vector<KnownAnswer> answers{
      {"sparse uniform", uniform(1001, 0.01), {7, 1}, 0x56e36ceae615cf38U, 0xda2b45c784c1389dU},
      {"dense uniform, directed",
       uniform(70, 0.6, true),
       {9, 2},
       0x8577e11ad50aa9b5U,
       0x53263786096a46bdU},
      {"rare links", uniform(200'000, 1e-10), {3, 3}, 0xa899976935337b71U, 0xb78b421499405a78U},
      {"fitness",
       fitness(20'000, 1.5, 20, false),
       {3, 4},
       0xc4c2cf39e539049aU,
       0x54327141aefbbd04U},
      {"cold fitness, directed",
       fitness(3000, 0.1, 8, true),
       {4, 5},
       0xd0da1f7ef8533dc9U,
       0xd3f05a26ac532d6bU},
      {"frozen fitness",
       fitness(3000, 0, 10.0001, false),
       {4, 6},
       0x3772968568dbd1aaU,
       0x2d979871914f7c73U},
      {"boundary fit",
       fit_fitness(std::vector<std::uint32_t>{0, 1, 2, 2, 3, 3, 3, 6}).model,
       {20, UINT64_MAX, (std::uint64_t{1} << 53) - 20},
       0x250919075b2b5da5U,
       0x543f9d8199fb9000U},
      {"hyperbolic plane",
       make_model("points", {.nodes = 2000,
                             .temperature = 0.5,
                             .mean_degree = 8,
                             .exponential_fitness = true,
                             .cost = "log"}),
       {3, 7},
       0x867a6e8a9302b54cU,
       0xd2313a1937705022U},
      {"frozen points",
       make_model("points", {.nodes = 2000, .temperature = 0, .mean_degree = 8, .dimensions = 3}),
       {3, 8},
       0x1287d28139edea00U,
       0x6737f3ff01451629U},
      {"tree, directed",
       make_model("tree",
                  {.nodes = 2000, .mean_degree = 8, .directed = true, .exponential_fitness = true}),
       {3, 9},
       0xb9e1d7084968f14bU,
       0xb6d695782338c2c5U},
      {"ring",
       make_model("ring", {.nodes = 2000, .mean_degree = 8}),
       {3, 10},
       0x6ecacbe1d114ad01U,
       0x35b9439b17ecacc9U},
      {"random pairs",
       make_model("pairs", {.nodes = 2000, .mean_degree = 8}),
       {3, 11},
       0x6e7fc4b0af4ca8d7U,
       0x38f5c784bc9569a2U},
  };
  return answers;
}

void check_known_answers(const Execution& execution) {
  for (const KnownAnswer& known : known_answers()) {
    CAPTURE(known.name);
    CHECK(fingerprint(sample(known.model, known.samples, execution)) == known.edges);
    CHECK(fingerprint_of_sums(statistics(known.model, known.samples, {}, execution)) ==
          known.statistics);
  }
}

}  // namespace fermigraph::test
