// The fixed workloads of `fermigraph bench`. Sample 0 of seed 1 has a known answer on any device.
#include "fermigraph/benchmark.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "fermigraph/null_test.hpp"
#include "host/bench/urn_workloads.hpp"
#include "host/model/model_data.hpp"
#include "host/run/batches.hpp"
#include "host/statistics/tally.hpp"
#include "host/support/parallel.hpp"
#include "host/support/stopwatch.hpp"

namespace fermigraph {
namespace {

struct Workload {
  std::string_view name;
  std::string_view model;
  Node nodes;
  double mean_degree;
  Depth depth;
  std::uint64_t answer;  ///< Of `checksum`, or the number of triangles.
  double temperature = 1.5;
  std::optional<double> distance_weight;
  bool with_fitness = false;
};

constexpr std::array<Workload, 10> workloads{{
    {"uniform, N = 1e6", "uniform", 1'000'000, 20, Depth::edges, 8562289533279122872U},
    {"fitness, N = 1e6", "fitness", 1'000'000, 20, Depth::edges, 1435924446797557586U},
    {"fitness with triangles, N = 1e6", "fitness", 1'000'000, 20, Depth::cycles, 4'007'281},
    {"dense with triangles, N = 200", "uniform", 200, 99.5, Depth::cycles, 169'481},
    {"small with triangles, N = 30", "uniform", 30, 6, Depth::cycles, 45},
    {"ring, N = 1e6", "ring", 1'000'000, 20, Depth::edges, 13404756699193689263U, 2},
    {"lattice, 1000 x 1000", "lattice", 1'000'000, 20, Depth::edges, 18202970849345316580U, 2},
    {"tree, N = 1e6", "tree", 1'000'000, 20, Depth::edges, 4648662705262152705U, 1.2, 2},
    {"points, N = 1e6", "points", 1'000'000, 20, Depth::edges, 15534883283311438465U, 2},
    {"points with fitness, N = 1e6",
     "points",
     1'000'000,
     20,
     Depth::edges,
     1941774956920340066U,
     1.5,
     {},
     true},
}};

constexpr std::uint64_t seed = 1;

/// Depends on every edge and on their order.
std::uint64_t checksum(std::span<const Edge> edges) {
  std::uint64_t sum = 0;
  for (const Edge edge : edges) sum = (sum * 1'000'003 + edge.source) * 1'000'033 + edge.target;
  return sum;
}

/// Counts in a slice, and takes the statistics that `sample` would.
Summary measure(Backend& backend, const Population& graphs, const Slice& slice) {
  const StatisticsOptions defaults;
  Tally tally(graphs, defaults);
  tally.begin_batch(slice);
  backend.measure(slice, tally);
  return tally.finish();
}

std::uint64_t answer_of(Backend& backend, const Model& model, Depth depth) {
  const Slice first{seed, 0, 1, 0, model.data().plan.chunks};
  if (depth != Depth::edges) return std::llround(measure(backend, model, first)["triangles"].mean);
  Buffer<Edge> edges;
  backend.draw(first, &edges);
  return checksum(edges);
}

/// The median time of a batch, after one to warm up, divided by its graphs. Edges stay in the
/// memory of the device that drew them.
void time_batches(Backend& backend, const Model& model, Depth depth, const Execution& execution,
                  BenchmarkRow& row) {
  const Plan& plan = model.data().plan;
  const BatchSize size = depth == Depth::edges ? drawing_batches(backend, execution)
                                               : counting_batches(backend, execution);
  const std::uint64_t graphs = std::max<std::uint64_t>(1, graphs_in_batch(plan, size));
  std::vector<double> times;
  std::uint64_t edges = 0;
  for (const Stopwatch all; times.size() < 4 || (all.seconds() < 1.5 && times.size() < 100);) {
    const Slice slice{seed, times.size() * graphs, graphs, 0, plan.chunks};
    const Stopwatch watch;
    if (depth == Depth::edges) {
      edges += backend.draw_in_place(slice);
    } else {
      edges +=
          std::llround(measure(backend, model, slice)["edges"].mean * static_cast<double>(graphs));
    }
    times.push_back(watch.seconds() / static_cast<double>(graphs));
  }
  row.edges = static_cast<double>(edges) / static_cast<double>(times.size() * graphs);
  std::sort(times.begin() + 1, times.end());
  row.seconds = times[(times.size() + 1) / 2];
}

BenchmarkRow run(const Workload& workload, const Execution& execution) {
  ModelOptions options;
  if (workload.model == "lattice") {
    options.shape.assign(2, std::llround(std::sqrt(workload.nodes)));
  } else {
    options.nodes = workload.nodes;
  }
  options.temperature = workload.temperature;
  options.distance_weight = workload.distance_weight;
  options.exponential_fitness = workload.with_fitness;
  options.mean_degree = workload.mean_degree;
  options.seed = seed;
  const Model model = make_model(workload.model, options);
  const Job job{.census = {workload.nodes, false, workload.depth},
                .plan = &model.data().plan,
                .original_numbers = workload.depth == Depth::edges};
  const auto backend = choose_backend(execution, job, 0, 0);
  BenchmarkRow row;
  row.workload = workload.name;
  row.plan_seconds = model.data().plan_seconds;
  row.correct = answer_of(*backend, model, workload.depth) == workload.answer;
  time_batches(*backend, model, workload.depth, execution, row);
  return row;
}

/// A whole test, on a network of the size and shape of the US airports'.
BenchmarkRow run_degrees_test(const Execution& execution) {
  constexpr Node nodes = 1574;
  const Ensemble graph = sample(
      make_model("fitness", {.nodes = nodes, .temperature = 1.5, .mean_degree = 22, .seed = seed}),
      {1, seed}, {.device = "cpu"});
  const Network network = make_network(nodes, {graph[0].begin(), graph[0].end()});
  const auto test = [&](std::uint64_t samples) {
    return test_network(network, {samples, seed}, {.rounds = 60}, execution).front();
  };
  BenchmarkRow row{.workload = "degrees test, N = 1574, 60 rounds",
                   .edges = static_cast<double>(network.edges.size())};
  row.correct = test(1).summary["triangles"].mean == 24'120;
  const std::uint64_t samples = execution.device == "cpu" ? 50 * thread_count() : 10'000;
  const Stopwatch watch;
  row.plan_seconds = test(samples).plan_seconds;
  row.seconds = (watch.seconds() - row.plan_seconds) / static_cast<double>(samples);
  return row;
}

BenchmarkRow run_workload(std::size_t index, const Execution& execution) {
  if (index < workloads.size()) return run(workloads.at(index), execution);
  if (index == workloads.size()) return run_degrees_test(execution);
  return run_urn_workload(index - workloads.size() - 1, execution);
}

}  // namespace

std::vector<BenchmarkRow> run_benchmark(const Execution& execution) {
  std::vector<std::string> devices{execution.device};
  if (execution.device == "auto") {
    devices = {"cpu"};
    for (const Gpu& gpu : find_devices().gpus) devices.push_back(fmt::format("cuda:{}", gpu.index));
  }
  constexpr std::size_t count = workloads.size() + 1 + urn_workload_count;
  std::vector<BenchmarkRow> rows;
  with_threads(execution.threads, [&] {
    for (const std::string& device : devices) {
      const Execution own{device, execution.threads, execution.batch_bytes, nullptr};
      for (std::size_t i = 0; i < count; ++i) {
        rows.push_back(run_workload(i, own));
        rows.back().device = device == "cpu" ? fmt::format("cpu x{}", thread_count()) : device;
        if (!execution.progress) continue;
        execution.progress("timing", static_cast<double>(rows.size()) /
                                         static_cast<double>(devices.size() * count));
      }
    }
  });
  return rows;
}

}  // namespace fermigraph
