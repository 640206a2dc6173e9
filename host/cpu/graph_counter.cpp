#include "host/cpu/graph_counter.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace fermigraph {
namespace {

/// Set in an edge's target once two opposite arcs have become that edge.
constexpr Node mutual_flag = max_nodes + 1;

Node target_of(const Edge& edge) { return edge.target & max_nodes; }

}  // namespace

GraphCounter::GraphCounter(const Census& census, NodeRecords records, std::size_t threads)
    : census_(census), threads_(threads), tables_(threads), records_(std::move(records)) {}

template <class Body>
void GraphCounter::for_each_part(std::span<Edge> edges, const Body& body) const {
  parallel_for(threads_, [&](std::size_t thread) {
    const IndexRange range = part_of(edges.size(), threads_, thread);
    body(thread, edges.subspan(range.begin, range.size()));
  });
}

/// Counts the arcs at each node, then turns them into undirected edges.
std::span<Edge> GraphCounter::join_arcs(std::span<Edge> arcs) {
  out_degree_.reset(census_.nodes, threads_);
  in_degree_.reset(census_.nodes, threads_);
  for_each_part(arcs, [&](std::size_t thread, std::span<Edge> part) {
    std::uint32_t* out = out_degree_.of_thread(thread);
    std::uint32_t* in = in_degree_.of_thread(thread);
    for (Edge& arc : part) {
      ++out[arc.source];
      ++in[arc.target];
      arc = {portable::min(arc.source, arc.target), portable::max(arc.source, arc.target)};
    }
  });
  out_degree_.join();
  in_degree_.join();

  lists_.build(arcs, census_.nodes, threads_);
  arcs_to_.reset(census_.nodes, threads_);
  std::vector<std::span<Edge>> joined(8 * threads_);
  parallel_for(joined.size(), threads_, [&](std::size_t thread, std::size_t part) {
    const IndexRange range = part_of(census_.nodes, joined.size(), part);
    std::uint8_t* arcs_to = arcs_to_.of_thread(thread);
    Edge* const first = arcs.data() + lists_.offsets()[range.begin];
    Edge* next = first;
    for (auto u = static_cast<Node>(range.begin); u < range.end; ++u) {
      for (const Node v : lists_[u]) ++arcs_to[v];
      for (const Node v : lists_[u]) {
        const std::uint8_t count = std::exchange(arcs_to[v], 0);
        if (count != 0) *next++ = {u, count == 2 ? v | mutual_flag : v};
      }
    }
    joined[part] = {first, next};
  });
  Edge* end = arcs.data();
  for (const std::span<Edge> part : joined) {
    if (part.data() != end) std::ranges::copy(part, end);
    end += part.size();
  }
  return {arcs.data(), end};
}

void GraphCounter::count_degrees(std::span<Edge> edges) {
  degree_.reset(census_.nodes, threads_);
  for_each_part(edges, [&](std::size_t thread, std::span<Edge> part) {
    std::uint32_t* degree = degree_.of_thread(thread);
    for (const Edge edge : part) {
      ++degree[edge.source];
      ++degree[target_of(edge)];
    }
  });
  degree_.join();

  neighbor_degrees_.reset(census_.nodes, threads_);
  for_each_part(edges, [&](std::size_t thread, std::span<Edge> part) {
    const std::uint32_t* degree = degree_.data();
    std::uint64_t* sums = neighbor_degrees_.of_thread(thread);
    for (const Edge edge : part) {
      sums[edge.source] += degree[target_of(edge)];
      sums[target_of(edge)] += degree[edge.source];
    }
  });
  neighbor_degrees_.join();
}

void GraphCounter::count_cycles(std::span<Edge> edges) {
  const std::span degrees(degree_.data(), census_.nodes);
  std::vector<Node> next_rank(std::ranges::max(degrees) + 1);
  for (const std::uint32_t degree : degrees) ++next_rank[degree];
  std::exclusive_scan(next_rank.begin(), next_rank.end(), next_rank.begin(), Node{0});
  rank_.reset(census_.nodes);
  for (Node node = 0; node < census_.nodes; ++node) rank_[node] = next_rank[degrees[node]]++;

  if (census_.bipartite) {
    four_cycles_.count(edges, rank_, threads_);
    return;
  }
  for_each_part(edges, [&](std::size_t /*thread*/, std::span<Edge> part) {
    const Node* rank = rank_.data();
    for (Edge& edge : part) {
      const Node a = rank[edge.source];
      const Node b = rank[target_of(edge)];
      edge = {portable::min(a, b), upward_entry(portable::max(a, b), edge.target >= mutual_flag)};
    }
  });
  lists_.build(edges, census_.nodes, threads_);
  triangles_.count(lists_, census_.directed, threads_);
}

NodeCounts GraphCounter::counts_at(Node node) const {
  NodeCounts counts{degree_[node], degree_[node], degree_[node], neighbor_degrees_[node]};
  if (census_.directed) {
    counts.out_degree = out_degree_[node];
    counts.in_degree = in_degree_[node];
  }
  if (census_.depth < Depth::cycles) return counts;
  if (census_.bipartite) {
    counts.cycles = four_cycles_.cycles(rank_[node]);
  } else {
    counts.cycles = triangles_.triangles(rank_[node]);
    counts.arc_triangles =
        census_.directed ? triangles_.arc_triangles(rank_[node]) : 8 * counts.cycles;
  }
  return counts;
}

template <class CountsAt>
std::span<const DegreeClass> GraphCounter::sum_by_class(std::size_t threads,
                                                        const CountsAt& counts_at) {
  const NodeRecordsView records{records_.sums.data(), records_.trials.data()};
  const auto sum_part = [&](std::size_t thread) {
    const IndexRange range = part_of(census_.nodes, threads, thread);
    for (auto node = static_cast<Node>(range.begin); node < range.end; ++node) {
      const NodeCounts counts = counts_at(node);
      tables_[thread].add(class_of(counts));
      records.add(node, counts, census_.bipartite);
    }
  };
  parallel_for(threads, std::cref(sum_part));
  for (std::size_t thread = 1; thread < threads; ++thread) {
    for (const DegreeClass& part : tables_[thread].finish()) tables_[0].add(part);
  }
  return tables_[0].finish();
}

GraphCounts GraphCounter::count(std::span<Edge> edges) {
  const std::uint64_t size = edges.size();
  if (census_.depth == Depth::edges) return {size, {}};
  if (SmallGraphCounter::serves(census_)) {
    const std::span<const NodeCounts> counts = small_.count(census_, edges);
    return {size, sum_by_class(1, [&](Node node) { return counts[node]; })};
  }
  if (census_.directed) edges = join_arcs(edges);
  count_degrees(edges);
  if (census_.depth >= Depth::cycles) count_cycles(edges);
  return {size, sum_by_class(threads_, [&](Node node) { return counts_at(node); })};
}

}  // namespace fermigraph
