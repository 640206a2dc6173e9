// Runs the sampler as a warp does, on 32 host threads that each hold one lane's values.
#include "kernels/cuda/warp.cuh"

#include <algorithm>
#include <array>
#include <atomic>
#include <barrier>
#include <numeric>
#include <thread>

#include "host/backend/urn.hpp"
#include "host/cpu/urn_array.hpp"
#include "host/urn/model.hpp"
#include "kernels/bit_graph.hpp"
#include "kernels/cuda/runs.cuh"
#include "kernels/urn_driver.hpp"
#include "tests/support/law.hpp"
#include "tests/support/urns.hpp"

namespace fermigraph::test {
namespace {

struct ThreadWarp {
  static inline thread_local std::uint32_t own_lane = 0;

  static std::uint32_t lane() { return own_lane; }

  /// Every lane's value. Lanes that took different paths would hang here or disagree.
  static std::array<std::uint32_t, lane_count> share(std::uint32_t value) {
    static std::barrier meeting(lane_count);
    static std::array<std::array<std::uint32_t, lane_count>, 2> boards;
    static thread_local std::size_t turn = 0;
    auto& board = boards.at(turn++ % 2);
    board.at(lane()) = value;
    meeting.arrive_and_wait();
    return board;
  }

  static LaneMask vote(bool yes) {
    const auto bits = share(yes ? 1U << lane() : 0);
    return std::accumulate(bits.begin(), bits.end(), 0U);
  }

  static void set_bit(std::uint64_t& word, std::uint32_t bit) {
    std::atomic_ref(word) |= std::uint64_t{1} << bit;
  }

  static void meet() { share(0); }

  static std::uint32_t scan(std::uint32_t& value) {
    const auto values = share(value);
    value = std::accumulate(values.begin(), values.begin() + lane() + 1, 0U);
    return std::accumulate(values.begin(), values.end(), 0U);
  }
};

using Lanes = cuda::WarpLanes<ThreadWarp>;

void on_warp(const std::function<void(std::uint32_t)>& body) {
  std::vector<std::jthread> threads;
  threads.reserve(lane_count);
  for (std::uint32_t lane = 0; lane < lane_count; ++lane) {
    threads.emplace_back([&, lane] {
      ThreadWarp::own_lane = lane;
      body(lane);
    });
  }
}

/// Runs the urn kernels that take lanes on the warp.
struct UrnWarp {
  template <class T>
  using Array = HostArray<T>;

  template <class Body>
  static void for_each(std::uint64_t count, std::uint64_t /*cost*/, const Body& body) {
    for (std::uint64_t i = 0; i < count; ++i) body(i);
  }
  static void advance(const UrnBatch& batch) {
    on_warp([&](std::uint32_t /*lane*/) {
      for (std::uint64_t i = 0; i < batch.groups(); ++i) advance_group<Lanes>(batch, i);
    });
  }
  static void shuffle(const ShuffleBatch& batch) {
    on_warp([&](std::uint32_t /*lane*/) {
      for (std::uint64_t i = 0; i < batch.groups; ++i) shuffle_group<Lanes>(batch, i);
    });
  }
};

/// Each edge's weight in two urns, and then T of some shuffles.
std::vector<double> urn_results(UrnEngine& engine) {
  const UrnTables tables = make_tables(mixed_urn(), 3000);
  engine.load(tables);
  engine.start(1, 0, 2);
  engine.run_to(3000, nullptr);
  std::vector<EdgeState> states(2 * tables.class_of.size());
  engine.download(states);
  std::vector<double> results(states.size());
  std::ranges::transform(states, results.begin(), &EdgeState::weight);
  const ShuffleInput input{0, {1, -2, 3, -4, 5, -6, 7}, {0, 1, 0.5, 0, 1, 0.5, 0.25}};
  engine.shuffle(
      {&input, 1}, 1, 40, 1e6, 8,
      [&](std::size_t /*input*/, std::uint64_t /*first*/, std::span<const double> values) {
        results.insert(results.end(), values.begin(), values.end());
      });
  return results;
}

void check_warp(const Model& model, std::uint64_t samples) {
  const Plan& plan = model.data().plan;
  const Ensemble expected = sample(model, {samples, 1}, {.device = "cpu"});
  REQUIRE_FALSE(expected.edges().empty());
  const std::array<cuda::Run, 2> one_run{{{0, 0}, {0, plan.chunks}}};
  std::vector<Edge> edges(expected.edges().size());
  std::vector<std::uint64_t> offsets(samples + 1);
  cuda::Relay relay{{1, 0, samples, 0, plan.chunks},
                    one_run.data(),
                    1,
                    static_cast<std::uint32_t>(edges.size()),
                    offsets.data(),
                    edges.data(),
                    edges.size()};
  std::vector<Edge> rooms(samples * relay.room_size());
  const auto launch = [&] {
    on_warp([&](std::uint32_t /*lane*/) {
      for (std::uint64_t warp = 0; warp < relay.warps(); ++warp) {
        std::visit([&](const auto& e) { relay.work<Lanes>(plan.view(), e, warp); }, plan.energy);
      }
    });
  };
  relay.to_draw = {0, samples, rooms.data()};
  launch();
  std::inclusive_scan(offsets.begin(), offsets.end(), offsets.begin());
  CHECK(offsets == expected.offsets);
  std::swap(relay.to_draw, relay.to_move);
  launch();
  CHECK(std::ranges::equal(edges, expected.edges()));
}

TEST_SUITE_BEGIN("warp");

TEST_CASE("a warp draws what the vector loops draw") {
  check_warp(uniform(200, 0.05), 2);
  check_warp(uniform(40, 0.7, true), 2);
  // Coins of a few bits, so that close calls are common.
  check_warp(uniform(1'000'000, 2e-9), 1);
  check_warp(make_model("fitness", {.nodes = 300, .mean_degree = 10}), 2);
  check_warp(
      make_model("fitness", {.nodes = 200, .temperature = 0, .mean_degree = 5, .directed = true}),
      1);
}

TEST_CASE("a warp counts the triangles of a graph that it draws as bits") {
  const Model model = uniform(70, 0.3, true);
  const Plan& plan = model.data().plan;
  const Census census{70, true, Depth::cycles};
  std::vector<std::uint64_t> words(BitGraph::size_in_words(census), 7);
  std::atomic<std::uint64_t> corners = 0;
  on_warp([&](std::uint32_t /*lane*/) {
    draw_and_count<Lanes>(
        plan.view(), ConstantInTile(), {1, 0, 2, 0, plan.chunks}, 1, census, words.data(),
        [&](Node /*node*/, const NodeCounts& counts) { corners += counts.cycles; });
  });
  CHECK(static_cast<double>(corners.load()) == 3 * statistics(model, {1, 1, 1})["triangles"].mean);
}

TEST_CASE("a warp runs urns and shuffles as the vector loops do") {
  UrnDriver<UrnWarp> warp;
  CHECK(urn_results(warp) == urn_results(make_cpu_urn_backend().use()));
}

TEST_SUITE_END();

}  // namespace
}  // namespace fermigraph::test
