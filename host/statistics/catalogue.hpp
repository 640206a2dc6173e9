// The statistics, as functions of a graph's integer counts. Both back ends feed this one code.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "fermigraph/statistics.hpp"
#include "host/statistics/edge_measures.hpp"
#include "kernels/counts.hpp"

namespace fermigraph {

/// Sums over the nodes of one graph; k is the number of neighbours.
struct GraphTotals {
  GraphTotals(const GraphCounts& counts, const Census& census, Convention rule);

  Convention convention;
  std::uint64_t nodes;
  std::uint64_t edges;
  bool directed;
  WideCount k1 = 0;  ///< The sums of k, k^2 and k^3.
  WideCount k2 = 0;
  WideCount k3 = 0;
  WideCount k_by_neighbors = 0;  ///< Of k times the neighbours' summed k.
  WideCount squared_out_degrees = 0;
  WideCount squared_in_degrees = 0;
  std::uint64_t corners = 0;  ///< Three for each triangle, or four for each four-cycle.
  std::uint64_t mutual_arcs = 0;
  std::uint64_t isolated = 0;
  std::uint64_t with_wedge = 0;
  std::uint32_t max_degree = 0;
  std::uint32_t max_out_degree = 0;
  std::uint32_t max_in_degree = 0;
  double clustering = 0;
  EdgeMeasures measures;
};

/// Bits for the kinds of graph.
namespace kind {
inline constexpr unsigned undirected = 1;
inline constexpr unsigned directed = 2;
inline constexpr unsigned bipartite = 4;
inline constexpr unsigned one_layer = undirected | directed;
inline constexpr unsigned any = one_layer | bipartite;

inline unsigned of(const Census& census) {
  if (census.bipartite) return bipartite;
  return census.directed ? directed : undirected;
}
}  // namespace kind

struct Statistic {
  std::string_view name;
  Depth depth;
  bool integer;
  unsigned kinds;                       ///< Those for which it is a default.
  unsigned fixed_by_degrees;            ///< Those in which the degrees determine it.
  double (*value)(const GraphTotals&);  ///< NaN where it is undefined.
  std::string_view undefined_reason;
  unsigned measures = 0;  ///< What it needs of the edges themselves.
};

struct CurveStatistic {
  std::string_view name;
  Depth depth;
  unsigned kinds;
  /// Whether a point is a share of all nodes, rather than a mean over those of its degree.
  bool share_of_nodes;
  /// Under igraph's convention, the least degree at which it is defined.
  std::uint32_t least_degree;
  double (*sum)(const DegreeClass&, Convention);
};

struct Selection {
  std::vector<const Statistic*> statistics;
  std::vector<const CurveStatistic*> curves;
  Depth depth = Depth::edges;
  unsigned measures = 0;
};

/// Null if it is the caller's own.
const Statistic* find_statistic(std::string_view name);

/// Why a statistic may be undefined in a graph.
std::string_view undefined_reason(std::string_view name);

inline constexpr std::string_view degree_distribution = "degree_distribution";

/// Resolves `StatisticsOptions::names`, into the catalogue's order. `graph_kind` is a bit of
/// `kind`.
Selection select_statistics(std::span<const std::string> names, unsigned graph_kind,
                            unsigned available_measures);

}  // namespace fermigraph
