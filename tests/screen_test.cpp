// The CPU's short cuts, which screen and defer candidates, against the sampler without them.
#include <algorithm>
#include <cmath>
#include <random>

#include "kernels/draw.hpp"
#include "tests/support/law.hpp"

// The lanes of the instruction set that the compiler assumes.
#include "host/vector/lanes-inl.hpp"

namespace fermigraph::test {
namespace {

void check_same_edges(const Model& model) {
  using Lanes = HWY_NAMESPACE::VectorLanes;
  const Plan& plan = model.data().plan;
  const Ensemble drawn = sample(model, {2, 1}, {.device = "cpu"});
  REQUIRE_FALSE(drawn.edges().empty());
  std::vector<Edge> plain(static_cast<std::size_t>(plan.edge_bound(2)) + lane_count);
  WritingSink<Lanes> sink{plain.data()};
  for (std::uint64_t sample = 0; sample < 2; ++sample) {
    draw_chunks<Lanes>(plan.view(), std::get<SpatialEnergy>(plan.energy), plan.tiles.data(),
                       {1, Purpose::candidates, sample, 0}, plan.chunks, sink);
  }
  CHECK(std::ranges::equal(std::span(plain.data(), sink.next), drawn.edges()));
}

/// Tight clusters far from the origin, with some points that coincide.
std::vector<double> clusters(std::size_t nodes, std::size_t dimensions, double unit) {
  std::mt19937 random(1);
  std::vector<double> positions;
  for (std::size_t node = 0; node < nodes; ++node) {
    for (std::size_t axis = 0; axis < dimensions; ++axis) {
      const double spread =
          node % 50 == 0 ? 0 : std::ldexp(random(), -32 - 6 * static_cast<int>(node % 3));
      positions.push_back(unit * (1000 + static_cast<double>(node % 3) + spread));
    }
  }
  return positions;
}

TEST_SUITE_BEGIN("screen");

TEST_CASE("no edge depends on the screen, at any unit of length or temperature") {
  for (const std::uint64_t dimensions : {1, 2, 7}) {
    for (const double unit : {1e-7, 1.0, 1e8}) {
      for (const double temperature : {0.0, 1e-6, 0.003, 0.7}) {
        for (const bool logarithmic : {false, true}) {
          CAPTURE(dimensions);
          CAPTURE(unit);
          CAPTURE(temperature);
          CAPTURE(logarithmic);
          ModelOptions options{
              .temperature = temperature, .mean_degree = 12, .directed = dimensions == 2};
          options.exponential_fitness = temperature != 1e-6;
          options.cost = logarithmic ? "log" : "linear";
          options.distance_weight = logarithmic ? 1 : 100 / unit;
          options.dimensions = dimensions;
          options.positions = clusters(300, dimensions, unit);
          options.metric = "euclidean";
          check_same_edges(make_model("points", options));
        }
      }
    }
  }
}

TEST_CASE("nor across the seam of a torus, on a sphere, or among the ties of a lattice") {
  check_same_edges(make_model("points", {.nodes = 400, .temperature = 0.2, .mean_degree = 30}));
  check_same_edges(
      make_model("lattice", {.temperature = 0, .mean_degree = 4.5, .shape = {20, 20}}));
  // Tiles of several chunks.
  check_same_edges(replanned(make_model("points", {.nodes = 400, .mean_degree = 30}),
                             {.chunk_candidates = 100, .tile_slack = 1e4}));
  ModelOptions globe{.temperature = 200, .mean_degree = 20, .dimensions = 2, .metric = "sphere"};
  for (int i = 0; i < 400; ++i)
    globe.positions.insert(globe.positions.end(), {i * 37 % 181 - 90.0, i * 91 % 360 - 180.0});
  check_same_edges(make_model("points", globe));
}

TEST_CASE("nor in a large graph, where coins fall at every distance from their thresholds") {
  for (const char* name : {"ring", "points"}) {
    for (const char* cost : {"log", "linear"}) {
      for (const double temperature : {0.05, 0.75}) {
        CAPTURE(name);
        CAPTURE(cost);
        CAPTURE(temperature);
        check_same_edges(make_model(name, {.nodes = 20'000,
                                           .temperature = temperature,
                                           .mu = 0.5,
                                           .exponential_fitness = true,
                                           .cost = cost,
                                           .distance_weight = 1.5}));
      }
    }
  }
}

TEST_CASE("nor on a torus with unequal sides, one of which the points only begin to fill") {
  ModelOptions options{.temperature = 0.5, .mean_degree = 20, .dimensions = 3, .metric = "torus"};
  options.box = {40, 3, 1e6};
  std::mt19937 random(1);
  for (int i = 0; i < 3 * 2000; ++i) options.positions.push_back(40 * std::ldexp(random(), -32));
  check_same_edges(make_model("points", options));
}

TEST_SUITE_END();

}  // namespace
}  // namespace fermigraph::test
