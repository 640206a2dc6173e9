#include "host/statistics/catalogue.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "fermigraph/errors.hpp"

namespace fermigraph {
namespace {

using G = const GraphTotals&;

/// The conversion of a 128-bit integer is a slow call, which most do not need.
template <class Integer>
double real(Integer value) {
  const auto narrow = static_cast<std::int64_t>(value);
  const bool fits = static_cast<__int128>(value) == narrow;
  return fits ? static_cast<double>(narrow) : static_cast<double>(value);
}
double real(double value) { return value; }

template <class A, class B>
double ratio(A numerator, B denominator) {
  return denominator == 0 ? NAN : real(numerator) / real(denominator);
}

double clustering_sum(const DegreeClass& c, Convention convention) {
  return convention == Convention::igraph ? summed_plain_clustering(c.cycles, c.degree)
                                          : summed_clustering(c.arc_triangles, c.degree, c.mutual);
}

double transitivity(G g) {
  const WideCount wedges = (g.k2 - g.k1) / 2;
  return wedges == 0 && g.convention == Convention::networkx ? 0 : ratio(g.corners, wedges);
}

double mean_clustering(G g) {
  return ratio(g.clustering, g.convention == Convention::igraph ? g.with_wedge : g.nodes);
}

/// Newman's (2002) correlation of the degrees at an edge's ends. Integers keep the differences
/// exact.
double assortativity(G g) {
  return ratio(static_cast<__int128>(g.k1 * g.k_by_neighbors - g.k2 * g.k2),
               g.k1 * g.k3 - g.k2 * g.k2);
}

double variance(G g, WideCount sum, WideCount squares) {
  return ratio(g.nodes * squares - sum * sum, g.nodes * g.nodes);
}

template <auto Squares>
double arc_variance(G g) {
  return variance(g, g.directed ? g.edges : g.k1, g.*Squares);
}

/// Robins and Alexander's (2004): the share of the paths of three edges that a fourth closes.
double bipartite_clustering(G g) {
  const WideCount paths = (g.k_by_neighbors + g.k1) / 2 - g.k2;
  return paths == 0 && g.convention == Convention::networkx ? 0 : ratio(g.corners, paths);
}

template <auto Member>
double count(G g) {
  return static_cast<double>(g.*Member);
}

constexpr std::string_view no_edge = "there is no edge";
constexpr std::string_view no_wedge = "no node has two neighbours";

/// In a directed graph, the number of neighbours depends on which arcs are mutual.
constexpr unsigned without_arcs = kind::undirected | kind::bipartite;

constexpr std::array<Statistic, 22> all_statistics{{
    {"edges", Depth::edges, true, kind::any, kind::any, count<&GraphTotals::edges>, ""},
    {"mean_degree", Depth::edges, false, kind::any, kind::any,
     [](G g) { return ratio(g.edges * (g.directed ? 1 : 2), g.nodes); }, ""},
    {"max_degree", Depth::degrees, true, kind::any, without_arcs, count<&GraphTotals::max_degree>,
     ""},
    {"max_in_degree", Depth::degrees, true, kind::directed, kind::any,
     count<&GraphTotals::max_in_degree>, ""},
    {"max_out_degree", Depth::degrees, true, kind::directed, kind::any,
     count<&GraphTotals::max_out_degree>, ""},
    {"degree_variance", Depth::degrees, false, kind::any, without_arcs,
     [](G g) { return variance(g, g.k1, g.k2); }, ""},
    {"in_degree_variance", Depth::degrees, false, kind::directed, kind::any,
     arc_variance<&GraphTotals::squared_in_degrees>, ""},
    {"out_degree_variance", Depth::degrees, false, kind::directed, kind::any,
     arc_variance<&GraphTotals::squared_out_degrees>, ""},
    {"isolated_nodes", Depth::degrees, true, kind::any, kind::any, count<&GraphTotals::isolated>,
     ""},
    {"triangles", Depth::cycles, true, kind::one_layer, 0, [](G g) { return ratio(g.corners, 3); },
     ""},
    {"transitivity", Depth::cycles, false, kind::one_layer, 0, transitivity, no_wedge},
    {"mean_clustering", Depth::cycles, false, kind::one_layer, 0, mean_clustering, no_wedge},
    {"four_cycles", Depth::cycles, true, kind::bipartite, 0,
     [](G g) { return ratio(g.corners, 4); }, ""},
    {"bipartite_clustering", Depth::cycles, false, kind::bipartite, 0, bipartite_clustering,
     "there is no path of three edges"},
    {"assortativity", Depth::degrees, false, kind::any, 0, assortativity,
     "all degrees are equal, isolated nodes aside"},
    {"reciprocity", Depth::degrees, false, kind::directed, 0,
     [](G g) { return g.directed ? ratio(g.mutual_arcs, g.edges) : NAN; },
     "there is no directed edge"},
    {"components", Depth::edges, true, kind::any, 0,
     [](G g) -> double { return g.measures.components.count; }, "", measure::components},
    {"largest_component", Depth::edges, true, kind::any, 0,
     [](G g) -> double { return g.measures.components.largest; }, "", measure::components},
    {"mean_path", Depth::edges, false, kind::any, 0, [](G g) { return g.measures.path.value; },
     no_edge, measure::paths},
    {"mean_path_error", Depth::edges, false, kind::any, 0,
     [](G g) { return g.measures.path.error; }, no_edge, measure::paths},
    {"modularity", Depth::edges, false, kind::any, 0, [](G g) { return g.measures.modularity; },
     no_edge, measure::modularity},
    {"energy", Depth::edges, false, kind::any, 0, [](G g) { return g.measures.energy; },
     "it is beyond 4e18 in size, as when points coincide under a log cost", measure::energy},
}};

constexpr std::array<CurveStatistic, 4> all_curves{{
    {degree_distribution, Depth::degrees, kind::any, true, 0,
     [](const DegreeClass& c, Convention) { return static_cast<double>(c.nodes); }},
    {"clustering_by_degree", Depth::cycles, kind::one_layer, false, 2, clustering_sum},
    {"four_cycles_by_degree", Depth::cycles, kind::bipartite, false, 0,
     [](const DegreeClass& c, Convention) { return static_cast<double>(c.cycles); }},
    {"neighbor_degree_by_degree", Depth::degrees, kind::any, false, 1,
     [](const DegreeClass& c, Convention) {
       return ratio(c.neighbor_degrees, std::max(c.degree, 1U));
     }},
}};

}  // namespace

GraphTotals::GraphTotals(const GraphCounts& counts, const Census& census, Convention rule)
    : convention(rule), nodes(census.nodes), edges(counts.edges), directed(census.directed) {
  for (const DegreeClass& c : counts.classes) {
    const WideCount k = c.degree;
    k1 += k * c.nodes;
    k2 += k * k * c.nodes;
    k3 += k * k * k * c.nodes;
    k_by_neighbors += k * c.neighbor_degrees;
    corners += c.cycles;
    squared_out_degrees += c.squared_out_degrees;
    squared_in_degrees += c.squared_in_degrees;
    mutual_arcs += c.nodes * c.mutual;
    isolated += c.degree == 0 ? c.nodes : 0;
    with_wedge += c.degree >= 2 ? c.nodes : 0;
    max_degree = c.degree;
    max_out_degree = std::max(max_out_degree, c.max_out_degree);
    max_in_degree = std::max(max_in_degree, c.max_in_degree);
    if (!census.bipartite) clustering += clustering_sum(c, convention);
  }
}

std::vector<std::string> statistic_names() {
  std::vector<std::string> names;
  names.reserve(all_statistics.size() + all_curves.size());
  for (const Statistic& statistic : all_statistics) names.emplace_back(statistic.name);
  for (const CurveStatistic& curve : all_curves) names.emplace_back(curve.name);
  return names;
}

const Statistic* find_statistic(std::string_view name) {
  const auto* found = std::ranges::find(all_statistics, name, &Statistic::name);
  return found == all_statistics.end() ? nullptr : found;
}

std::string_view undefined_reason(std::string_view name) {
  const Statistic* statistic = find_statistic(name);
  return statistic == nullptr ? "its function returned NaN" : statistic->undefined_reason;
}

Selection select_statistics(std::span<const std::string> names, unsigned graph_kind,
                            unsigned available_measures) {
  const std::vector<std::string> known = statistic_names();
  for (const std::string& name : names) {
    if (name != "all" && !std::ranges::contains(known, name)) {
      throw InputError(fmt::format("--statistics has no '{}'; choose from all, {}", name,
                                   fmt::join(known, ", ")));
    }
  }
  const auto named = [&](std::string_view name) { return std::ranges::contains(names, name); };
  const bool all = names.empty() || named("all");
  // A census counts one sort of cycle.
  const auto suits = [&](const auto& statistic) {
    const bool suited = (statistic.kinds & graph_kind) != 0;
    if (!suited && statistic.depth == Depth::cycles && named(statistic.name)) {
      throw InputError(fmt::format(
          graph_kind == kind::bipartite
              ? fmt::runtime("a bipartite graph has no triangles; for {}, use four_cycles, "
                             "bipartite_clustering or four_cycles_by_degree")
              : fmt::runtime("{} is counted in bipartite graphs only"),
          statistic.name));
    }
    return suited;
  };
  Selection selection;
  for (const Statistic& statistic : all_statistics) {
    const bool possible = (statistic.measures & ~available_measures) == 0;
    if (named(statistic.name) && !possible) {
      throw InputError(statistic.measures == measure::modularity
                           ? "modularity needs groups; give --groups FILE, with rows node,group"
                           : "energy needs a model with a temperature");
    }
    const bool by_default = statistic.measures == 0 || named("all");
    const bool with_path = statistic.measures == measure::paths && named("mean_path");
    if ((suits(statistic) && all && by_default && possible) || named(statistic.name) || with_path) {
      selection.statistics.push_back(&statistic);
      selection.measures |= statistic.measures;
      selection.depth = std::max(selection.depth, statistic.depth);
    }
  }
  for (const CurveStatistic& curve : all_curves) {
    if ((suits(curve) && all) || named(curve.name)) {
      selection.curves.push_back(&curve);
      selection.depth = std::max(selection.depth, curve.depth);
    }
  }
  return selection;
}

}  // namespace fermigraph
