#include "host/chain/chains.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

#include "fermigraph/errors.hpp"
#include "host/cpu/chain.hpp"
#include "host/network/nodes.hpp"
#include "host/support/memory.hpp"
#include "host/support/parallel.hpp"
#include "host/support/sort.hpp"

namespace fermigraph {
namespace {

/// Slots, lists and random words are then numbered in 31 bits.
constexpr std::size_t most_edges = (std::size_t{1} << 30) - 1;
constexpr std::uint64_t most_rounds = 1'000'000;

/// Numbers the lists side by side, longest first, and returns the list of each end: those of the
/// sources by node and then, if the network is directed, those of the targets.
std::vector<std::uint32_t> lay_out_lists(const Network& network, Chains& chains) {
  const std::size_t targets = network.directed ? network.nodes : 0;
  const std::vector<std::uint32_t> lengths = degrees_of(network);
  const std::size_t second_side = network.layer_sizes ? (*network.layer_sizes)[0] : network.nodes;
  std::vector<std::uint64_t> keys;
  for (std::size_t end = 0; end < lengths.size(); ++end) {
    if (lengths[end] == 0) continue;
    const std::uint32_t side = end < second_side ? 0 : 1;
    keys.push_back(join_words((side << 31) | (max_nodes - lengths[end]), end));
    chains.first_side += 1 - side;
  }
  sort_keys(keys);

  std::vector<std::uint32_t> list_of(lengths.size(), no_list);
  chains.starts = {0};
  for (const std::uint64_t key : keys) {
    const auto end = static_cast<std::uint32_t>(key);
    list_of[end] = chains.lists();
    chains.nodes.push_back(end % network.nodes);
    chains.starts.push_back(chains.starts.back() + lengths[end]);
  }
  for (std::uint32_t list = 0; network.directed && list < chains.lists(); ++list) {
    chains.mirrors.push_back(
        list_of[chains.nodes[list] + (list < chains.first_side ? targets : 0)]);
  }
  return list_of;
}

Buffer<Stub> stubs_of(const Network& network, const Chains& chains,
                      std::span<const std::uint32_t> list_of) {
  const std::size_t targets = network.directed ? network.nodes : 0;
  Buffer<Stub> stubs(2 * network.edges.size());
  std::vector<std::uint32_t> next = chains.starts;
  for (const Edge edge : network.edges) {
    const std::uint32_t a = list_of[edge.source];
    const std::uint32_t b = list_of[targets + edge.target];
    stubs[next[a]] = {b, next[b]};
    stubs[next[b]++] = {a, next[a]++};
  }
  return stubs;
}

/// The three nodes of a cycle that the degrees force are alike to all others, and no other node has
/// their pair of degrees (this follows from LaMar, 2011).
std::vector<Triple> find_triples(const Chains& chains) {
  const ListsView lists = chains.view();
  std::vector<WideKey> keys;
  for (std::uint32_t list = 0; lists.mirrors != nullptr && list < chains.first_side; ++list) {
    if (lists.mirrors[list] == no_list) continue;
    keys.push_back({list, join_words(lists.size(list), lists.size(lists.mirrors[list]))});
  }
  sort_keys(keys);
  std::vector<Triple> triples;
  for (std::size_t first = 0, end = 0; first < keys.size(); first = end) {
    while (end < keys.size() && keys[end].high == keys[first].high) ++end;
    const auto list = [&](std::size_t i) {
      return static_cast<std::uint32_t>(keys[first + i].low);
    };
    if (end - first == 3) triples.push_back({list(0), list(1), list(2)});
  }
  return triples;
}

/// It must depend on the degrees alone, or the network and the samples would not be exchangeable.
/// What remains of the start halves about once a round, and must fall below noise that shrinks with
/// the edges. A tiny graph may move only when one pair meets, and its rounds cost little.
std::uint32_t default_rounds(std::uint64_t edges) {
  return static_cast<std::uint32_t>(
      std::max<std::uint64_t>(8 + std::bit_width(edges), 3000 / (edges + 20)));
}

/// The number of edges that two graphs share.
std::uint64_t overlap(const Chains& chains, std::span<const Stub> a, std::span<const Stub> b,
                      std::vector<std::vector<std::uint32_t>>& seen_from) {
  const ListsView lists = chains.view();
  const std::size_t parts = std::min<std::size_t>(divide_up<std::size_t>(a.size(), 1 << 18), 256);
  std::vector<std::uint64_t> shared(parts);
  parallel_for(parts, seen_from.size(), [&](std::size_t worker, std::size_t part) {
    // What is left from earlier calls is an edge of `a` too, so it needs no clearing.
    std::vector<std::uint32_t>& seen = seen_from[worker];
    seen.resize(chains.lists(), no_list);
    const IndexRange slots = part_of(chains.starts[chains.first_side], parts, part);
    std::uint64_t count = 0;
    auto list = static_cast<std::uint32_t>(std::ranges::lower_bound(chains.starts, slots.begin) -
                                           chains.starts.begin());
    for (; lists.starts[list] < slots.end; ++list) {
      for (const Stub stub : a.subspan(lists.starts[list], lists.size(list))) {
        seen[stub.neighbor] = list;
      }
      for (const Stub stub : b.subspan(lists.starts[list], lists.size(list))) {
        count += seen[stub.neighbor] == list ? 1 : 0;
      }
    }
    shared[part] = count;
  });
  const std::uint64_t ends = std::accumulate(shared.begin(), shared.end(), std::uint64_t{0});
  return chains.one_side() ? ends / 2 : ends;
}

/// `kept` is the number of the network's edges that are there after 0 rounds, 1 round and so on.
Mixing mixing_of(std::span<const std::uint64_t> kept) {
  const auto late = kept.last(divide_up<std::size_t>(kept.size() - 1, 4));
  const double level =
      std::accumulate(late.begin(), late.end(), 0.0) / static_cast<double>(late.size());
  // Edges come and go in pairs, which about doubles the variance of a Poisson count.
  const auto edges = static_cast<double>(kept[0]);
  const double noise = std::sqrt(2 * std::min(level, edges - level));
  const auto settled = std::ranges::find_if(
      kept, [&](std::uint64_t count) { return static_cast<double>(count) <= level + noise; });
  return {kept.size() - 1, static_cast<std::uint64_t>(settled - kept.begin()),
          edges == 0 ? 1 : level / edges};
}

}  // namespace

Chains make_chains(const Network& network, std::optional<std::uint64_t> rounds, std::uint64_t seed,
                   const Execution& execution, Mixing& mixing) {
  if (rounds && (*rounds < 1 || *rounds > most_rounds)) {
    throw InputError(fmt::format("--rounds is {}; use 1 to {}", *rounds, most_rounds));
  }
  if (network.edges.size() > most_edges) {
    throw InputError(fmt::format("the degrees null takes at most {} edges", most_edges));
  }
  Chains chains;
  const std::vector<std::uint32_t> list_of = lay_out_lists(network, chains);
  chains.triples = find_triples(chains);
  chains.rounds = rounds ? static_cast<std::uint32_t>(*rounds) : default_rounds(chains.edges());

  // A long chain on a large network repeats its schedule, to bound the memory.
  const std::size_t period =
      std::max<std::size_t>(64, (std::size_t{1} << 23) / (chains.lists() + 32) * 2);
  chains.schedule.resize(std::min<std::size_t>(chains.rounds, period));
  require_memory(10.0 * chains.lists() * static_cast<double>(chains.schedule.size()) +
                     32.0 * static_cast<double>(chains.edges()),
                 "preparing the chains", "use another --null");
  const std::size_t workers = chains.lists() < 1000 ? 1 : thread_count();
  parallel_for(chains.schedule.size(), workers, [&](std::size_t /*worker*/, std::size_t i) {
    chains.schedule[i] = plan_round(chains, seed, static_cast<std::uint32_t>(i));
  });

  const Buffer<Stub> observed = stubs_of(network, chains, list_of);
  const auto origin = std::make_shared<Buffer<Stub>>(observed.size());
  const std::span<Stub> stubs = *origin;
  std::ranges::copy(observed, stubs.begin());
  std::vector<std::uint64_t> kept{chains.edges()};
  std::vector<std::vector<std::uint32_t>> seen_from(thread_count());
  run_chain_backwards(chains, seed, stubs, [&] {
    kept.push_back(overlap(chains, observed, stubs, seen_from));
    if (execution.progress) {
      execution.progress("preparing", static_cast<double>(kept.size() - 1) / chains.rounds);
    }
  });
  chains.origin = stubs;
  chains.origin_memory = origin;
  mixing = mixing_of(kept);
  return chains;
}

}  // namespace fermigraph
