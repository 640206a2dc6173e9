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

#include <array>
#include <cstddef>
#include <cstdint>

#include "fermigraph/edge.hpp"
#include "kernels/lanes.hpp"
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
  /// Of its random words in the round, one for each of its stubs. Word i of a stream is word i % 4
  /// of its block i / 4.
  std::uint32_t first_word;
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

/// Puts a stub into a slot of a list, and tells its twin.
template <class Stubs>
HOST_DEVICE void attach(Stubs stubs, std::uint32_t list, std::size_t slot, Stub stub) {
  stubs[slot] = stub;
  stubs[stub.twin] = {list, static_cast<std::uint32_t>(slot)};
}

/// The trades of one dealer, in `width` chains at once. Their graphs are held as one: list or slot
/// i of chain c has the number i * width + c. So each loop serves all the chains, and it is the end
/// of a short loop that costs a CPU most. Loops whose branches would depend on the graph write
/// notes instead, for the next loop to follow.
///
/// The dealer's neighbours lie in a pool, whose places are numbered like its slots. `Work` is the
/// back end's memory:
///   place(list), put(list, i)  a map, in which no list starts with a place of this dealer
///   busy()                     what it starts with for the lists that trade in this step
///   pool(i), note(i)           room for the dealer's slots, and for twice as many numbers
///   pool_row(i, row)           sets pool(i + c) to row + c, for each chain c
///   stream(c), word(i)         a chain's random stream for the round, and the words of all of them
///   ballot(f)                  a bit for each chain c in which f(c) is true
///   note_chains(i, bits, row)  notes row + c from i on, for each of those bits, and perhaps more
template <class Stubs, class Work>
class Trades {
 public:
  BACK_END_FUNCTION Trades(const ListsView& lists, std::uint32_t dealer, Stubs stubs,
                           const Work& work)
      : lists_(lists),
        dealer_(dealer),
        stubs_(stubs),
        work_(work),
        first_(lists.starts[dealer] * width),
        size_(lists.size(dealer) * width) {
    std::size_t busy = 0;
    for (std::size_t row = 0; row < size_; row += width) {
      work_.pool_row(row, first_ + row);
      for (std::size_t c = 0; c < width; ++c) {
        const std::size_t slot = first_ + row + c;
        const std::uint32_t other = stubs_[slot].neighbor;
        work_.note(busy) = slot;
        busy += std::size_t{work_.place(other) == work_.busy()};
        work_.put(other, slot);
      }
    }
    for (std::uint32_t c = 0; c < width; ++c) pool_ends_[c] = first_ + size_ + c;
    // From the last one down, each is still in the place of its slot.
    while (busy-- > 0) {
      const std::uint32_t slot = work_.note(busy);
      set_aside(slot, pool_ends_[slot % width]);
      work_.put(stubs_[slot].neighbor, work_.busy());
    }
    mark_own_node(work_.busy());
  }

  BACK_END_FUNCTION void trade_with(Partner partner) {
    const Slots slots{lists_.starts[partner.list] * width, lists_.size(partner.list) * width};
    Each ends = pool_ends_;
    set_shared_aside(slots, ends);
    // An arc that went to the partner's own node would become a loop.
    const std::uint32_t own_node = mirror(partner.list);
    for (std::uint32_t c = 0; own_node != no_list && c < width; ++c) {
      if (in_pool(work_.place(own_node * width + c))) keep(own_node * width + c, ends);
    }
    const std::size_t moves = draw_moves(slots, partner.first_word, ends);
    for (std::size_t i = 0; i < moves; ++i) {
      const std::size_t offer = work_.note(slots.size + i);
      const std::size_t slot = slots.first + offer;
      const std::uint32_t place = work_.note(offer);
      const std::uint32_t dealt = work_.pool(place - first_);
      const std::uint32_t c = place % width;
      const Stub given = stubs_[dealt];
      const Stub taken = stubs_[slot];
      work_.put(given.neighbor, no_list);
      work_.put(taken.neighbor, place);
      attach(stubs_, dealer_ * width + c, dealt, taken);
      attach(stubs_, partner.list * width + c, slot, given);
    }
  }

  /// Lets the map serve the step's next dealer.
  BACK_END_FUNCTION void finish() { mark_own_node(no_list); }

 private:
  static constexpr std::uint32_t width = Work::width;
  using Each = std::array<std::uint32_t, width>;

  struct Slots {
    std::size_t first;
    std::size_t size;
  };

  [[nodiscard]] HOST_DEVICE bool in_pool(std::uint32_t place) const {
    return place - first_ < size_;
  }

  [[nodiscard]] HOST_DEVICE std::uint32_t mirror(std::uint32_t list) const {
    return lists_.mirrors == nullptr ? no_list : lists_.mirrors[list];
  }

  /// No partner may hand the dealer an arc to its own node.
  BACK_END_FUNCTION void mark_own_node(std::uint32_t mark) {
    const std::uint32_t own_node = mirror(dealer_);
    for (std::uint32_t c = 0; own_node != no_list && c < width; ++c) {
      work_.put(own_node * width + c, mark);
    }
  }

  /// Closes the last open place of a chain, which comes before `end`, and exchanges its slot for
  /// the one in place `from`. Returns the closed place.
  BACK_END_FUNCTION std::uint32_t set_aside(std::uint32_t from, std::uint32_t& end) {
    const std::uint32_t to = end -= width;
    const std::uint32_t displaced = work_.pool(to - first_);
    work_.pool(to - first_) = work_.pool(from - first_);
    work_.pool(from - first_) = displaced;
    work_.put(stubs_[displaced].neighbor, from);
    return to;
  }

  /// Keeps a neighbour of the dealer out of one trade.
  BACK_END_FUNCTION void keep(std::uint32_t neighbor, Each& ends) {
    work_.put(neighbor, set_aside(work_.place(neighbor), ends[neighbor % width]));
  }

  /// Leaves what the map said of each of the partner's neighbours in the first notes.
  BACK_END_FUNCTION void set_shared_aside(Slots slots, Each& ends) {
    std::size_t shared = 0;
    for (std::size_t row = 0; row < slots.size; row += width) {
      for (std::size_t c = 0; c < width; ++c) {
        const std::uint32_t other = stubs_[slots.first + row + c].neighbor;
        const std::uint32_t place = work_.place(other);
        work_.note(slots.size + shared) = other;
        work_.note(row + c) = place;
        shared += std::size_t{in_pool(place)};
      }
    }
    for (std::size_t i = 0; i < shared; ++i) keep(work_.note(slots.size + i), ends);
  }

  /// The partner offers the neighbours that are neither shared nor busy. Reservoir sampling leaves
  /// a uniform choice of those and the dealer's own in the open places. Returns the number of
  /// offers that are taken: the later notes list them, and the first ones give their places.
  BACK_END_FUNCTION std::size_t draw_moves(Slots slots, std::uint32_t word, const Each& ends) {
    Each ranges;
    for (std::uint32_t c = 0; c < width; ++c) ranges[c] = (ends[c] - first_) / width;
    const Each open = ranges;
    std::size_t moves = 0;
    for (std::size_t row = 0; row < slots.size; row += width, ++word) {
      Each offered;
      Each drawn;
      const std::uint32_t close_calls = Work::ballot([&](std::uint32_t c) {
        const std::uint32_t seen = work_.note(row + c);
        const std::uint32_t high = work_.word(std::size_t{word} * width + c);
        offered[c] = std::uint32_t{seen != work_.busy()} & std::uint32_t{!in_pool(seen)};
        ranges[c] += offered[c];
        drawn[c] = uniform_below(ranges[c], high, 0);
        return needs_low_word(ranges[c], high);
      });
      if (close_calls != 0) [[unlikely]] {
        for (std::uint32_t c = 0; c < width; ++c) {
          // A round uses under 2^29 blocks, so those from 2^31 on are free.
          drawn[c] = uniform_below(ranges[c], work_.word(std::size_t{word} * width + c),
                                   work_.stream(c).block(word | 0x80000000U).x);
        }
      }
      const std::uint32_t taken = Work::ballot([&](std::uint32_t c) {
        work_.note(row + c) = first_ + drawn[c] * width + c;
        return (offered[c] & std::uint32_t{drawn[c] < open[c]}) != 0;
      });
      work_.note_chains(slots.size + moves, taken, row);
      moves += lanes_in(taken);
    }
    return moves;
  }

  const ListsView lists_;
  const std::uint32_t dealer_;
  const Stubs stubs_;
  Work work_;
  const std::uint32_t first_;  ///< The dealer's first slot, and the pool's first place.
  const std::uint32_t size_;
  Each pool_ends_;  ///< Each chain's place after the last neighbour that is not busy.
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
  const Stub to_next = stubs[first];
  attach(stubs, triple.a, first, stubs[second]);
  attach(stubs, next, second, stubs[third]);
  attach(stubs, last, third, to_next);
}

}  // namespace fermigraph
