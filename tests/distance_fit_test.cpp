// mu and T from distances, alone and with fitnesses.
#include <hwy/targets.h>

#include <cmath>
#include <random>

#include "host/model/model_data.hpp"
#include "host/model/random_values.hpp"
#include "tests/support/fits.hpp"
#include "tests/support/model_cases.hpp"

namespace fermigraph::test {
namespace {

constexpr std::array nulls{"distance", "fitness+distance"};

ModelOptions on_a_line(std::vector<double> x) {
  return {.dimensions = 1, .positions = std::move(x), .metric = "euclidean"};
}

/// At unit density in a square.
ModelOptions in_a_plane(Node nodes, double unit = 1) {
  std::vector<double> x = random_uniforms(2 * std::size_t{nodes}, 1, Purpose::positions, 0);
  for (double& value : x) value *= std::sqrt(nodes) * unit;
  return {.dimensions = 2, .positions = x, .metric = "euclidean"};
}

PairCost distance_in(const ModelOptions& space) {
  return [x = space.positions](std::size_t i, std::size_t j) {
    return std::hypot(x[2 * i] - x[2 * j], x[2 * i + 1] - x[2 * j + 1]);
  };
}

/// Each pair that `kind` allows links with the probability `p`.
Network draw(const ModelOptions& kind, const PairCost& p) {
  Network empty{.nodes = static_cast<Node>(kind.nodes.value_or(0)), .directed = kind.directed};
  if (!kind.layers.empty()) {
    empty.layer_sizes = {static_cast<Node>(kind.layers[0]), static_cast<Node>(kind.layers[1])};
    empty.nodes = kind.layers[0] + kind.layers[1];
  }
  Network network = empty;
  std::mt19937_64 random(1);
  for_each_pair(empty, [&](Node i, Node j, bool /*linked*/) {
    if (static_cast<double>(random() >> 11) * 0x1p-53 < p(i, j)) network.edges.push_back({i, j});
  });
  return network;
}

bool has_note(const Fit& found, std::string_view part) {
  return std::ranges::any_of(found.notes, [&](const auto& note) { return contains(note, part); });
}

TEST_SUITE_BEGIN("distance_fit");

TEST_CASE("the two clubs of the karate network give mu = -0.529655 and T = 0.473617") {
  // Only the counts matter: 67 of the 272 pairs inside the clubs link, and 11 of the 289 across.
  std::array left{67, 11};
  const Network network = draw(
      {.nodes = 34}, [&](Node i, Node j) { return left.at(i % 2 == j % 2 ? 0 : 1)-- > 0 ? 1 : 0; });
  FitOptions options{.null = "distance"};
  for (Node i = 0; i < 34; ++i) options.space.blocks.push_back(i % 2);
  const Fit found = fit(network, options);
  CHECK(std::abs(found.mu.value_or(0) + 0.529655) < 1e-6);
  CHECK(std::abs(found.temperature.value_or(0) - 0.473617) < 1e-6);
  CHECK(found.model.mu() == found.mu);
}

TEST_CASE("a known mu and T are recovered, within their standard errors") {
  const ModelOptions space = in_a_plane(600);
  const PairCost distance = distance_in(space);
  for (const ModelOptions& kind : three_kinds(600)) {
    for (const auto [mu, t] : {std::array{1.5, 0.5}, {2, 0.02}, {45, -6}}) {
      CAPTURE(t);
      const PairCost p = [&, m = mu, temperature = t](Node i, Node j) {
        return 1 / (1 + std::exp((distance(i, j) - m) / temperature));
      };
      const Network network = draw(kind, p);
      // The information about the log-odds at mu, and about 1/T.
      std::array<double, 3> information{};
      for_each_pair(network, [&, m = mu](Node i, Node j, bool /*linked*/) {
        const double v = p(i, j) * (1 - p(i, j));
        const double gap = distance(i, j) - m;
        information = {information[0] + v, information[1] + v * gap,
                       information[2] + v * gap * gap};
      });
      const double determinant = information[0] * information[2] - information[1] * information[1];
      const Fit found = fit(network, {"distance", space});
      const double beta = 1 / found.temperature.value_or(NAN);
      CHECK(std::abs(beta - 1 / t) < z_limit * std::sqrt(information[0] / determinant));
      CHECK(std::abs(beta * (found.mu.value_or(NAN) - mu)) <
            z_limit * std::sqrt(information[2] / determinant));
      check_fit(network, found, distance);
    }
  }
}

TEST_CASE("fits of every kind of network meet their equations at either sign of T, and sample") {
  const ModelOptions space = in_a_plane(150);
  const PairCost distance = distance_in(space);
  const std::vector<double> phi = quantile_fitness(150, 1);
  for (const ModelOptions& kind : three_kinds(150)) {
    for (const double t : {0.7, -4.0}) {
      CAPTURE(t);
      // Node 0 links to every node that it can, and some link to none.
      const Network network = draw(kind, [&](Node i, Node j) {
        const double x = phi[i] + phi[j] - distance(i, j) / t - (t > 0 ? 1 : 7);
        return i == 0 ? 1 : 1 / (1 + std::exp(-x));
      });
      for (const char* null : nulls) {
        const Fit found = fit(network, {null, space});
        CHECK(found.temperature.value_or(0) * t > 0);
        CHECK(has_note(found, "negative") == (t < 0));
        CHECK((found.pairs_always_linked > 0) == found.model.data().has_fitted_fitnesses());
        check_fit(network, found, distance);
        check_samples_and_saving(found.model);
        CHECK(expect(found.model, {{"edges"}})["edges"].value ==
              doctest::Approx(network.edges.size()).epsilon(1e-6));
      }
    }
  }
}

TEST_CASE("every metric, cost and tree is fitted") {
  const Folder folder;
  for (const ModelCase& one : model_cases(folder, false)) {
    const ModelOptions& o = one.options;
    if ((one.model != "points" && one.model != "tree") || o.nodes || !o.fitness.empty()) continue;
    CAPTURE(one.description);
    ModelOptions space = o;
    space.mu.reset();
    const Network network = drawn_network(one.at(1));
    for (const char* null : nulls) check_fit(network, fit(network, {null, space}), one.energy);
  }
  ModelOptions space = in_a_plane(200);
  space.cost = "log";
  const auto cost = [d = distance_in(space)](Node i, Node j) { return 2 * std::log(d(i, j)); };
  const Network network =
      draw({.nodes = 200}, [&](Node i, Node j) { return fermi(cost(i, j), 1, 0.6); });
  for (const char* null : nulls) check_fit(network, fit(network, {null, space}), cost);
}

TEST_CASE("islands that no arc leaves are fitted") {
  ModelOptions space = in_a_plane(1100);
  for (std::size_t i = 0; i < 1100; ++i)
    space.positions[2 * i] += space.positions[2 * i] > 15 ? 6 : 0;
  const PairCost distance = distance_in(space);
  const Network network = draw({.nodes = 1100, .directed = true},
                               [&](Node i, Node j) { return fermi(distance(i, j), 1.5, 0.4); });
  for (const char* null : nulls) check_fit(network, fit(network, {null, space}), distance);
}

TEST_CASE("probabilities do not depend on the unit, nor their bits on threads or instructions") {
  const PairCost distance = distance_in(in_a_plane(500));
  const Network network = draw({.nodes = 500, .directed = true},
                               [&](Node i, Node j) { return fermi(distance(i, j), 1, 1); });
  for (const char* null : nulls) {
    const Fit base = fit(network, {null, in_a_plane(500)}, {.threads = 1});
    for (const double unit : {1e-9, 1e12}) {
      const Fit scaled = fit(network, {null, in_a_plane(500, unit)});
      CHECK(scaled.temperature.value_or(0) / unit ==
            doctest::Approx(base.temperature.value_or(1)).epsilon(1e-9));
      double worst = 0;
      for (Node j = 0; j < 500; ++j)
        worst = std::max(worst,
                         std::abs(scaled.model.probability(7, j) - base.model.probability(7, j)));
      CHECK(worst < 1e-9);
    }
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
      hwy::SetSupportedTargetsForTest(target);
      const Fit again = fit(network, {null, in_a_plane(500)}, {.threads = 3});
      CHECK(again.temperature == base.temperature);
      CHECK(again.model.data().energies->arrays() == base.model.data().energies->arrays());
    }
    hwy::SetSupportedTargetsForTest(0);
  }
}

TEST_CASE("a temperature that is unidentifiable, 0 or infinite is called so") {
  const auto fitted = [](std::vector<Edge> edges, std::vector<double> x,
                         const char* null = "distance") {
    const Network network = make_network(x.size(), std::move(edges));
    Fit found = fit(network, {null, on_a_line(x)});
    check_fit(network, found, [&](Node i, Node j) { return std::abs(x[i] - x[j]); });
    check_samples_and_saving(found.model);
    return found;
  };
  for (const char* null : nulls) {
    CHECK(has_note(fitted({}, {0, 1, 3}, null), "no edges"));
    CHECK(has_note(fitted({{0, 1}, {0, 2}, {1, 2}}, {0, 1, 3}, null), "complete"));
    CHECK(has_note(fitted({{0, 1}}, {5, 5, 5}, null), "equally far"));
  }
  const Fit cold = fitted({{0, 1}, {1, 2}}, {0, 1, 3, 10});
  CHECK(cold.temperature == 0);
  CHECK(cold.mu_interval == std::array{2.0, 3.0});
  CHECK(cold.log_likelihood == 0);
  const Fit inverted = fitted({{0, 3}, {1, 3}}, {0, 1, 3, 10});
  CHECK(std::signbit(inverted.temperature.value_or(1)));
  CHECK(inverted.mu_interval == std::array{7.0, 9.0});
  // One of three equal gaps links, although in the second unit rounding tells them apart.
  for (const double unit : {1.0, 0.1}) {
    const Fit tied = fitted({{1, 2}}, {0, unit, 2 * unit, 3 * unit});
    CHECK(tied.temperature == 0);
    CHECK(std::abs(tied.model.probability(2, 3) - 1.0 / 3) < 1e-9);
  }
  const Fit hot = fitted({{0, 2}}, {0, 1, 2, 3, 4});
  CHECK(hot.temperature == INFINITY);
  CHECK(!hot.mu);

  // With fitnesses: the shortest matching, a star, and a block of one node.
  CHECK(fitted({{0, 1}, {2, 3}}, {0, 1, 5, 6}, nulls[1]).temperature == 0);
  CHECK(has_note(fitted({{0, 1}, {0, 2}}, {0, 1, 5, 6}, nulls[1]), "degrees alone"));
  const Network cycle = make_network(6, {{0, 1}, {1, 2}, {2, 3}, {3, 4}, {4, 5}, {0, 5}});
  CHECK(fit(cycle, {nulls[1], {.blocks = {0, 0, 0, 0, 0, 1}}}).temperature == std::nullopt);
  // Half of the pairs across two layers are inside a block, as are half of a regular graph's edges.
  Network even = make_network(8, {{0, 4}, {1, 6}, {2, 5}, {3, 7}});
  even.layer_sizes = {4, 4};
  CHECK(fit(even, {nulls[1], {.blocks = {0, 0, 1, 1, 0, 0, 1, 1}}}).temperature == INFINITY);
}

TEST_CASE("a geometric graph, and blocks with no edge across, are at T = 0 with fitnesses too") {
  const ModelOptions space = in_a_plane(120);
  const PairCost distance = distance_in(space);
  ModelOptions blocks;
  for (Node i = 0; i < 120; ++i) blocks.blocks.push_back(i % 3);
  for (const ModelOptions& kind : three_kinds(120)) {
    const Network geometric =
        draw(kind, [&](Node i, Node j) { return distance(i, j) < 2 ? 1 : 0; });
    const Network apart = draw(kind, [](Node i, Node j) { return i % 3 == j % 3 ? 0.3 : 0; });
    for (const char* null : nulls) {
      const Fit near = fit(geometric, {null, space});
      const Fit inside = fit(apart, {null, blocks});
      CHECK(near.temperature == 0);
      CHECK(inside.temperature == 0);
      check_fit(geometric, near, distance);
      check_fit(apart, inside, [](Node i, Node j) { return i % 3 == j % 3 ? 0 : 1; });
    }
  }
}

TEST_CASE("cliques that are blocks have the log-likelihood 0, although no variance is left") {
  for (Node nodes = 30; nodes < 60; ++nodes) {
    CAPTURE(nodes);
    ModelOptions blocks;
    for (Node i = 0; i < nodes; ++i) blocks.blocks.push_back(i * i % 7);
    const PairCost apart = [&](Node i, Node j) { return blocks.blocks[i] != blocks.blocks[j]; };
    for (const ModelOptions& kind : three_kinds(nodes)) {
      const Network cliques = draw(kind, [&](Node i, Node j) { return 1 - apart(i, j); });
      check_fit(cliques, fit(cliques, {nulls[1], blocks}), apart);
    }
  }
}

TEST_CASE("blocks of a million nodes are fitted from their counts") {
  // Blocks of four are paths, and every other one links to the next: 3 of 6 pairs, and few across.
  constexpr Node nodes = 1'000'000;
  Network network{.nodes = nodes};
  FitOptions options{.null = "distance"};
  for (Node i = 0; i < nodes; ++i) {
    options.space.blocks.push_back(i / 4);
    if (i % 8 != 7) network.edges.push_back({i, i + 1});
  }
  const Fit found = fit(network, options);
  const double across = (nodes / 8.0) / (nodes * (nodes - 4.0) / 2);
  CHECK(std::abs(found.model.probability(0, 2) / 0.5 - 1) < 1e-9);
  CHECK(std::abs(found.model.probability(0, 9) / across - 1) < 1e-9);
}

TEST_CASE("places join the network by label, and nodes without one are named or dropped") {
  const Folder folder;
  Network network = make_network(5, {{0, 1}, {0, 3}, {1, 2}, {2, 4}, {3, 4}});
  network.labels = {"a", "b", "c", "d", "e"};
  const std::array<ModelOptions, 3> spaces{
      {{.positions_file =
            folder.write("x.csv", "node,x,y\ne,7,0\nz,,\nz,1,1\nd,3,0\nc,NA,2\nb,1,0\na,0,0\n"),
        .metric = "euclidean"},
       {.tree_file = folder.write("t.nwk", "((e:4,(z:1,d:1):3):3,(b:1,a:1):6);")},
       {.blocks_file =
            folder.write("b.csv", "node,group,subgroup\ne,2,1\nz,3,1\nd,2,2\nb,1,1\na,1,1\n")}}};
  const std::array<std::array<double, 3>, 3> distances{{{1, 3, 4}, {1, 7, 4}, {0, 2, 1}}};
  for (std::size_t k = 0; k < spaces.size(); ++k) {
    CHECK_REFUSED(fit(network, {"distance", spaces.at(k)}), "'c'; add --drop-unplaced");
    const FitOptions options{"distance", spaces.at(k), true};
    const Fit found = fit(network, options);
    REQUIRE(found.placed_part != nullptr);
    CHECK(found.placed_part->edges == std::vector<Edge>{{0, 1}, {0, 2}, {2, 3}});
    const Model& model = found.model;
    CHECK(model.labels() == std::vector<std::string>{"a", "b", "d", "e"});
    const Energies& energies = *model.data().energies;
    CHECK(distances.at(k) ==
          std::array{energies.energy(0, 1), energies.energy(0, 2), energies.energy(2, 3)});
  }
  const FitOptions array{"distance", on_a_line({0, 1, NAN, 3, 7}), true};
  const Fit dropped = fit(network, array);
  CHECK(fit(*dropped.placed_part, {"distance", on_a_line({0, 1, 3, 7})}).mu == dropped.mu);
  const auto tests =
      test_network(network, {5}, {.nulls = {{"uniform"}, {"distance"}}, .fit = array});
  CHECK(tests.at(0).network->nodes == 4);
  CHECK(tests.at(1).model.value_or(Model(nullptr)).mu() == dropped.mu);
  CHECK_REFUSED(fit(network, {"distance"}), "give --positions, --tree or --blocks");
  network.coordinates = {2, true, {0, 0, 0, 1, 0, 2, 0, 3, 0, 3}};
  CHECK(fit(network, {"distance"}).model.data().energies->energy(0, 1) ==
        doctest::Approx(111.19508).epsilon(1e-7));
  CHECK_REFUSED(fit(network, {"distance", {.cost = "log"}}), "'d', 'e' have the same position");
  CHECK_REFUSED(fit(network, {"distance", on_a_line({0, 1})}), "2 coordinates");
}

TEST_SUITE_END();

}  // namespace
}  // namespace fermigraph::test
