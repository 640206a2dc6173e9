// The moves of a Markov chain over the simple graphs with given degrees. Both back ends run this
// source.
//
// In a Curveball trade (Strona et al., 2014; Carstens, Berger and Strona, 2018), two nodes pool the
// neighbours that only one of them has, and deal them out again at random. That is reversible under
// the uniform law, whichever two trade. Here a dealer indexes its neighbours once, and then trades
// with partners in turn, each at the cost of the partner's degree alone. In a step many dealers
// work at once, but only on neighbours that are not trading themselves: then none reads what
// another writes.
//
// A graph is held as lists of stubs. An undirected graph has a list for each node. A directed one
// has two, of the arcs out and in, and a list of one side holds only lists of the other; so does a
// bipartite one.
#pragma once

#include <cstddef>
#include <cstdint>

#include "fermigraph/edge.hpp"
#include "kernels/random.hpp"

namespace fermigraph {

/// One end of an edge.
struct alignas(8) Stub {
  std::uint32_t neighbor;  ///< The list that holds the other end.
  std::uint32_t twin;      ///< The slot of the other end.
};

/// A list that trades with others, none of them longer. The next dealer's fields mark its ends.
struct Dealer {
  std::uint32_t list;
  std::uint32_t first_partner;
  std::uint32_t first_stub;  ///< The stubs of the round's earlier dealers and their partners.
};

struct Partner {
  std::uint32_t list;
  std::uint32_t first_word;  ///< Of its random words in the round, one for each of its stubs.
};

/// Three lists of arcs out.
struct Triple {
  std::uint32_t a, b, c;
};

inline constexpr std::uint32_t no_list = 0xffffffffU;

/// What the graphs of all chains have in common.
struct ListsView {
  const std::uint32_t* starts = nullptr;  ///< Each list's first slot, and the number of slots.
  const Node* nodes = nullptr;            ///< Each list's node.
  /// The same node's list on the other side, or `no_list`. Null unless directed.
  const std::uint32_t* mirrors = nullptr;

  [[nodiscard]] HOST_DEVICE std::uint32_t size(std::uint32_t list) const {
    return starts[list + 1] - starts[list];
  }

  /// The edge between two lists. Those of arcs out have the lower numbers.
  [[nodiscard]] HOST_DEVICE Edge edge(std::uint32_t lower, std::uint32_t upper) const {
    const Node a = nodes[lower];
    const Node b = nodes[upper];
    return mirrors != nullptr ? Edge{a, b} : Edge{portable::min(a, b), portable::max(a, b)};
  }
};

/// The random words of one round of one chain.
struct RoundRandom {
  RandomStream stream;  ///< Word i is word i % 4 of its block i / 4.

  /// Below `range`, from word `index`, which is `word`.
  [[nodiscard]] BACK_END_FUNCTION std::uint32_t below(std::uint32_t range, std::uint32_t index,
                                                      std::uint32_t word) const {
    std::uint32_t low = 0;
    // A round uses under 2^29 blocks, so those from 2^31 on are free.
    if (needs_low_word(range, word)) [[unlikely]] {
      low = stream.block(index | 0x80000000U).x;
    }
    return uniform_below(range, word, low);
  }
};

/// Exchanges the far ends of the edges in two slots, which lie in the lists `a` and `b`.
template <class Stubs>
HOST_DEVICE void exchange_ends(Stubs stubs, std::uint32_t a, std::uint32_t slot_a, std::uint32_t b,
                               std::uint32_t slot_b) {
  const Stub from_a = stubs[slot_a];
  const Stub from_b = stubs[slot_b];
  stubs[slot_a] = from_b;
  stubs[slot_b] = from_a;
  stubs[from_a.twin] = {b, slot_b};
  stubs[from_b.twin] = {a, slot_a};
}

struct RoundView {
  /// The step in which each list trades. Null if there are two sides, which trade in turn.
  const std::uint8_t* steps;
  RoundRandom random;
};

/// The trades of one dealer. `Work` is the back end's memory:
///   place(list), put(list, i)  a map in which every list starts as `no_list`
///   pool(i)                    room for the dealer's slots
///   note(i)                    room for twice as many numbers
///   word(i)                    random word i of the round
/// Loops whose branches would depend on the graph write notes instead, for the next loop to follow.
template <class Stubs, class Work>
class Trades {
 public:
  /// Pools the dealer's slots whose edges may move, and maps their neighbours to their places.
  BACK_END_FUNCTION Trades(const ListsView& lists, const RoundView& round, std::uint32_t dealer,
                           Stubs stubs, const Work& work)
      : lists_(lists),
        round_(round),
        dealer_(dealer),
        stubs_(stubs),
        work_(work),
        step_(round.steps == nullptr ? 0 : round.steps[dealer]),
        own_node_(mirror(dealer)) {
    const std::uint32_t end = lists.starts[dealer + 1];
    for (std::uint32_t slot = lists.starts[dealer]; slot < end; ++slot) {
      const std::uint32_t other = stubs[slot].neighbor;
      const std::uint32_t free = is_resting(other);
      work_.put(other, pooled_ | (free - 1));
      work_.pool(pooled_) = slot;
      pooled_ += free;
    }
  }

  BACK_END_FUNCTION void trade_with(Partner partner) {
    // The partner's slots that it offers are noted first, and the shared neighbours after them.
    const std::uint32_t begin = lists_.starts[partner.list];
    const std::uint32_t length = lists_.size(partner.list);
    std::uint32_t offers = 0;
    std::uint32_t shared = 0;
    for (std::uint32_t slot = begin; slot < begin + length; ++slot) {
      const std::uint32_t other = stubs_[slot].neighbor;
      const std::uint32_t absent{work_.place(other) == no_list};
      work_.note(offers) = slot;
      work_.note(length + shared) = other;
      offers += absent & is_resting(other) & std::uint32_t{other != own_node_};
      shared += 1 - absent;
    }
    if (offers == 0) return;
    std::uint32_t open = pooled_;
    for (std::uint32_t i = 0; i < shared; ++i) set_aside(work_.note(length + i), --open);
    // An arc that went to the partner's own node would become a loop.
    const std::uint32_t loop = mirror(partner.list);
    if (loop != no_list && work_.place(loop) != no_list) set_aside(loop, --open);

    // Reservoir sampling leaves a uniform choice of all the offers in the dealer's open slots.
    std::uint32_t moves = 0;
    for (std::uint32_t i = 0; i < offers; ++i) {
      const std::uint32_t index = partner.first_word + i;
      const std::uint32_t place = round_.random.below(open + i + 1, index, work_.word(index));
      work_.note(moves) = work_.note(i);
      work_.note(length + moves) = place;
      moves += std::uint32_t{place < open};
    }
    for (std::uint32_t i = 0; i < moves; ++i) {
      const std::uint32_t slot = work_.note(i);
      const std::uint32_t place = work_.note(length + i);
      const std::uint32_t dealt = work_.pool(place);
      work_.put(stubs_[dealt].neighbor, no_list);
      work_.put(stubs_[slot].neighbor, place);
      exchange_ends(stubs_, partner.list, slot, dealer_, dealt);
    }
  }

 private:
  [[nodiscard]] HOST_DEVICE std::uint32_t is_resting(std::uint32_t list) const {
    return std::uint32_t{round_.steps == nullptr || round_.steps[list] != step_};
  }

  [[nodiscard]] HOST_DEVICE std::uint32_t mirror(std::uint32_t list) const {
    return lists_.mirrors == nullptr ? no_list : lists_.mirrors[list];
  }

  /// Moves a neighbour to a place in the pool, in exchange for the one that is there.
  BACK_END_FUNCTION void set_aside(std::uint32_t neighbor, std::uint32_t to) {
    const std::uint32_t from = work_.place(neighbor);
    const std::uint32_t displaced = work_.pool(to);
    work_.pool(to) = work_.pool(from);
    work_.pool(from) = displaced;
    work_.put(stubs_[displaced].neighbor, from);
    work_.put(neighbor, to);
  }

  const ListsView lists_;
  const RoundView round_;
  const std::uint32_t dealer_;
  const Stubs stubs_;
  Work work_;
  const std::uint8_t step_;
  const std::uint32_t own_node_;
  std::uint32_t pooled_ = 0;
};

/// Reverses a directed 3-cycle on a triple with probability 1/2, unless one of its arcs is mutual.
/// Some degrees force such a cycle, and no trade can turn it (Berger and Mueller-Hannemann, 2010).
template <class Stubs>
BACK_END_FUNCTION void turn_cycle(const ListsView& lists, Triple triple, const RandomStream& stream,
                                  Stubs stubs) {
  if ((stream.block(triple.a).x & 1) == 0) return;
  // The slot of the one arc from `from` into the triple, and the mirror of its target.
  const auto only_arc = [&](std::uint32_t from, std::uint32_t& found) {
    std::uint32_t target = no_list;
    std::uint32_t arcs = 0;
    for (std::uint32_t slot = lists.starts[from]; slot < lists.starts[from + 1]; ++slot) {
      const std::uint32_t to = lists.mirrors[stubs[slot].neighbor];
      if (to != triple.a && to != triple.b && to != triple.c) continue;
      ++arcs;
      found = slot;
      target = to;
    }
    return arcs == 1 ? target : no_list;
  };
  std::uint32_t first = 0;
  std::uint32_t second = 0;
  std::uint32_t third = 0;
  const std::uint32_t next = only_arc(triple.a, first);
  if (next == no_list) return;
  const std::uint32_t last = next == triple.b ? triple.c : triple.b;
  if (only_arc(next, second) != last || only_arc(last, third) != triple.a) return;
  exchange_ends(stubs, triple.a, first, next, second);
  exchange_ends(stubs, next, second, last, third);
}

}  // namespace fermigraph
