// Fitnesses from degrees.
#include <cmath>
#include <set>

#include "host/fit/degree_equations.hpp"
#include "tests/support/law.hpp"

namespace fermigraph::test {
namespace {

using Degrees = std::vector<std::uint32_t>;

/// Takes rows and columns as nodes of a digraph, with an arc from row to column for a pair that
/// could be added and back for one that could go. A pair is free if it lies on a cycle.
std::vector<std::vector<bool>> free_pairs(const std::vector<std::vector<bool>>& linked) {
  const std::size_t n = linked.size();
  std::vector<std::uint32_t> reach(2 * n);
  for (std::size_t i = 0; i < n; ++i) {
    for (std::size_t j = 0; j < n; ++j) {
      if (linked[i][j]) reach[n + j] |= 1U << i;
      if (!linked[i][j] && i != j) reach[i] |= 1U << (n + j);
    }
  }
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

double worst_degree_error(const Model& model, const Degrees& degrees) {
  double worst = 0;
  for (Node i = 0; i < model.nodes(); ++i) {
    double expected = 0;
    for (Node j = 0; j < model.nodes(); ++j) expected += model.probability(i, j);
    worst = std::max(worst, std::abs(expected - degrees[i]));
  }
  return worst;
}

void check_small_graph(const std::vector<std::vector<bool>>& linked, const Degrees& degrees) {
  const Fit fit = fit_fitness(degrees);
  const auto free = free_pairs(linked);
  double log_likelihood = 0;
  bool fixed_as_expected = true;
  for (Node i = 0; i < degrees.size(); ++i) {
    for (Node j = 0; j < i; ++j) {
      const double p = fit.model.probability(i, j);
      fixed_as_expected &= free[i][j] ? p > 1e-4 && p < 1 - 1e-4 : p == (linked[i][j] ? 1 : 0);
      log_likelihood += std::log(linked[i][j] ? p : 1 - p);
    }
  }
  CHECK(fixed_as_expected);
  CHECK(std::abs(fit.log_likelihood - log_likelihood) < 1e-9);
  CHECK(worst_degree_error(fit.model, degrees) < 1e-9);
}

TEST_SUITE_BEGIN("fit");

TEST_CASE("the degrees of Zachary's karate club have log-likelihood -168.683251") {
  const Degrees degrees{16, 9, 10, 6, 3, 4, 4, 4, 5, 2, 3, 1, 2, 5, 2, 2,  2,
                        2,  2, 3,  2, 2, 2, 5, 3, 3, 2, 4, 3, 4, 4, 6, 12, 17};
  const Fit fit = fit_fitness(degrees);
  CHECK(std::abs(fit.log_likelihood + 168.683251) < 1e-6);
  CHECK(worst_degree_error(fit.model, degrees) < 1e-9);
}

TEST_CASE("every graph on up to six nodes is fitted, with exactly the right pairs fixed") {
  for (std::size_t n = 1; n <= 6; ++n) {
    std::set<Degrees> seen;
    for (std::uint32_t graph = 0; graph < 1U << (n * (n - 1) / 2); ++graph) {
      std::vector linked(n, std::vector<bool>(n));
      Degrees degrees(n);
      for (std::size_t i = 0, bit = 0; i < n; ++i) {
        for (std::size_t j = 0; j < i; ++j, ++bit) {
          if (((graph >> bit) & 1) == 0) continue;
          linked[i][j] = linked[j][i] = true;
          ++degrees[i];
          ++degrees[j];
        }
      }
      CAPTURE(graph);
      if (std::ranges::is_sorted(degrees) && seen.insert(degrees).second)
        check_small_graph(linked, degrees);
    }
    // The numbers of graphical degree sequences.
    CHECK(seen.size() == std::array{1U, 2U, 4U, 11U, 31U, 102U}.at(n - 1));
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
  for (const double t : {0.0, 0.003, 0.02, 0.1, 1.0}) {
    for (const double k : {8.0, 200.0}) {
      CAPTURE(t);
      CAPTURE(k);
      const Ensemble graph =
          sample(make_model("fitness", {.nodes = 400, .temperature = t, .mean_degree = k}), {});
      Degrees degrees(400);
      for (const Edge edge : graph[0]) {
        ++degrees[edge.source];
        ++degrees[edge.target];
      }
      const Fit fit = fit_fitness(degrees);
      CHECK(worst_degree_error(fit.model, degrees) < 1e-9);
      if (t == 0) CHECK(fit.log_likelihood == 0);
      const auto reference = [&](Node i, Node j) { return fit.model.probability(i, j); };
      check_pair_tests(pair_tests(fit.model, reference, {100, 1}));
    }
  }
}

TEST_CASE("impossible degrees are refused") {
  CHECK_REFUSED(fit_fitness(Degrees{3, 3, 1, 1}), "impossible");
  CHECK_REFUSED(fit_fitness(Degrees{1, 1, 1}), "odd");
  CHECK_REFUSED(fit_fitness(Degrees{2, 2}), "impossible");
  CHECK_REFUSED(fit_fitness(Degrees{}), "no nodes");
  CHECK_REFUSED(fit(make_network(2, {{0, 1}}, true)), "--undirected");
}

TEST_CASE("a fit that has not converged is an error") {
  const auto classes = classify_degrees(Degrees{4, 3, 3, 2, 2, 1, 1});
  CHECK_THROWS_AS(solve_degrees(classes, 1), std::runtime_error);
  CHECK(solve_degrees(classes).iterations > 1);
}

TEST_SUITE_END();

}  // namespace
}  // namespace fermigraph::test
