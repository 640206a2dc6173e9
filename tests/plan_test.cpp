// The planner's short cuts, against the exact values and orders that they stand for.
#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>

#include "host/model/random_values.hpp"
#include "host/plan/fitness_order.hpp"
#include "host/plan/tabled_bounds.hpp"
#include "tests/support/law.hpp"
#include "tests/support/model_cases.hpp"

namespace fermigraph::test {
namespace {

Node node_at(const Axis& axis, std::uint64_t place) {
  return axis.nodes.size() == 0 ? static_cast<Node>(place) : axis.nodes[place];
}

/// The pairs whose probability is outside their tile's bounds, or that are not in exactly one tile
/// although they can link.
int misplaced_pairs(const Model& model) {
  const Plan& plan = model.data().plan;
  const std::size_t nodes = plan.nodes;
  std::vector<int> tiles_of(nodes * nodes);
  int misplaced = 0;
  for (const Tile& tile : plan.tiles) {
    const TileShape& shape = tile.shape;
    for (std::uint64_t pair = 0; pair < shape.pairs(); ++pair) {
      const std::uint64_t height = shape.copy_rows == 0 ? shape.rows : shape.copy_rows;
      const Corner first = shape.copy_rows == 0
                               ? Corner{shape.first_row, shape.first_column}
                               : plan.corners.at(shape.first_row + pair / shape.width / height);
      const std::uint64_t r = pair / shape.width % height;
      const std::uint64_t c = pair % shape.width;
      const Node i = node_at(*plan.rows, first.row + r);
      const Node j =
          node_at(*plan.columns,
                  first.column + (shape.period == 0 ? c : (shape.offset + r + c) % shape.period));
      if (i == j) continue;
      const auto p = static_cast<float>(model.probability(i, j));
      misplaced += tile.low <= p && p <= tile.high ? 0 : 1;
      ++tiles_of[i * nodes + j];
      if (!plan.directed) ++tiles_of[j * nodes + i];
    }
  }
  for (Node i = 0; i < nodes; ++i) {
    for (Node j = 0; j < nodes; ++j) {
      const int tiles = tiles_of[i * nodes + j];
      misplaced += tiles == 1 || (tiles == 0 && model.probability(i, j) < 1e-44) ? 0 : 1;
    }
  }
  return misplaced;
}

TEST_SUITE_BEGIN("plan");

TEST_CASE("tabled bounds hold the logarithm and the logistic function closely") {
  const LogBounds& logs = LogBounds::table();
  const LogisticBounds& logistics = LogisticBounds::table();
  // The points include the ends of every step of both tables, and their neighbours.
  for (int i = -120 * 512; i < 120 * 512; ++i) {
    for (const double towards : {-HUGE_VAL, i / 512.0, HUGE_VAL}) {
      const double x = std::nextafter(i / 512.0, towards);
      const auto p = static_cast<float>(logistic(x));
      if (logistics.below(x) > p || p > logistics.above(x) ||
          logistics.above(x) > 1.016 * logistics.below(x) + 1e-44)
        FAIL("logistic of ", x);
      if (x < 1) continue;
      const double y = std::ldexp(x, i % 2030 - 1022);
      if (logs.below(y) >= portable::log(y) || portable::log(y) >= logs.above(y) ||
          logs.above(y) - logs.below(y) > 0.004)
        FAIL("logarithm of ", y);
    }
  }
  CHECK(logs.below(0) == -HUGE_VAL);
  CHECK(logs.below(0x1p-1023) == -HUGE_VAL);
  CHECK(logistics.above(-HUGE_VAL) == 0);
  CHECK(logistics.below(HUGE_VAL) == 1);
}

TEST_CASE("each pair of nodes lies in one tile, within its bounds") {
  for (const bool directed : {false, true}) {
    const Folder folder;
    for (const ModelCase& one : model_cases(folder, directed)) {
      for (const double temperature : {0.0, 0.02, 1.0, 50.0, HUGE_VAL}) {
        const Model model = one.at(temperature);
        const Plan& plan = model.data().plan;
        if (plan.rows->nodes.size() == 0 && plan.corners.empty()) continue;
        CAPTURE(one.description);
        CAPTURE(directed);
        CAPTURE(temperature);
        CHECK(misplaced_pairs(model) == 0);
        CHECK(misplaced_pairs(replanned(model, {.tile_slack = 1})) == 0);
      }
    }
  }
}

TEST_CASE("fitnesses that differ in their last bits are in order, and equal ones by number") {
  std::mt19937 random(1);
  std::vector<double> fitness(5000);
  for (double& value : fitness)
    value = (static_cast<double>(random() % 5) - 2) * (1 + std::ldexp(random() % 20'000, -52));
  std::vector<Node> expected(fitness.size());
  std::ranges::iota(expected, 0);
  std::ranges::sort(expected, {}, [&](Node node) { return std::pair(-fitness[node], node); });
  const FitnessOrder order(fitness, {});
  CHECK(std::ranges::equal(order.axis()->nodes, expected));
  CHECK(std::ranges::equal(order.axis()->records, expected, {}, {},
                           [&](Node node) { return fitness[node]; }));
}

TEST_CASE("a node's random value comes from its own block") {
  const std::vector<double> uniforms = random_uniforms(70'001, 3, Purpose::fitness, 1);
  const std::vector<double> exponentials = random_exponentials(70'001, 3, Purpose::fitness, 1);
  REQUIRE(uniforms.size() == 70'001);
  for (std::uint32_t i = 0; i < uniforms.size(); ++i) {
    const RandomBlock bits = RandomStream{3, Purpose::fitness, 0, 1}.block(i);
    const double uniform = open_uniform(bits.x, bits.y);
    if (uniforms[i] != uniform || exponentials[i] != -portable::log(uniform)) FAIL("node ", i);
  }
}

TEST_SUITE_END();

}  // namespace
}  // namespace fermigraph::test
