// Public networks, from the folder that FERMIGRAPH_TEST_DATA names.
#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <ranges>

#include "host/support/json.hpp"
#include "tests/support/support.hpp"

namespace fermigraph::test {
namespace {

/// Compares a sampled mean with an exact one, by the samples' own standard error.
void check_mean(const Distribution& sampled, double exact) {
  CAPTURE(sampled.name);
  CHECK(std::abs(sampled.mean - exact) < z_limit * sampled.sd / std::sqrt(sampled.defined));
}

void check_sd(const Distribution& sampled, double exact) {
  CAPTURE(sampled.name);
  CHECK(std::abs(sampled.sd / exact - 1) < z_limit / std::sqrt(2 * sampled.defined));
}

/// By the root of each component.
std::map<Node, Node> component_sizes(const Network& network) {
  std::vector<Node> parent(network.nodes);
  std::ranges::iota(parent, 0);
  const auto root = [&](Node node) {
    while (parent[node] != node) node = parent[node] = parent[parent[node]];
    return node;
  };
  for (const Edge edge : network.edges) parent[root(edge.source)] = root(edge.target);
  std::map<Node, Node> sizes;
  for (Node node = 0; node < network.nodes; ++node) ++sizes[root(node)];
  return sizes;
}

TEST_SUITE_BEGIN("real_data");

TEST_CASE("real networks in every format have their published counts") {
  const Json all = Json::parse(read_file(data_file("networks/expected.json")))["networks"];
  std::map<std::string, ReadOptions> options{
      {"flights-airport.csv", {.directed = true}},
      {"routes.dat", {.directed = true, .columns = {"3", "5"}}},
      {"out.opsahl-collaboration", {.bipartite = true}}};
  for (const auto& file : all.items()) {
    CAPTURE(file.key());
    const Json& expected = file.value();
    const Network network = read_network(data_file("networks/" + file.key()), options[file.key()]);
    Json found = Json::parse(stats_report(network, statistics(network)).json);
    for (const std::string key : {"nodes", "directed", "weighted", "bipartite", "layer_sizes",
                                  "self_loops_dropped", "repeats_merged"}) {
      CAPTURE(key);
      CHECK(found[key] == expected.value(key, Json()));
    }
    const auto same = [](const Json& a, const Json& b) {
      return std::abs(real_of(a) - real_of(b)) < 1e-9;
    };
    for (const char* key :
         {"edges", "max_degree", "max_in_degree", "max_out_degree", "reciprocity"}) {
      if (expected.contains(key)) CHECK(same(found["statistics"][key], expected[key]));
    }
    const Summary plain = statistics(make_network(network.nodes, network.edges));
    const Json& undirected = expected["undirected"];
    for (const char* key : {"edges", "triangles", "transitivity", "isolated_nodes"}) {
      CHECK(same(plain[key].mean, undirected[key]));
    }
    CHECK(same(plain["mean_clustering"].mean, undirected["average_local_clustering"]));
    CHECK(same(plain["assortativity"].mean, undirected["degree_assortativity"]));
    const std::map<Node, Node> sizes = component_sizes(network);
    CHECK(undirected["components"] == sizes.size());
    CHECK(undirected["largest_component"] == std::ranges::max(sizes | std::views::values));
    if (network.coordinates.geographic) {
      CHECK(expected["nodes_without_coordinates"] ==
            std::ranges::count_if(network.coordinates.values, [](double x) {
              return std::isnan(x);
            }) / 2);
    }
  }
}

TEST_CASE("real files keep their labels and coordinates") {
  const Network cables = read_network(data_file("networks/Kdl.graphml"));
  REQUIRE(cables.coordinates.geographic);
  CHECK(cables.coordinates.values[0] == 37.95143);
  CHECK(cables.coordinates.values[1] == -91.77127);
  const Network airports = read_network(data_file("networks/USAir97.net"));
  CHECK(airports.labels.at(5) == "St Mary's");
  CHECK(airports.coordinates.values.at(4) == 0.1014);
}

TEST_CASE("the fitness null of wiki-Vote") {
  const Fit fit =
      fermigraph::fit(read_network(data_file("networks/wiki-Vote.txt"), {.directed = false}));
  CHECK(std::abs(fit.log_likelihood + 427718.7957) < 1e-4);
  const Summary summary = statistics(fit.model, {300, 1});
  check_mean(summary["edges"], 100'762);
  check_sd(summary["edges"], 302.7);
  check_mean(summary["triangles"], 397'771);
}

TEST_CASE("the fitness null of the US airport network") {
  const Fit fit = fermigraph::fit(
      read_network(data_file("networks/out.opsahl-usairport"), {.directed = false}));
  const Summary summary = statistics(fit.model, {1000, 1});
  check_mean(summary["edges"], 17'215);
  check_sd(summary["edges"], 110.83);
  check_mean(summary["triangles"], 152'663.05);
  check_sd(summary["triangles"], 2792.95);
  check_mean(summary["isolated_nodes"], 156.17);
}

TEST_CASE("the airports against their degrees give the published null means") {
  const Network network =
      read_network(data_file("networks/out.opsahl-usairport"), {.directed = false});
  const TestResult result = test_network(network, {200, 1})[0];
  // Means and standard deviations of 100 samples by Global Curveball, and half of the last digit.
  const std::map<std::string, std::array<double, 3>> published{
      {"triangles", {149'550, 1110, 5}},
      {"transitivity", {0.2343, 0.0017, 5e-5}},
      {"mean_clustering", {0.3364, 0.0056, 5e-5}},
      {"assortativity", {-0.2630, 0.0042, 5e-5}}};
  for (const auto& entry : published) {
    CAPTURE(entry.first);
    const auto [mean, sd, rounding] = entry.second;
    const Distribution& ours = result.summary[entry.first];
    CHECK(std::abs(ours.mean - mean) < z_limit * sd * std::sqrt(1.0 / 100 + 1.0 / 200) + rounding);
    CHECK(std::abs(ours.sd - sd) < z_limit * sd * std::sqrt(1.0 / 200 + 1.0 / 400) + rounding);
    CHECK(result.verdict(entry.first).p_upper == 1.0 / 201);
  }
}

TEST_SUITE_END();

}  // namespace
}  // namespace fermigraph::test
