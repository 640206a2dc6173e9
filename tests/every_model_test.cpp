// What holds for every registered model.
#include <algorithm>
#include <cmath>

#include "host/support/parallel.hpp"
#include "tests/support/law.hpp"
#include "tests/support/model_cases.hpp"

namespace fermigraph::test {
namespace {

void for_each_case(const std::function<void(const ModelCase&)>& check) {
  for (const bool directed : {false, true}) {
    const Folder folder;
    for (const ModelCase& one : model_cases(folder, directed)) {
      CAPTURE(one.description);
      CAPTURE(directed);
      check(one);
    }
  }
}

double reference_probability(const ModelCase& one, double temperature, Node i, Node j) {
  const double energy = one.energy(i, j);
  if (std::isinf(energy)) return energy < 0 ? 1 : 0;
  return fermi(energy, one.options.mu.value_or(0), temperature);
}

template <class Term>
double sum_over_pairs(const Model& model, const Term& term) {
  double sum = 0;
  for (Node i = 0; i < model.nodes(); ++i) {
    for (Node j = model.directed() ? 0 : i + 1; j < model.nodes(); ++j)
      sum += i == j ? 0 : term(i, j);
  }
  return sum;
}

TEST_SUITE_BEGIN("every_model");

TEST_CASE("each registered model has a case") {
  const Folder folder;
  const std::vector<ModelCase> cases = model_cases(folder, false);
  for (const std::string& name : model_names())
    CHECK(std::ranges::count(cases, name, &ModelCase::model) > 0);
}

TEST_CASE("every pair has its probability, near or far, at every temperature") {
  for_each_case([](const ModelCase& one) {
    for (const double t : {0.0, 0.02, 1.0, double{INFINITY}}) {
      CAPTURE(t);
      const auto reference = [&](Node i, Node j) { return reference_probability(one, t, i, j); };
      // Narrow tiles test the bounds, and wide ones the energies.
      const Model model =
          replanned(one.at(t), {.chunk_candidates = 200, .tile_slack = t == 0.02 ? 3000.0 : 2.0});
      check_pair_tests(pair_tests(model, reference, {t == 1 ? 150U : 20U, 1}));
    }
  });
}

TEST_CASE("the mean degree is met at every temperature") {
  for_each_case([](const ModelCase& one) {
    const Model base = one.at(1);
    for (const double t : {0.0, 1e-12, 0.01, 3.0, double{INFINITY}}) {
      CAPTURE(t);
      const Model model = with_law(base, {.temperature = t, .mean_degree = 6.5});
      const double edges =
          sum_over_pairs(model, [&](Node i, Node j) { return model.probability(i, j); });
      CHECK(std::abs(edges * (model.directed() ? 1 : 2) / model.nodes() / 6.5 - 1) < 1e-4);
    }
  });
}

TEST_CASE("expectations equal plain sums over all pairs") {
  for_each_case([](const ModelCase& one) {
    const Model model = one.at(0.7);
    const Expectation found = expect(model, {{"edges", "edges_variance", "entropy"}});
    const auto check = [&](const char* name, double (*term)(double)) {
      CAPTURE(name);
      const double sum = sum_over_pairs(
          model, [&](Node i, Node j) { return term(reference_probability(one, 0.7, i, j)); });
      CHECK(found[name].value == doctest::Approx(sum).epsilon(1e-9));
    };
    check("edges", [](double p) { return p; });
    check("edges_variance", [](double p) { return p * (1 - p); });
    check("entropy", [](double p) {
      return p == 0 || p == 1 ? 0 : -p * std::log(p) - (1 - p) * std::log1p(-p);
    });
  });
}

TEST_CASE("a saved model, and one planned on other threads, draw the same graphs") {
  const Folder folder;
  for_each_case([&](const ModelCase& one) {
    const Model model = one.at(0.5);
    save_model(model, folder / "model.json");
    with_threads(1, [&] {
      const Model loaded = load_model(folder / "model.json");
      CHECK(fingerprint(sample(loaded, {2, 1})) == fingerprint(sample(model, {2, 1})));
      CHECK(loaded.labels() == model.labels());
    });
  });
}

TEST_CASE("statistics and per-node sums are those of the graphs drawn") {
  const Folder folder;
  for_each_case([&](const ModelCase& one) {
    const Model model = one.at(0.5);
    const Ensemble graph = sample(model, {1, 1});
    Network network =
        make_network(model.nodes(), {graph[0].begin(), graph[0].end()}, model.directed());
    network.labels = model.labels();
    network.layer_sizes = model.layer_sizes();
    statistics(model, {1, 1}, {.per_node = folder / "a.csv"});
    statistics(network, {.per_node = folder / "b.csv"});
    const bool same = read_file(folder / "a.csv") == read_file(folder / "b.csv");
    CHECK(same);
  });
}

TEST_SUITE_END();

}  // namespace
}  // namespace fermigraph::test
