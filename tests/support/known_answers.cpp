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
       0x3219d776d18298d7U,
       0x9c6e5206f647e995U},
      {"rare links", uniform(200'000, 1e-10), {3, 3}, 0xa899976935337b71U, 0xb78b421499405a78U},
      {"fitness",
       fitness(20'000, 1.5, 20, false),
       {3, 4},
       0xb4af34028814013cU,
       0x638e417cdfd885e2U},
      {"cold fitness, directed",
       fitness(3000, 0.1, 8, true),
       {4, 5},
       0x63563cef9ba395a6U,
       0x36748f90b892aeb3U},
      {"frozen fitness",
       fitness(3000, 0, 10.0001, false),
       {4, 6},
       0x5ed79fba2ccd8d62U,
       0xfd2ad88deb9f3e15U},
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
       0x351f6c01fd7274a1U,
       0xc9acee74954953e0U},
      {"frozen points",
       make_model("points", {.nodes = 2000, .temperature = 0, .mean_degree = 8, .dimensions = 3}),
       {3, 8},
       0x964ffe215d8a32d0U,
       0x6737f3ff01451629U},
      {"tree, directed",
       make_model("tree",
                  {.nodes = 2000, .mean_degree = 8, .directed = true, .exponential_fitness = true}),
       {3, 9},
       0x8e7e9c3d235fc3a8U,
       0x2a137cca9782e9ecU},
      {"ring",
       make_model("ring", {.nodes = 2000, .mean_degree = 8}),
       {3, 10},
       0xccffa1e11b9cfa23U,
       0xcea6860627d8b0d7U},
      {"torus",
       make_model("lattice", {.mean_degree = 8, .shape = {40, 50}}),
       {3, 12},
       0x1349264770db2483U,
       0x629da3893879405cU},
      {"tree",
       make_model("tree", {.nodes = 2000, .mean_degree = 8}),
       {3, 13},
       0xaa76540f0e37196eU,
       0xc0cf31cbb559a581U},
      {"random pairs",
       make_model("pairs", {.nodes = 2000, .mean_degree = 8}),
       {3, 11},
       0xac79699fab299af1U,
       0x08f378b0e31107faU},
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
