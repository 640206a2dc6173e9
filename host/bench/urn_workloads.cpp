// The urn workloads of `fermigraph bench`. Sample 0 of seed 1 has a known answer on any device.
#include "host/bench/urn_workloads.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "host/support/parallel.hpp"
#include "host/support/stopwatch.hpp"
#include "host/urn/analysis.hpp"
#include "host/urn/batches.hpp"

namespace fermigraph {
namespace {

struct UrnWorkload {
  std::string_view name;
  std::uint64_t edges;
  std::uint64_t steps;
  std::uint64_t answer;  ///< Of `checksum`.
};

constexpr std::array<UrnWorkload, urn_workload_count - 1> workloads{{
    {"urn, L = 2500, t = 1e6", 2500, 1'000'000, 17156849467838920637U},
    {"urn, L = 2, t = 1e4", 2, 10'000, 10783660595829371246U},
    {"urn, L = 1e6, t = 1e7", 1'000'000, 10'000'000, 18381252930637144444U},
}};
constexpr std::uint64_t shuffle_answer = 18100447516236252966U;

constexpr std::uint64_t seed = 1;

Urn two_classes(std::uint64_t edges) {
  return {{{edges / 2, 12, WeightLaw("uniform:0,2")}, {edges / 2, 12, WeightLaw("uniform:0,1.3")}}};
}

std::uint64_t checksum(std::uint64_t sum, double value) {
  return sum * 1'000'003 + std::bit_cast<std::uint64_t>(value);
}

/// The median of some runs of `job`, which returns how many items it made, for one item.
double seconds_for_each(const std::function<double()>& job) {
  std::vector<double> times;
  for (const Stopwatch all; times.size() < 3 || (all.seconds() < 0.5 && times.size() < 100);) {
    const Stopwatch watch;
    const double items = job();
    times.push_back(watch.seconds() / items);
  }
  std::ranges::sort(times);
  return times[times.size() / 2];
}

BenchmarkRow time_urns(const UrnWorkload& workload, const Execution& execution) {
  BenchmarkRow row{.workload = std::string(workload.name), .unit = "draws"};
  row.edges = static_cast<double>(workload.steps);
  const Stopwatch planning;
  UrnBatches batches(two_classes(workload.edges), workload.steps, {1'000'000'000'000, seed},
                     execution);
  row.plan_seconds = planning.seconds();
  const auto run_batch = [&] {
    batches.next();
    batches.run_to(workload.steps);
    return static_cast<double>(batches.size());
  };
  run_batch();
  batches.download();
  std::uint64_t sum = 0;
  for (const EdgeState& state : batches.states_of(0))
    sum = checksum(sum + state.draws, state.weight);
  row.correct = sum == workload.answer;
  row.seconds = seconds_for_each(run_batch);
  return row;
}

BenchmarkRow time_shuffles(const Execution& execution) {
  constexpr std::uint64_t events = 1'000'000;
  BenchmarkRow row{.workload = "permutation test, 1e6 events", .edges = events, .unit = "weights"};
  const EventLog log = urn_history(two_classes(2500), events, seed, 0, execution);
  const Stopwatch planning;
  TestedSet all{{}, Events::of(log)};
  for (std::uint32_t edge = 0; edge < log.edge_count; ++edge) all.set.push_back(edge);
  ShuffleInput input;
  forecast(all, &input);
  row.plan_seconds = planning.seconds();

  const UrnBackend backend =
      choose_urn_backend(execution, 0, events * UrnEngine::bytes_per_shuffled_value);
  const std::uint64_t resamples = std::min<std::uint64_t>(10'000, 32 * backend.shuffle_groups);
  row.seconds = seconds_for_each([&] {
    backend.use().shuffle(
        {&input, 1}, seed, resamples, 2 * backend.batch_bytes(execution), backend.shuffle_groups,
        [&](std::size_t /*input*/, std::uint64_t first, std::span<const double> values) {
          if (first != 0) return;
          std::uint64_t sum = 0;
          for (const double value : values) sum = checksum(sum, value);
          row.correct = sum == shuffle_answer;
        });
    return static_cast<double>(resamples);
  });
  return row;
}

}  // namespace

BenchmarkRow run_urn_workload(std::size_t index, const Execution& execution) {
  return index < workloads.size() ? time_urns(workloads.at(index), execution)
                                  : time_shuffles(execution);
}

}  // namespace fermigraph
