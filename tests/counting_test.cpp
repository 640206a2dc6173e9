// Each way in which the CPU counts at a node, against a search of its neighbours' lists.
#include <algorithm>
#include <map>
#include <numeric>

#include "host/cpu/graph_counter.hpp"
#include "tests/support/support.hpp"

namespace fermigraph::test {
namespace {

std::vector<NodeCounts> by_search(Node nodes, std::span<const Edge> edges, bool directed) {
  std::vector<std::map<Node, std::uint32_t>> arcs(nodes);
  std::vector<NodeCounts> counts(nodes);
  for (const Edge edge : edges) {
    for (const Edge arc : {edge, Edge{edge.target, edge.source}}) {
      ++arcs[arc.source][arc.target];
      ++arcs[arc.target][arc.source];
      ++counts[arc.source].out_degree;
      ++counts[arc.target].in_degree;
      if (directed) break;
    }
  }
  for (Node a = 0; a < nodes; ++a) {
    counts[a].degree = arcs[a].size();
    for (const auto& [b, ab] : arcs[a]) {
      counts[a].neighbor_degrees += arcs[b].size();
      // Each edge is searched once, from its end with fewer neighbours.
      if (std::pair(arcs[b].size(), b) < std::pair(arcs[a].size(), a)) continue;
      for (const auto& [c, ac] : arcs[a]) {
        const auto bc = arcs[b].find(c);
        if (bc == arcs[b].end()) continue;
        ++counts[c].cycles;
        counts[c].arc_triangles += std::uint64_t{ab} * ac * bc->second;
      }
    }
  }
  return counts;
}

bool same(const NodeSums& a, const NodeCounts& counts) {
  NodeSums b;
  b.add(counts, false);
  return a.degree == b.degree && a.out_degree == b.out_degree && a.in_degree == b.in_degree &&
         a.neighbor_degrees == b.neighbor_degrees && a.cycles == b.cycles &&
         a.clustering == b.clustering;
}

void check_counts(Node nodes, std::span<const Edge> edges, bool directed) {
  CAPTURE(nodes);
  CAPTURE(directed);
  const std::vector<NodeCounts> exact = by_search(nodes, edges, directed);
  CHECK(std::ranges::any_of(exact, [](const NodeCounts& node) { return node.cycles > 0; }));
  std::size_t threads = 0;
  for_each_vector_width([&] {
    GraphCounter counter({nodes, directed, Depth::cycles}, {std::vector<NodeSums>(nodes)},
                         ++threads);
    counter.count(edges);
    CHECK(std::ranges::equal(counter.node_records().sums, exact, same));
  });
}

std::vector<Edge> graph_of(std::string_view name, const ModelOptions& options) {
  const Ensemble graph = sample(make_model(name, options), {1, 1});
  return {graph[0].begin(), graph[0].end()};
}

bool has_hubs(Node nodes, std::span<const Edge> edges) {
  std::vector<std::uint32_t> degrees(nodes);
  for (const Edge edge : edges) ++degrees[edge.source], ++degrees[edge.target];
  std::vector<Node> order(nodes);
  std::ranges::iota(order, 0);
  std::ranges::sort(order, {}, [&](Node node) { return degrees[node]; });
  std::vector<Node> ranks(nodes);
  for (Node rank = 0; rank < nodes; ++rank) ranks[order[rank]] = rank;
  return HubCounter::serves({nodes}, degrees, ranks);
}

TEST_SUITE_BEGIN("counting");

TEST_CASE("small graphs, with rows of one, two and four words") {
  for (const Node nodes : {64, 65, 256}) {
    for (const bool directed : {false, true}) {
      check_counts(nodes,
                   graph_of("fitness", {.nodes = nodes, .mean_degree = 12, .directed = directed}),
                   directed);
    }
  }
}

TEST_CASE("triangles with three hubs, two, one and none") {
  for (const Node nodes : {257, 512, 513, 900}) {
    const std::vector<Edge> edges =
        graph_of("points", {.nodes = nodes, .temperature = 0, .mean_degree = 12});
    CHECK(has_hubs(nodes, edges));
    check_counts(nodes, edges, false);
  }
  const std::vector<Edge> edges =
      graph_of("fitness", {.nodes = 4000, .temperature = 0.6, .mean_degree = 10});
  CHECK(has_hubs(4000, edges));
  check_counts(4000, edges, false);
}

TEST_CASE("short lists, which lead to other lists and to a core, in buckets of nodes") {
  for (const bool directed : {false, true}) {
    const ModelOptions options{.nodes = 70'000,
                               .temperature = 0.7,
                               .mean_degree = 3,
                               .directed = directed,
                               .exponential_fitness = true,
                               .cost = "log"};
    check_counts(70'000, graph_of("ring", options), directed);
  }
}

TEST_CASE("lists too long for a signature, below the core") {
  // Triangles can be counted in any order of the nodes. In this one, isolated nodes come last.
  constexpr Node nodes = 2000;
  const std::vector<Edge> arcs =
      graph_of("uniform", {.nodes = 120, .mean_degree = 70, .directed = true});
  Adjacency upward;
  ArcJoiner joiner;
  upward.build(joiner.join(arcs, nodes, 1, upward), nodes, 1, [](Edge edge, const auto& add) {
    add(edge.source, upward_entry(target_of(edge), edge.target >= mutual_flag));
  });
  DenseCore core;
  core.fill(upward, true);
  REQUIRE(upward[0].size() > 64);
  REQUIRE_FALSE(core.holds(119));
  TriangleCounter counter;
  counter.count(upward, true, 1);
  const std::vector<NodeCounts> exact = by_search(nodes, arcs, true);
  for (Node node = 0; node < 120; ++node) {
    CHECK(counter.triangles(node) == exact[node].cycles);
    CHECK(counter.arc_triangles(node) == exact[node].arc_triangles);
  }
}

TEST_SUITE_END();

}  // namespace
}  // namespace fermigraph::test
