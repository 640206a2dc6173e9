#include "host/statistics/connectivity.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <numeric>
#include <vector>

#include "host/cpu/adjacency.hpp"
#include "host/support/parallel.hpp"
#include "kernels/random.hpp"

namespace fermigraph {
namespace {

/// Every node is a source if nodes times (nodes plus edges) is at most this.
constexpr double exact_path_work = 4e9;
constexpr std::size_t sampled_sources = 128;
constexpr std::size_t sources_at_once = 64;

struct Reached {
  std::uint64_t nodes = 0;
  std::uint64_t distances = 0;
};

/// Breadth-first search from 64 sources at once, one to a bit (Then and others, 2014).
void search(const Adjacency& lists, std::span<const Node> sources, std::span<Reached> reached) {
  struct Marks {
    std::uint64_t seen = 0;
    std::uint64_t arriving = 0;
  };
  Buffer<Marks> marks;
  marks.assign(lists.nodes(), {});
  std::vector<std::pair<Node, std::uint64_t>> frontier;
  frontier.reserve(sources.size());
  std::vector<Node> next;
  for (std::size_t i = 0; i < sources.size(); ++i)
    frontier.emplace_back(sources[i], marks[sources[i]].seen = std::uint64_t{1} << i);
  for (std::uint64_t distance = 1; !frontier.empty(); ++distance) {
    for (const auto& [node, searches] : frontier) {
      for (const Node neighbor : lists[node]) {
        Marks& mark = marks[neighbor];
        const std::uint64_t fresh = searches & ~mark.seen;
        if (mark.arriving == 0 && fresh != 0) next.push_back(neighbor);
        mark.arriving |= fresh;
      }
    }
    frontier.clear();
    std::array<std::uint32_t, sources_at_once> arrivals{};
    for (const Node node : next) {
      const std::uint64_t searches = std::exchange(marks[node].arriving, 0);
      marks[node].seen |= searches;
      frontier.emplace_back(node, searches);
      for (std::uint64_t bits = searches; bits != 0; bits &= bits - 1)
        ++arrivals[std::countr_zero(bits)];
    }
    next.clear();
    for (std::size_t i = 0; i < sources.size(); ++i) {
      reached[i].nodes += arrivals[i];
      reached[i].distances += arrivals[i] * distance;
    }
  }
}

}  // namespace

/// Union-find with Rem's splicing. A parent is never above its child.
Components find_components(Node nodes, std::span<const Edge> edges) {
  Buffer<Node> parent(nodes);
  std::ranges::iota(parent, 0);
  for (std::size_t i = 0; i < edges.size(); ++i) {
    __builtin_prefetch(&parent[edges[std::min(i + 48, edges.size() - 1)].target]);
    const Edge edge = edges[i];
    for (Node a = edge.source, b = edge.target; parent[a] != parent[b];) {
      if (parent[a] < parent[b]) std::swap(a, b);
      const Node above = std::exchange(parent[a], parent[b]);
      if (above == a) break;
      a = above;
    }
  }
  Components found;
  std::vector<std::uint32_t> sizes(nodes);
  for (Node node = 0; node < nodes; ++node) {
    found.count += parent[node] == node ? 1 : 0;
    parent[node] = parent[parent[node]];
    found.largest = std::max(found.largest, ++sizes[parent[node]]);
  }
  return found;
}

MeanPath find_mean_path(Node nodes, std::span<const Edge> edges, bool directed, std::uint64_t seed,
                        std::uint64_t sample) {
  Adjacency lists;
  lists.build(edges, nodes, thread_count(), [directed](Edge edge, const auto& add) {
    add(edge.source, edge.target);
    if (!directed) add(edge.target, edge.source);
  });
  // Nodes without an arc reach nothing, and would waste a sampled source.
  std::vector<Node> sources;
  for (Node node = 0; node < nodes; ++node) {
    if (!lists[node].empty()) sources.push_back(node);
  }
  if (sources.empty()) return {NAN, NAN};
  const std::size_t population = sources.size();
  if (population > sampled_sources &&
      nodes * (nodes + static_cast<double>(edges.size())) > exact_path_work) {
    for (std::uint32_t i = 0; i < sampled_sources; ++i) {
      const RandomBlock bits = RandomStream{seed, Purpose::path_sources, sample, 0}.block(i);
      std::swap(sources[i], sources[i + join_words(bits.x, bits.y) % (population - i)]);
    }
    sources.resize(sampled_sources);
  }
  std::vector<Reached> reached(sources.size());
  parallel_for(divide_up(sources.size(), sources_at_once), [&](std::size_t batch) {
    const std::size_t first = batch * sources_at_once;
    const std::size_t count = std::min(sources_at_once, sources.size() - first);
    search(lists, std::span(sources).subspan(first, count),
           std::span(reached).subspan(first, count));
  });

  double pairs = 0;
  double distances = 0;
  for (const Reached& from : reached) {
    pairs += static_cast<double>(from.nodes);
    distances += static_cast<double>(from.distances);
  }
  MeanPath path{distances / pairs};
  if (sources.size() == population) return path;
  // The standard error of a ratio, for sources drawn without replacement.
  double squares = 0;
  for (const Reached& from : reached) {
    const double residual =
        static_cast<double>(from.distances) - path.value * static_cast<double>(from.nodes);
    squares += residual * residual;
  }
  const double n = sampled_sources;
  path.error = std::sqrt((1 - n / static_cast<double>(population)) * squares * n / (n - 1)) / pairs;
  return path;
}

}  // namespace fermigraph
