// Statistics against their definitions, computed from a dense adjacency matrix.
#include <algorithm>
#include <cmath>
#include <map>

#include "host/statistics/accumulator.hpp"
#include "tests/support/support.hpp"

namespace fermigraph::test {
namespace {

using doctest::Approx;

struct Reference {
  std::map<std::string, double> values;
  std::map<std::string, std::map<std::uint32_t, double>> curves;
};

Reference by_definition(const Network& network) {
  const std::size_t n = network.nodes;
  std::vector<std::vector<std::uint8_t>> arcs(n, std::vector<std::uint8_t>(n));  // A + A'.
  std::vector<double> out(n);
  std::vector<double> in(n);
  for (const Edge e : network.edges) {
    arcs[e.source][e.target] = arcs[e.target][e.source] += network.directed ? 1 : 2;
    ++out[e.source];
    ++in[e.target];
  }
  std::vector<std::vector<std::size_t>> neighbors(n);
  for (std::size_t i = 0; i < n; ++i) {
    for (std::size_t j = 0; j < n; ++j) {
      if (arcs[i][j] != 0) neighbors[i].push_back(j);
    }
  }
  Reference r;
  auto& v = r.values;
  std::map<std::string, double> sum;
  const auto nodes = static_cast<double>(n);
  for (std::size_t i = 0; i < n; ++i) {
    const auto k = static_cast<double>(neighbors[i].size());
    double cycles = 0, total = 0, mutual = 0, beside = 0;
    for (const std::size_t j : neighbors[i]) {
      total += arcs[i][j];
      mutual += arcs[i][j] == 2 ? 1 : 0;
      beside += static_cast<double>(neighbors[j].size());
      for (const std::size_t l : neighbors[i]) {
        cycles += arcs[i][j] * arcs[j][l] * arcs[l][i];
        sum["closed"] += std::min<int>(arcs[j][l], 1);
      }
    }
    const double clustering = k < 2 ? 0 : cycles / (2 * (total * (total - 1) - 2 * mutual));
    v["mean_clustering"] += clustering / nodes;
    v["max_degree"] = std::max(v["max_degree"], k);
    v["isolated_nodes"] += k == 0 ? 1 : 0;
    sum["k"] += k;
    sum["k2"] += k * k;
    sum["k3"] += k * k * k;
    sum["kk"] += k * beside;
    sum["mutual"] += mutual;
    const auto degree = static_cast<std::uint32_t>(k);
    r.curves["degree_distribution"][degree] += 1 / nodes;
    r.curves["clustering_by_degree"][degree] += clustering / nodes;
    r.curves["neighbor_degree_by_degree"][degree] += k == 0 ? 0 : beside / k / nodes;
  }
  for (const auto& [degree, share] : r.curves["degree_distribution"]) {
    r.curves["clustering_by_degree"][degree] /= share;
    r.curves["neighbor_degree_by_degree"][degree] /= share;
  }
  v["edges"] = static_cast<double>(network.edges.size());
  v["mean_degree"] = (network.directed ? v["edges"] : sum["k"]) / nodes;
  v["degree_variance"] = sum["k2"] / nodes - std::pow(sum["k"] / nodes, 2);
  v["triangles"] = sum["closed"] / 6;
  v["transitivity"] = sum["closed"] / (sum["k2"] - sum["k"]);
  const double end_mean = sum["k2"] / sum["k"];
  v["assortativity"] =
      (sum["kk"] / sum["k"] - end_mean * end_mean) / (sum["k3"] / sum["k"] - end_mean * end_mean);
  if (network.directed) {
    v["reciprocity"] = sum["mutual"] / v["edges"];
    v["max_in_degree"] = std::ranges::max(in);
    v["max_out_degree"] = std::ranges::max(out);
    for (std::size_t i = 0; i < n; ++i) {
      v["in_degree_variance"] += std::pow(in[i] - v["mean_degree"], 2) / nodes;
      v["out_degree_variance"] += std::pow(out[i] - v["mean_degree"], 2) / nodes;
    }
  }
  return r;
}

void check_against(const Summary& summary, const Reference& reference) {
  CHECK(summary.statistics.size() == reference.values.size());
  for (const Distribution& statistic : summary.statistics) {
    CAPTURE(statistic.name);
    const double exact = reference.values.at(statistic.name);
    // The reference's plain sums lose a few digits.
    CHECK(std::abs(statistic.mean - exact) <=
          (statistic.integer ? 0 : 1e-10 * (1 + std::abs(exact))));
  }
  for (const Curve& curve : summary.curves) {
    CAPTURE(curve.name);
    const auto& exact = reference.curves.at(curve.name);
    CHECK(curve.points.size() == exact.size());
    CHECK(std::ranges::all_of(curve.points, [&](const CurvePoint& point) {
      return point.value == Approx(exact.at(point.degree)).epsilon(1e-10);
    }));
  }
}

Network cycle(Node nodes, bool directed) {
  std::vector<Edge> edges(nodes);
  for (Node i = 0; i < nodes; ++i) edges[i] = {i, (i + 1) % nodes};
  return make_network(nodes, edges, directed);
}

TEST_SUITE_BEGIN("statistics");

TEST_CASE("every statistic matches its definition, on sparse graphs, dense ones and hubs") {
  struct Shape {
    std::uint64_t nodes;
    double temperature;
    double mean_degree;
  };
  for (const Shape shape : {Shape{12, 1, 4},
                            {100, 1, 9},
                            {150, 2, 70},
                            {256, 2, 30},
                            {3000, 0.3, 6},
                            {4000, 4, 5},
                            {2500, 9, 70}}) {
    for (const bool directed : {false, true}) {
      CAPTURE(shape.nodes);
      CAPTURE(directed);
      const Model model = make_model("fitness", {.nodes = shape.nodes,
                                                 .temperature = shape.temperature,
                                                 .mean_degree = shape.mean_degree,
                                                 .directed = directed});
      const Ensemble graph = sample(model, {1, 1});
      const Network network =
          make_network(model.nodes(), {graph[0].begin(), graph[0].end()}, directed);
      const Reference reference = by_definition(network);
      check_against(statistics(network, {}, {.threads = 3}), reference);
      check_against(statistics(model, {1, 1}), reference);
    }
  }
}

TEST_CASE("four-cycles match a walk along every path of three edges") {
  for (const std::uint64_t side : {5, 100, 600}) {
    CAPTURE(side);
    const Ensemble arcs =
        sample(make_model("fitness",
                          {.nodes = side, .temperature = 1.5, .mean_degree = 3, .directed = true}),
               {1, 1});
    const Network network = two_layers(make_network(side, {arcs[0].begin(), arcs[0].end()}, true));
    std::vector<std::vector<Node>> neighbors(network.nodes);
    for (const Edge e : network.edges) {
      neighbors[e.source].push_back(e.target);
      neighbors[e.target].push_back(e.source);
    }
    double paths = 0, closed = 0;
    std::map<std::uint32_t, double> by_degree;
    for (Node a = 0; a < network.nodes; ++a) {
      for (const Node b : neighbors[a]) {
        for (const Node c : neighbors[b]) {
          for (const Node d : neighbors[c]) {
            if (c == a || d == b) continue;
            const auto closes = static_cast<double>(std::ranges::count(neighbors[a], d));
            ++paths;
            closed += closes;
            by_degree[neighbors[a].size()] += closes / 2;
          }
        }
      }
    }
    const Summary summary = statistics(network);
    CHECK(summary["four_cycles"].mean == closed / 8);
    CHECK(summary["bipartite_clustering"].mean == Approx(closed / paths));
    for (const CurvePoint& point : summary.curves.at(1).points) {
      CHECK(point.value * static_cast<double>(point.nodes) == Approx(by_degree[point.degree]));
    }
    CHECK_REFUSED(statistics(network, {.names = {"triangles"}}), "use four_cycles");
  }
  CHECK_REFUSED(statistics(cycle(4, false), {.names = {"four_cycles"}}), "bipartite");
}

TEST_CASE("triangle counts pass 32 bits") {
  const Folder folder;
  CHECK(statistics(uniform(40, 1), {1, 1}, {.per_node = folder / "n.csv"})["triangles"].mean ==
        9880);
  CHECK(contains(read_file(folder / "n.csv"), "\n39,39,741,1,39\n"));
  CHECK(statistics(uniform(3000, 1), {1, 1})["triangles"].mean == 4'495'501'000);
}

TEST_CASE("mutual arcs are one neighbour") {
  const Folder folder;
  const Network network = make_network(4, {{0, 1}, {1, 0}, {0, 2}, {2, 0}, {1, 2}, {2, 1}, {2, 3}});
  const Summary summary = statistics(network, {.per_node = folder / "n.csv"});
  CHECK(summary["transitivity"].mean == 0.6);
  CHECK(summary["assortativity"].mean == Approx(-5.0 / 7).epsilon(1e-15));
  CHECK(read_file(folder / "n.csv") ==
        "node,degree,triangles,clustering,neighbor_degree\n0,2,1,1,2.5\n1,2,1,1,2.5\n"
        "2,3,1,0.3333333333333333,1.6666666666666667\n3,1,0,0,3\n");
  CHECK(statistics(network, {.convention = Convention::igraph})["mean_clustering"].mean ==
        Approx(7.0 / 9));
}

TEST_CASE("a directed 3-cycle has clustering 1/2, or 1 as igraph counts") {
  CHECK(statistics(cycle(3, true))["mean_clustering"].mean == 0.5);
  CHECK(statistics(cycle(3, true), {.convention = Convention::igraph})["mean_clustering"].mean ==
        1);
}

TEST_CASE("an undefined statistic has a reason, and is not averaged in") {
  const Summary regular = statistics(cycle(7, false));
  CHECK(std::isnan(regular["assortativity"].mean));
  CHECK(contains(regular["assortativity"].undefined_reason, "all degrees are equal"));
  // On three nodes only the path has unequal degrees, with probability 3/8.
  const Summary mixed = statistics(uniform(3, 0.5), {8000, 1});
  CHECK(mixed["assortativity"].mean == -1);
  CHECK(std::abs(static_cast<double>(mixed["assortativity"].defined) - 3000) <
        z_limit * std::sqrt(8000 * 15.0 / 64));
  const Network edge = make_network(2, {{0, 1}});
  CHECK(statistics(edge)["transitivity"].mean == 0);
  CHECK(statistics(edge, {.convention = Convention::igraph})["transitivity"].defined == 0);
}

TEST_CASE("a summary is exact, and does not depend on the order of the values") {
  std::vector<double> values;
  for (int i = -300; i <= 300; ++i) values.push_back(1e15 + i);
  const auto summarise = [&] {
    Accumulator sums(true);
    for (const double value : values) sums.add(value);
    return sums.distribution();
  };
  const Distribution rising = summarise();
  CHECK(rising.mean == 1e15);
  CHECK(rising.sd == Approx(std::sqrt(601.0 * 602 / 12)).epsilon(1e-15));
  CHECK(rising.histogram.bin_width == 16);
  CHECK(rising.histogram.counts.at(1) == 16);
  std::ranges::rotate(values, values.begin() + 400);
  std::ranges::reverse(values);
  const Distribution mixed = summarise();
  CHECK(mixed.sum_of_squares == rising.sum_of_squares);
  CHECK(mixed.histogram.first_bin == rising.histogram.first_bin);
  CHECK(mixed.histogram.counts == rising.histogram.counts);
}

TEST_CASE("a request that cannot fit is refused with its size and a way out") {
  const Model model = make_model("uniform", {.nodes = 1'000'000, .temperature = INFINITY, .mu = 0});
  CHECK_REFUSED(statistics(model, {}), "2.5e+11 edges");
  CHECK_REFUSED(statistics(model, {}), "--statistics edges");
  CHECK_REFUSED(sample(model, {}), "stream them");
  const Folder folder;
  CHECK_REFUSED(write_samples(model, {1'000'000}, folder / "g.csv"), "the disk has");
}

TEST_CASE("a network filled in by hand is checked") {
  CHECK_REFUSED(statistics(Network{.nodes = 3, .edges = {{0, 1}, {0, 1}}}), "make_network");
  CHECK_REFUSED(make_network(3, {{0, 3}}), "(0, 3)");
  CHECK_REFUSED(statistics(cycle(3, false), {.names = {"girth"}}), "'girth'");
}

TEST_SUITE_END();

}  // namespace
}  // namespace fermigraph::test
