// Solving for mu, checking parameters, and saved models.
#include <algorithm>
#include <cmath>
#include <numbers>

#include "tests/support/known_answers.hpp"

namespace fermigraph::test {
namespace {

double expected_mean_degree(const Model& model) {
  double sum = 0;
  for (Node i = 0; i < model.nodes(); ++i) {
    for (Node j = 0; j < model.nodes(); ++j) sum += model.probability(i, j);
  }
  return sum / model.nodes();
}

TEST_SUITE_BEGIN("model");

TEST_CASE("the mean degree is met to 0.01% at every temperature") {
  std::vector<double> tied = quantile_fitness(200);
  for (double& phi : tied) phi = std::round(phi);
  for (const double t :
       {0.0, 1e-320, 1e-300, 1e-16, 1e-9, 1e-3, 0.1, 1.0, 30.0, 1e300, double{INFINITY}}) {
    for (const double k : {1e-6, 0.37, 10.0, 150.0, 198.999}) {
      for (const bool directed : {false, true}) {
        CAPTURE(t);
        CAPTURE(k);
        CAPTURE(directed);
        ModelOptions options{
            .nodes = 200, .temperature = t, .mean_degree = k, .directed = directed};
        CHECK(std::abs(expected_mean_degree(make_model("uniform", options)) / k - 1) < 1e-4);
        CHECK(std::abs(expected_mean_degree(make_model("fitness", options)) / k - 1) < 1e-4);
        options.fitness = tied;
        CHECK(std::abs(expected_mean_degree(make_model("fitness", options)) / k - 1) < 1e-4);
      }
    }
  }
}

TEST_CASE("mu for mean degree 10 among 100,000 quantile fitnesses") {
  for (const auto& [t, mu] :
       {std::pair{0.25, -11.856}, {0.5, -12.157}, {1, -13.765}, {2, -21.187}}) {
    const Model model = make_model(
        "fitness", {.temperature = t, .mean_degree = 10, .fitness = quantile_fitness(100'000)});
    CHECK(std::abs(model.mu().value_or(0) - mu) < 0.002);
  }
}

TEST_CASE("the reported mu gives the same probabilities") {
  const Model solved = make_model("fitness", {.nodes = 50, .temperature = 0.7, .mean_degree = 4});
  const Model given = make_model("fitness", {.nodes = 50, .temperature = 0.7, .mu = solved.mu()});
  CHECK(given.probability(3, 9) / solved.probability(3, 9) == doctest::Approx(1).epsilon(1e-12));
}

TEST_CASE("at T = 0, mu falls between shells or fills one in part") {
  const std::vector<double> phi{0, 1, 2, 3};  // Energies -5, -4, -3, -3, -2, -1.
  const auto frozen = [&](double k) {
    return make_model("fitness", {.temperature = 0, .mean_degree = k, .fitness = phi});
  };
  CHECK(frozen(1).mu() == -3.5);
  CHECK(frozen(1.25).mu() == -3);
  CHECK(frozen(1.25).probability(0, 3) == doctest::Approx(0.25).epsilon(1e-15));
  CHECK(frozen(0).mu() == -INFINITY);
  CHECK(frozen(3).mu() == INFINITY);
  CHECK(sample(frozen(3), {}).edges().size() == 6);
}

TEST_CASE("the threshold graph of 200,000 quantile fitnesses has its exact size") {
  const Model model =
      make_model("fitness", {.temperature = 0, .mu = -8, .fitness = quantile_fitness(200'000)});
  std::vector<std::uint32_t> degrees(model.nodes());
  std::uint64_t edges = 0;
  stream(model, {}, [&](std::span<const GraphPiece> pieces) {
    edges += pieces[0].edges.size();
    for (const Edge edge : pieces[0].edges) {
      ++degrees[edge.source];
      ++degrees[edge.target];
    }
  });
  CHECK(edges == 60'381'358);
  CHECK(std::ranges::count(degrees, 199'999U) == 67);
}

TEST_CASE("a bad parameter is refused under its name") {
  CHECK_REFUSED(uniform(10, -0.2), "--probability is -0.2");
  CHECK_REFUSED(uniform(10, NAN), "--probability is nan");
  CHECK_REFUSED(uniform(0, 0.5), "--nodes is 0");
  CHECK_REFUSED(uniform(1ULL << 31, 0), "--nodes");
  CHECK_REFUSED(uniform(2'000'000'000, 0.5), "past what can be drawn");
  CHECK_REFUSED(make_model("fitness", {.nodes = 5, .temperature = -1, .mu = 0}), "--temperature");
  CHECK_REFUSED(make_model("fitness", {.nodes = 5, .mu = NAN}), "--mu");
  CHECK_REFUSED(make_model("fitness", {.nodes = 5, .mean_degree = 4.5}), "at most 4");
  CHECK_REFUSED(make_model("fitness", {.nodes = 5, .mu = 0, .mean_degree = 1}), "exactly one");
  CHECK_REFUSED(make_model("fitness", {.nodes = 5}), "exactly one");
  CHECK_REFUSED(make_model("fitness", {.mu = 0}), "--nodes");
  CHECK_REFUSED(make_model("fitness", {.mu = 0, .fitness = {1, NAN}}), "node 1");
  CHECK_REFUSED(make_model("fitness", {.mu = 0, .fitness = {1, 2}, .fitness_in = {1, 2}}),
                "--directed");
  CHECK_REFUSED(make_model("gravity", {}), "uniform, fitness");
  CHECK_REFUSED(sample(uniform(5, 0.5), {0}), "--samples");
  CHECK_REFUSED(sample(uniform(5, 0.5), {2, 0, UINT64_MAX}), "--first-sample");
  CHECK_REFUSED(sample(uniform(5, 0.5), {}, {.device = "gpu"}), "--device");
  CHECK_REFUSED(sample(uniform(5, 0.5), {}, {.device = "cuda:99"}), "--device is cuda:99");
}

TEST_CASE("a saved model draws the same graphs") {
  const Folder folder;
  for (const KnownAnswer& known : known_answers()) {
    CAPTURE(known.name);
    save_model(known.model, folder / "model.json");
    const Model loaded = load_model(folder / "model.json");
    CHECK(fingerprint(sample(loaded, known.samples)) == known.edges);
    CHECK(loaded.mu() == known.model.mu());
    CHECK(loaded.temperature() == known.model.temperature());
  }
}

TEST_CASE("models of format 1 open whole") {
  const Model path = load_model(FERMIGRAPH_FIXTURES "/format1_path_fit.json");
  CHECK(path.labels() == std::vector<std::string>{"α", "b", "c", "d,e"});
  CHECK(path.probability(1, 2) == 1);
  CHECK(path.probability(0, 3) == 0);
  CHECK(path.probability(0, 1) == doctest::Approx(0.5).epsilon(1e-9));
  const Model frozen = load_model(FERMIGRAPH_FIXTURES "/format1_frozen_directed.json");
  CHECK(frozen.directed());
  CHECK(frozen.temperature() == 0);
  CHECK(expected_mean_degree(frozen) == doctest::Approx(1.1).epsilon(1e-12));
}

TEST_CASE("a saved model of each other kind keeps its probabilities") {
  const auto check = [](const std::string& kind, Edge pair, double expected) {
    CAPTURE(kind);
    const Model model = load_model(FERMIGRAPH_FIXTURES "/format1_" + kind + ".json");
    CHECK(model.probability(pair.source, pair.target) == doctest::Approx(expected).epsilon(1e-9));
  };
  // These have mu = 1 and T = 1/2.
  const auto at = [](double energy) { return fermi(energy, 1, 0.5); };
  check("ring", {0, 3}, at(2));
  check("lattice", {0, 5}, at(2 * std::log(std::sqrt(5))));
  check("points", {0, 1}, at(0.01 * 6371.0088 * std::numbers::pi / 180));
  check("tree", {0, 2}, at(3));
  check("pairs", {1, 2}, at(-1));
  check("weights", {1, 2}, at(-2));
  check("bipartite_uniform", {1, 2}, at(1));
  check("bipartite_uniform", {0, 1}, 0);
  check("directed_fit", {1, 0}, 0);
  check("directed_fit", {0, 2}, 0.5);
  check("negative_fit", {0, 1}, 1.0 / 4);
  check("negative_fit", {0, 3}, 1.0 / 2);
}

TEST_CASE("a damaged or newer model is refused") {
  const Folder folder;
  const std::string good = read_file(FERMIGRAPH_FIXTURES "/format1_path_fit.json");
  const auto changed = [&](std::string_view from, std::string_view to) {
    return folder.write("m.json", std::string(good).replace(good.find(from), from.size(), to));
  };
  CHECK_REFUSED(load_model(changed("\"format_version\": 1", "\"format_version\": 2")), "upgrade");
  CHECK_REFUSED(load_model(changed("\"nodes\": 4", "\"nodes\": 5")), "5 nodes");
  CHECK_REFUSED(load_model(changed("\"law\"", "\"lore\"")), "damaged");
  CHECK_REFUSED(load_model(changed("\"c\"", "\"b\"")), "label 'b'");
  CHECK_REFUSED(load_model(folder.write("m.json", good.substr(0, 100))), "damaged");
  CHECK_REFUSED(load_model(folder.write("m.json", "{\"command\": \"sample\"}")),
                "not a saved model");
}

TEST_SUITE_END();

}  // namespace
}  // namespace fermigraph::test
