// Tests and four-cycles on the GPU back end against the CPU.
#include "host/support/json.hpp"
#include "tests/support/support.hpp"

namespace fermigraph::test {
namespace {

void check_same_as_cpu(const Network& network, std::uint64_t samples, const Null& null = {},
                       std::uint64_t batch_bytes = 0) {
  const Folder folder;
  std::vector<std::string> results;
  for (const std::string device : {"cpu", "cuda"}) {
    TestOptions options{.nulls = {null}};
    options.statistics.per_node = folder / "nodes.csv";
    if (batch_bytes != 0) options.statistics.names = {"all"};
    const auto tested = test_network(network, {samples, 1}, options, {device, 0, batch_bytes});
    CHECK(tested[0].summary.device.starts_with(device));
    results.push_back(Json::parse(test_report(tested).json)["statistics"].dump() +
                      read_file(folder / "nodes.csv"));
  }
  const bool same = results[0] == results[1];
  CHECK(same);
}

Network with_hubs(std::uint64_t nodes, double mean_degree, bool directed) {
  const Model model =
      make_model("fitness", {.nodes = nodes, .mean_degree = mean_degree, .directed = directed});
  const Ensemble graph = sample(model, {1, 1}, {.device = "cpu"});
  return make_network(model.nodes(), {graph[0].begin(), graph[0].end()}, directed);
}

TEST_SUITE_BEGIN("device");

TEST_CASE("small: chains equal the CPU's") {
  check_same_as_cpu(make_network(3, {}), 2);
  check_same_as_cpu(make_network(3, {{0, 1}, {1, 2}, {2, 0}}, true), 40);
  for (const bool directed : {false, true}) check_same_as_cpu(with_hubs(150, 6, directed), 35);
  check_same_as_cpu(two_layers(with_hubs(70, 5, true)), 35);
  check_same_as_cpu(with_hubs(100, 6, false), 9, {}, 100'000);
}

TEST_CASE("small: nodes are compared with a model's samples as on the CPU") {
  for (const std::uint64_t nodes : {40, 300})
    check_same_as_cpu(with_hubs(nodes, 6, false), 9, {"fitness"});
}

TEST_CASE("four-cycles equal the CPU's, when their wedges need several windows") {
  check_same_as_cpu(two_layers(with_hubs(300, 40, true)), 2);
}

TEST_CASE("large: many chains, and a network of a million nodes, equal the CPU's") {
  check_same_as_cpu(with_hubs(1500, 20, false), 2000);
  check_same_as_cpu(with_hubs(1'000'000, 6, false), 3);
}

TEST_SUITE_END();

}  // namespace
}  // namespace fermigraph::test
