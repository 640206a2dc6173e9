// The degree-preserving chain against a list of all the graphs with those degrees.
#include <algorithm>
#include <map>
#include <mutex>
#include <random>

#include "tests/support/support.hpp"

namespace fermigraph::test {
namespace {

using Graph = std::vector<Edge>;

Network bipartite(Node first, Node second, Graph edges) {
  Network network = make_network(first + second, std::move(edges));
  network.layer_sizes = {first, second};
  return network;
}

/// Tries every pair, present and absent.
std::vector<Graph> graphs_with_degrees_of(const Network& network) {
  const std::size_t targets = network.directed ? network.nodes : 0;
  std::vector<int> wanted(targets + network.nodes);
  for (const Edge edge : network.edges) {
    ++wanted[edge.source];
    ++wanted[targets + edge.target];
  }
  Graph pairs;
  for (Node i = 0; i < network.nodes; ++i) {
    for (Node j = network.directed ? 0 : i; j < network.nodes; ++j) {
      const Node first = network.layer_sizes ? (*network.layer_sizes)[0] : 0;
      if (i != j && (first == 0 || (i < first && j >= first))) pairs.push_back({i, j});
    }
  }
  std::vector<Graph> all;
  Graph chosen;
  const std::function<void(std::size_t)> extend = [&](std::size_t next) {
    if (chosen.size() == network.edges.size()) all.push_back(chosen);
    for (; next < pairs.size(); ++next) {
      int& from = wanted[pairs[next].source];
      int& to = wanted[targets + pairs[next].target];
      if (from == 0 || to == 0) continue;
      --from, --to;
      chosen.push_back(pairs[next]);
      extend(next + 1);
      chosen.pop_back();
      ++from, ++to;
    }
  };
  extend(0);
  return all;
}

/// The network, and then its samples in any order.
std::vector<Graph> chain_samples(const Network& network, const Samples& samples,
                                 std::optional<std::uint64_t> rounds = {}, unsigned threads = 0) {
  std::vector<Graph> graphs;
  std::mutex lock;
  TestOptions options{.rounds = rounds};
  options.statistics.names = {"edges"};
  options.statistics.custom = {{"seen", [&](std::span<const Edge> edges) {
                                  const std::scoped_lock guard(lock);
                                  std::ranges::sort(
                                      graphs.emplace_back(edges.begin(), edges.end()));
                                  return 0.0;
                                }}};
  test_network(network, samples, options, {.device = "cpu", .threads = threads});
  return graphs;
}

void check_uniform(const Network& network, std::size_t expected_graphs) {
  const std::vector<Graph> all = graphs_with_degrees_of(network);
  CHECK(all.size() == expected_graphs);
  std::vector<double> counts(all.size());
  const std::vector<Graph> graphs = chain_samples(network, {20'000, 1});
  std::size_t strangers = 0;
  for (const Graph& graph : std::span(graphs).subspan(1)) {
    const auto found = std::ranges::lower_bound(all, graph);
    if (found == all.end() || *found != graph) {
      ++strangers;
    } else {
      ++counts[found - all.begin()];
    }
  }
  CHECK(strangers == 0);
  const std::vector<double> equal(all.size(), 1.0 / static_cast<double>(all.size()));
  CHECK(chi_square_p_value(counts, equal) > significance);
}

const Network& lopsided() {
  static const Network network =
      make_network(7, {{0, 1}, {0, 2}, {0, 3}, {0, 4}, {1, 2}, {1, 5}, {2, 3}, {4, 6}});
  return network;
}

TEST_SUITE_BEGIN("chain");

TEST_CASE("undirected graphs come equally often") {
  check_uniform(make_network(4, {{0, 1}, {1, 2}, {2, 3}}), 2);
  // 60 hexagons, and 10 pairs of triangles.
  check_uniform(make_network(6, {{0, 1}, {1, 2}, {0, 2}, {3, 4}, {4, 5}, {3, 5}}), 70);
  check_uniform(make_network(9, {{0, 1}, {2, 3}, {4, 5}, {6, 7}}), 105);
  check_uniform(lopsided(), graphs_with_degrees_of(lopsided()).size());
}

TEST_CASE("directed graphs come equally often, also where the degrees force a cycle") {
  check_uniform(make_network(3, {{0, 1}, {1, 2}, {2, 0}}, true), 2);
  // The derangements of five.
  check_uniform(make_network(5, {{0, 1}, {1, 2}, {2, 3}, {3, 4}, {4, 0}}, true), 44);
  Graph nested{{0, 1}, {1, 2}, {2, 0}, {3, 4}, {4, 5}, {5, 3}};
  for (Node i = 0; i < 9; ++i) nested.push_back({i / 3, 3 + i % 3});
  check_uniform(make_network(6, nested, true), 4);
  const Network mixed =
      make_network(5, {{0, 1}, {1, 0}, {0, 2}, {0, 3}, {2, 3}, {3, 1}, {4, 0}, {4, 2}}, true);
  check_uniform(mixed, graphs_with_degrees_of(mixed).size());
}

TEST_CASE("bipartite graphs come equally often") {
  // The 4 x 4 matrices with two ones in each row and column.
  check_uniform(bipartite(4, 4, {{0, 4}, {0, 5}, {1, 4}, {1, 5}, {2, 6}, {2, 7}, {3, 6}, {3, 7}}),
                90);
  const Network uneven = bipartite(3, 5, {{0, 3}, {0, 4}, {0, 5}, {0, 6}, {1, 3}, {1, 7}, {2, 4}});
  check_uniform(uneven, graphs_with_degrees_of(uneven).size());
}

TEST_CASE("with many trades in each step, a node's partner in a matching is uniform") {
  constexpr Node nodes = 200;
  Graph matching;
  for (Node i = 0; i < nodes; i += 2) matching.push_back({i, i + 1});
  const std::vector<Graph> graphs = chain_samples(make_network(nodes, matching), {4000, 1});
  std::vector<double> partners(nodes - 1);
  for (const Graph& graph : std::span(graphs).subspan(1)) ++partners[graph[0].target - 1];
  CHECK(chi_square_p_value(partners, std::vector(nodes - 1, 1.0 / (nodes - 1))) > significance);
}

TEST_CASE("after one round, the network is as like a sample as another sample is") {
  const std::vector<Graph> all = graphs_with_degrees_of(lopsided());
  std::mt19937 random(1);
  const auto shared = [](const Graph& a, const Graph& b) {
    return static_cast<double>(
        std::ranges::count_if(a, [&](Edge edge) { return std::ranges::binary_search(b, edge); }));
  };
  double sum = 0;
  double squares = 0;
  for (std::uint64_t seed = 0; seed < 1500; ++seed) {
    const auto graphs = chain_samples(make_network(7, all[random() % all.size()]), {2, seed}, 1);
    const double gap = shared(graphs[0], graphs[1]) + shared(graphs[0], graphs[2]) -
                       2 * shared(graphs[1], graphs[2]);
    sum += gap;
    squares += gap * gap;
  }
  CHECK(std::abs(sum) < z_limit * std::sqrt(squares));
}

TEST_CASE("the default length suffices among hubs, and a short chain is reported") {
  for (const bool directed : {false, true}) {
    // Below T = 1, the degrees have the exponent 2.
    const Model model = make_model(
        "fitness", {.nodes = 2000, .temperature = 0.6, .mean_degree = 8, .directed = directed});
    const Ensemble drawn = sample(model, {1, 1});
    const Network typical = make_network(2000, {drawn[0].begin(), drawn[0].end()}, directed);
    const TestResult usual = test_network(typical, {60, 1})[0];
    TestOptions options;
    options.rounds = 5 * usual.mixing.value_or(Mixing()).rounds;
    const TestResult longer = test_network(typical, {60, 2}, options)[0];
    for (const char* name : {"triangles", "assortativity"}) {
      const Distribution& a = usual.summary[name];
      const Distribution& b = longer.summary[name];
      CHECK(std::abs(a.mean - b.mean) < z_limit * std::hypot(a.sd, b.sd) / std::sqrt(60));
    }
    const auto warns = [](const TestResult& result) {
      return contains(test_report({&result, 1}).json, "too short");
    };
    CHECK_FALSE(warns(usual));
    options.rounds = 4;
    CHECK(warns(test_network(typical, {1, 1}, options)[0]));
  }
}

TEST_CASE("chains that run abreast end as they do alone, at every vector width") {
  const Ensemble drawn =
      sample(make_model("fitness", {.nodes = 300, .mean_degree = 6, .directed = true}), {1, 1});
  const Graph arcs(drawn[0].begin(), drawn[0].end());
  // In so large a pool, about one draw in 200,000 needs a second random word.
  Graph hub;
  for (Node i = 0; i < 20'000; ++i)
    hub.insert(hub.end(), {{0, 1 + i}, {20'001 + i, 20'001 + (i + 1) % 20'000}});
  for (const Network& network :
       {make_network(300, arcs), make_network(300, arcs, true),
        two_layers(make_network(300, arcs, true)), make_network(40'001, hub)}) {
    std::vector<Graph> alone = chain_samples(network, {1, 1, 5}, 4);
    for (std::uint64_t i = 6; i < 16; ++i) alone.push_back(chain_samples(network, {1, 1, i}, 4)[1]);
    for_each_vector_width([&] {
      const bool same = chain_samples(network, {11, 1, 5}, 4, 1) == alone;
      CHECK(same);
    });
  }
}

TEST_CASE("the samples of a network beyond the cache keep its degrees, on any number of threads") {
  const Ensemble drawn =
      sample(make_model("fitness", {.nodes = 20'000, .temperature = 2, .mean_degree = 15}), {1, 1});
  const Network network = make_network(20'000, {drawn[0].begin(), drawn[0].end()});
  const auto graphs = chain_samples(network, {1, 1}, 3, 1);
  const bool same = chain_samples(network, {1, 1}, 3, 3) == graphs;
  CHECK(same);
  std::vector<int> gaps(20'000);
  for (std::size_t i = 0; i < graphs[0].size(); ++i) {
    ++gaps[graphs[0][i].source], ++gaps[graphs[0][i].target];
    --gaps[graphs[1].at(i).source], --gaps[graphs[1][i].target];
  }
  CHECK(std::ranges::count(gaps, 0) == 20'000);
  CHECK(make_network(20'000, graphs[1]).edges.size() == graphs[0].size());
}

TEST_CASE("a network that is alone with its degrees gets no p-value") {
  for (const Network& network : {make_network(3, {}), make_network(2, {{0, 1}}),
                                 make_network(4, {{0, 1}, {0, 2}, {0, 3}, {1, 2}})}) {
    const TestResult result = test_network(network, {20, 1})[0];
    for (const Distribution& d : result.summary.statistics)
      CHECK(std::isnan(result.verdict(d.name).p_upper));
  }
}

TEST_SUITE_END();

}  // namespace
}  // namespace fermigraph::test
