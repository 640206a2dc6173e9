// The GPU back end against the known answers and the CPU. This runs on a GPU if there is one, and
// always on the emulated one.
#include <algorithm>
#include <cmath>

#include "tests/support/known_answers.hpp"
#include "tests/support/law.hpp"

namespace fermigraph::test {
namespace {

const Execution& gpu() {
  static const Execution execution{.device = "cuda"};
  return execution;
}

void check_same_as_cpu(const Model& model, const Samples& samples, StatisticsOptions options = {}) {
  const Folder folder;
  std::vector<std::string> results;
  for (const Execution& execution : {Execution{.device = "cpu"}, gpu()}) {
    if (options.names.empty()) options.per_node = folder / "nodes.csv";
    const Summary summary = statistics(model, samples, options, execution);
    CHECK(summary.device.starts_with(execution.device));
    results.push_back(describe(model, samples, summary) + read_file(folder / "nodes.csv") +
                      std::to_string(fingerprint(sample(model, samples, execution))));
  }
  const bool same = results[0] == results[1];
  CHECK(same);
}

TEST_SUITE_BEGIN("device");

TEST_CASE("small: the known answers hold") { check_known_answers(gpu()); }

TEST_CASE("small: statistics equal the CPU's, down to the empty graph") {
  for (const bool directed : {false, true}) {
    for (const Node nodes : {1, 2, 4, 33, 64, 130}) {
      for (const double p : {0.0, 0.05, 0.5, 1.0}) {
        CAPTURE(nodes);
        CAPTURE(p);
        check_same_as_cpu(uniform(nodes, p, directed), {nodes == 4 ? 1U : 8U, 1});
      }
    }
    const Model hubs =
        make_model("fitness", {.nodes = 500, .mean_degree = 10, .directed = directed});
    check_same_as_cpu(hubs, {5, 1});
    check_same_as_cpu(uniform(257, 0, directed), {2, 1});
    check_same_as_cpu(uniform(257, 1, directed), {2, 1});
    check_same_as_cpu(hubs, {5, 1}, {.names = {"edges"}});
    check_same_as_cpu(hubs, {5, 1}, {.names = {"assortativity", "reciprocity"}});
  }
}

TEST_CASE("small: a network from the host is counted as on the CPU") {
  for (const Network& network :
       {make_network(4, {{0, 1}, {1, 0}, {1, 2}, {2, 0}, {2, 3}}, true), make_network(3, {})}) {
    const Model names = uniform(4, 0);
    CHECK(describe(names, {}, statistics(network, {}, gpu())) ==
          describe(names, {}, statistics(network)));
  }
}

TEST_CASE("the known answers hold in batches of any size") {
  for (const std::uint64_t bytes : {1, 100'000, 3'000'000}) {
    check_known_answers({.device = "cuda", .batch_bytes = bytes});
  }
}

TEST_CASE("a batch that takes several launches keeps its order") {
  // Drawing works in a sixteenth of the memory, and in 2 GiB at most; this is half as much again.
  const auto bytes =
      std::min<std::uint64_t>(find_devices().gpus.front().memory_bytes / 16, 1U << 31);
  const Model model = make_model("fitness", {.nodes = 50'000, .mean_degree = 20});
  const Samples samples{3 * bytes / 2 / sizeof(Edge) / 500'000, 1};
  const auto on_cpu = fingerprint(sample(model, samples, {.device = "cpu"}));
  CHECK(fingerprint(sample(model, samples, gpu())) == on_cpu);
}

TEST_CASE("each method follows the law") {
  const std::vector<double> phi = quantile_fitness(400);
  const Model model = make_model("fitness", {.mu = -6, .fitness = phi});
  const auto reference = [&](Node i, Node j) { return fermi(-phi[i] - phi[j], -6, 1); };
  for (const Method& method : forced_methods(100)) {
    check_pair_tests(pair_tests(replanned(model, method.options), reference, {200, 1}, gpu()));
  }
}

TEST_CASE("large: a million nodes, many samples and a complete graph equal the CPU's") {
  for (const bool directed : {false, true}) {
    check_same_as_cpu(
        make_model(
            "fitness",
            {.nodes = 1'000'000, .temperature = 1.5, .mean_degree = 20, .directed = directed}),
        {3, 1});
  }
  check_same_as_cpu(uniform(30, 0.3), {200'000, 1});
  CHECK(statistics(uniform(3000, 1), {}, {}, gpu())["triangles"].mean == 4'495'501'000);
}

TEST_CASE("large: a graph of more than 2^32 edges is counted by chunks") {
  const Summary summary = statistics(uniform(100'000, 1), {}, {.names = {"edges"}}, gpu());
  CHECK(summary["edges"].mean == 4'999'950'000);
}

TEST_SUITE_END();

}  // namespace
}  // namespace fermigraph::test
