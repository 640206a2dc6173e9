#include "host/cpu/graph_counter.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "host/cpu/edge_loops.hpp"

namespace fermigraph {
GraphCounter::GraphCounter(const Census& census, NodeRecords records, std::size_t threads)
    : census_(census), threads_(threads), tables_(threads), records_(std::move(records)) {}

void GraphCounter::count_degrees(std::span<const Edge> edges) {
  degree_.reset(census_.nodes, threads_);
  for_each_part(edges, threads_, [&](std::size_t thread, std::span<const Edge> part) {
    std::uint32_t* degree = degree_.of_thread(thread);
    for_each_interleaved(part, [&](Edge edge) {
      ++degree[edge.source];
      ++degree[target_of(edge)];
    });
  });
  degree_.join();
}

void GraphCounter::sum_neighbor_degrees(std::span<const Edge> edges) {
  neighbor_degrees_.reset(census_.nodes, threads_);
  for_each_part(edges, threads_, [&](std::size_t thread, std::span<const Edge> part) {
    const std::uint32_t* degree = degree_.data();
    std::uint64_t* sums = neighbor_degrees_.of_thread(thread);
    for (const Edge edge : part) {
      sums[edge.source] += degree[target_of(edge)];
      sums[target_of(edge)] += degree[edge.source];
    }
  });
  neighbor_degrees_.join();
}

void GraphCounter::rank_nodes() {
  const std::span degrees(degree_.data(), census_.nodes);
  std::vector<Node> next_rank(std::ranges::max(degrees) + 1);
  for (const std::uint32_t degree : degrees) ++next_rank[degree];
  std::exclusive_scan(next_rank.begin(), next_rank.end(), next_rank.begin(), Node{0});
  rank_.reset(census_.nodes);
  for (Node node = 0; node < census_.nodes; ++node) rank_[node] = next_rank[degrees[node]]++;
}

void GraphCounter::count_cycles(std::span<const Edge> edges) {
  if (census_.bipartite) {
    four_cycles_.count(edges, rank_, threads_);
    return;
  }
  lists_.build(edges, census_.nodes, threads_, [rank = rank_.data()](Edge edge, const auto& add) {
    const Node a = rank[edge.source];
    const Node b = rank[target_of(edge)];
    add(portable::min(a, b), upward_entry(portable::max(a, b), edge.target >= mutual_flag));
  });
  triangles_.count(lists_, census_.directed, threads_);
}

inline NodeCounts GraphCounter::counts_at(Node node) const {
  NodeCounts counts{degree_[node], degree_[node], degree_[node], neighbor_degrees_[node]};
  if (census_.directed) {
    counts.out_degree = arcs_.out_degree(node);
    counts.in_degree = arcs_.in_degree(node);
  }
  if (census_.depth < Depth::cycles) return counts;
  if (census_.bipartite) {
    counts.cycles = four_cycles_.cycles(rank_[node]);
  } else {
    counts.cycles = triangles_.triangles(rank_[node]);
    if (around_hubs_) {
      counts.neighbor_degrees += hubs_.neighbor_degrees(node);
      counts.cycles += hubs_.triangles(node);
    }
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

GraphCounts GraphCounter::count(std::span<const Edge> edges) {
  const std::uint64_t size = edges.size();
  if (census_.depth == Depth::edges) return {size, {}};
  if (SmallGraphCounter::serves(census_)) {
    const std::span<const NodeCounts> counts = small_.count(census_, edges);
    return {size, sum_by_class(1, [&](Node node) { return counts[node]; })};
  }
  if (census_.directed) edges = arcs_.join(edges, census_.nodes, threads_, lists_);
  count_degrees(edges);
  if (census_.depth >= Depth::cycles) {
    rank_nodes();
    const std::span degrees(degree_.data(), census_.nodes);
    around_hubs_ = HubCounter::serves(census_, degrees, rank_);
    if (around_hubs_) edges = hubs_.count(edges, degrees, rank_);
    count_cycles(edges);
  }
  sum_neighbor_degrees(edges);
  return {size, sum_by_class(threads_, [&](Node node) { return counts_at(node); })};
}

}  // namespace fermigraph
