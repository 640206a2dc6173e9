// The sampler follows the Fermi law, pair by pair and as a whole.
#include "tests/support/law.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <set>

#include "host/cpu/draw.hpp"

namespace fermigraph::test {
namespace {

struct Case {
  Model model;
  PairProbability reference;
};

Case fitness_case(const std::vector<double>& out, const std::vector<double>& in, double mu,
                  double t) {
  const Model model = make_model(
      "fitness",
      {.temperature = t, .mu = mu, .directed = !in.empty(), .fitness = out, .fitness_in = in});
  return {model,
          [=](Node i, Node j) { return fermi(-out[i] - (in.empty() ? out : in)[j], mu, t); }};
}

/// Multiples of 1/16, so that many pairs tie with mu.
std::vector<double> hub_fitness(Node nodes, std::uint64_t shuffle) {
  std::vector<double> fitness = quantile_fitness(nodes, shuffle);
  for (double& phi : fitness) phi = std::round(16 * phi) / 16;
  return fitness;
}

Model with_odds_raised(const Model& model, double factor) {
  ModelData data = model.data();
  data.law.bias += std::log(factor);
  return plan_model(data);
}

/// The z-score of the correlation between each value and the one `lag` further on.
double serial_z(std::span<const double> standardised, std::size_t lag) {
  double sum = 0;
  for (std::size_t i = lag; i < standardised.size(); ++i)
    sum += standardised[i] * standardised[i - lag];
  return sum / std::sqrt(static_cast<double>(standardised.size() - lag));
}

TEST_SUITE_BEGIN("law");

TEST_CASE("all 1,024 graphs on five nodes appear with their exact probabilities") {
  const std::vector<double> phi{0.3, -0.9, 0.5, 0, -0.4};
  // The first has every p under 1/2, and the second skips by blocks of several pairs.
  for (const double mu : {-1.01, -4.2}) {
    const Case five = fitness_case(phi, {}, mu, 1);
    for (const double chunk : {mu < -2 ? 0.2 : 1.0, 100.0}) {
      for (const Method& method : forced_methods(chunk)) {
        CAPTURE(mu);
        CAPTURE(chunk);
        CAPTURE(method.name);
        const Model model = replanned(five.model, method.options);
        const Plan& plan = model.data().plan;
        CHECK((plan.chunks > plan.tiles.size()) == (chunk <= 1));
        CHECK(graph_frequency_test(model, five.reference, {200'000, 1}) > significance);
      }
    }
  }
}

TEST_CASE("all 4,096 digraphs on four nodes appear with their exact probabilities") {
  const Case four = fitness_case({0.3, -0.5, 0.1, 0}, {-0.2, 0.4, 0, 0.3}, -0.8, 1);
  for (const Method& method : forced_methods(5)) {
    CAPTURE(method.name);
    CHECK(graph_frequency_test(replanned(four.model, method.options), four.reference,
                               {200'000, 2}) > significance);
  }
}

TEST_CASE("pairs among thousands of nodes with hubs have their probabilities at every T") {
  for (const double t : {0.0, 0.01, 1.0, double{INFINITY}}) {
    // At T = inf half of all pairs link, so fewer samples say as much.
    const Samples samples{std::isinf(t) ? 40U : 120U, 3};
    const Case hubs = fitness_case(hub_fitness(2000, 1), {}, -7, t);
    for (const Method& method : forced_methods(100)) {
      CAPTURE(t);
      CAPTURE(method.name);
      check_pair_tests(pair_tests(replanned(hubs.model, method.options), hubs.reference, samples));
    }
  }
}

TEST_CASE("arcs have their probabilities at every T") {
  for (const double t : {0.0, 0.01, 1.0, double{INFINITY}}) {
    const Case hubs = fitness_case(hub_fitness(600, 1), hub_fitness(600, 2), -5.5, t);
    for (const Method& method : forced_methods(100)) {
      CAPTURE(t);
      CAPTURE(method.name);
      check_pair_tests(pair_tests(replanned(hubs.model, method.options), hubs.reference, {150, 4}));
    }
  }
}

TEST_CASE("the uniform model covers odd and even numbers of nodes, at any density") {
  for (const Node nodes : {300, 301}) {
    for (const double p : {0.002, 0.04, 0.2, 0.9}) {
      CAPTURE(nodes);
      CAPTURE(p);
      const auto reference = [=](Node, Node) { return p; };
      check_pair_tests(pair_tests(uniform(nodes, p, p == 0.04), reference, {300, 5}));
    }
  }
}

TEST_CASE("these tests notice a bias of 1%") {
  const auto five = [](Node, Node) { return 0.4; };
  CHECK(graph_frequency_test(uniform(5, 0.404), five, {1'000'000, 1}) < significance);
  const Case hubs = fitness_case(hub_fitness(2000, 1), {}, -7, 1);
  CHECK(pair_tests(with_odds_raised(hubs.model, 1.01), hubs.reference, {120, 3}).least() <
        significance);
}

TEST_CASE("neighbouring chunks, samples and seeds are uncorrelated") {
  constexpr double p = 0.1;
  for (const Method& method : forced_methods(40)) {
    CAPTURE(method.name);
    const Model model = replanned(uniform(101, p), method.options);
    const Plan& plan = model.data().plan;
    REQUIRE(plan.tiles.size() == 1);
    constexpr std::uint64_t samples = 500;
    std::vector<double> z;
    for (const std::uint64_t seed : {6, 7}) {
      const Slice slice{seed, 0, samples, 0, plan.chunks};
      for (std::size_t item = 0; item < slice.items(); ++item) {
        std::uint64_t size = 0;
        draw_items(plan.view(), plan.energy, slice, {item, item + 1}, nullptr, {&size, 1});
        const double full = plan.tiles[0].chunk_pairs;
        const double pairs = std::min(full, 5050 - full * slice.chunk_of(item));
        z.push_back((static_cast<double>(size) - pairs * p) / std::sqrt(pairs * p * (1 - p)));
      }
    }
    CHECK(std::abs(serial_z(z, 1)) < z_limit);
    CHECK(std::abs(serial_z(z, plan.chunks)) < z_limit);
    CHECK(std::abs(serial_z(z, plan.chunks * samples)) < z_limit);
  }
}

TEST_CASE("skipping the diagonal does not bias the next arc") {
  check_pair_tests(pair_tests(uniform(3, 0.3, true), [](Node, Node) { return 0.3; }, {100'000, 8}));
}

TEST_CASE("nodes keep their identity through the sort") {
  const Model model =
      make_model("fitness", {.mu = 0, .fitness = {-std::numbers::ln10, std::numbers::ln10, 0}});
  const auto exact = [](Node i, Node j) {
    return std::array{0.5, 1 / 11.0, 10 / 11.0}.at(i + j - 1);
  };
  CHECK(graph_frequency_test(model, exact, {100'000, 9}) > significance);
  CHECK(model.probability(2, 1) == doctest::Approx(10 / 11.0).epsilon(1e-14));
}

TEST_CASE("the extremes give the empty and the complete graph") {
  CHECK(sample(uniform(6, 0), {10, 1}).edges().empty());
  CHECK(sample(uniform(1, 1), {10, 1}).edges().empty());
  const Ensemble complete = sample(uniform(6, 1), {1, 1});
  CHECK(complete[0].size() == 15);
  CHECK(std::set(complete[0].begin(), complete[0].end()).size() == 15);
  const double mean = statistics(uniform(6, 0.5), {10'000, 1}, {.names = {"edges"}})["edges"].mean;
  CHECK(std::abs(mean - 7.5) < z_limit * std::sqrt(3.75 / 10'000));
}

TEST_CASE("rare links appear, anywhere among 5e11 pairs") {
  constexpr double pairs = 1e6 * (1e6 - 1) / 2;
  for (const auto& [p, count] : {std::pair{1e-9, 200U}, {1e-13, 3000U}}) {
    CAPTURE(p);
    const Ensemble graphs = sample(uniform(1'000'000, p), {count, 10});
    const double expected = pairs * p * count;
    CHECK(std::abs(static_cast<double>(graphs.edges().size()) - expected) <
          z_limit * std::sqrt(expected));
  }
  // Coarse skips would leave a pattern in the low digits of the steps from edge to edge.
  const Ensemble graphs = sample(uniform(1'000'001, 4e-9), {50, 11});
  std::vector<double> low_digits(256);
  std::vector<double> regions(100);
  Node previous = 0;
  for (const Edge edge : graphs.edges()) {
    ++low_digits[(edge.target - edge.source - std::exchange(previous, edge.target - edge.source)) %
                 256];
    ++regions[std::min<Node>((edge.source + edge.target) % 1'000'001 / 10'000, 99)];
  }
  CHECK(chi_square_p_value(low_digits, std::vector(256, 1 / 256.0)) > significance);
  CHECK(chi_square_p_value(regions, std::vector(100, 0.01)) > significance);
}

TEST_CASE("pair counts beyond 32 bits do not overflow") {
  // The fitter half links inside at p = 1e-4, and all other pairs next to never.
  std::vector<double> phi(200'000, -100);
  std::fill_n(phi.begin() + 100'000, 100'000, 0);
  const Ensemble graph =
      sample(make_model("fitness", {.mu = -std::log(9999.0), .fitness = phi}), {1, 12});
  CHECK(std::abs(static_cast<double>(graph[0].size()) - 499'995) < z_limit * std::sqrt(499'995.0));
  CHECK(std::ranges::min(graph[0]).source >= 100'000);
}

TEST_CASE("no two of 100,000 samples are alike") {
  const Ensemble graphs = sample(uniform(30, 0.5), {100'000, 13});
  std::vector<std::uint64_t> prints;
  prints.reserve(graphs.size());
  for (std::size_t i = 0; i < graphs.size(); ++i)
    prints.push_back(fingerprint(std::as_bytes(graphs[i])));
  std::ranges::sort(prints);
  CHECK(std::ranges::adjacent_find(prints) == prints.end());
}

TEST_SUITE_END();

}  // namespace
}  // namespace fermigraph::test
