#include "host/cpu/chain.hpp"

#include <algorithm>

#include "host/support/parallel.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "host/cpu/chain.cpp"
#include <hwy/foreach_target.h>

#include "host/cpu/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace fermigraph::HWY_NAMESPACE {
namespace {

struct TradeWork {
  std::uint32_t* places;
  std::uint32_t* slots;
  std::uint32_t* notes;
  const std::uint32_t* words;

  [[nodiscard]] std::uint32_t place(std::uint32_t list) const { return places[list]; }
  void put(std::uint32_t list, std::uint32_t i) const { places[list] = i; }
  [[nodiscard]] std::uint32_t& pool(std::uint32_t i) const { return slots[i]; }
  [[nodiscard]] std::uint32_t& note(std::uint32_t i) const { return notes[i]; }
  [[nodiscard]] std::uint32_t word(std::uint32_t i) const { return words[i]; }
};

HWY_INLINE void fill_words(const RandomStream& stream, std::uint32_t count,
                           Buffer<std::uint32_t>& words) {
  words.reset(count + 4 * lane_count);
  for (std::uint32_t block = 0; 4 * block < count; block += lane_count) {
    const VectorLanes::RandomWords random(stream, block);
    std::uint32_t* out = words.data() + 4 * std::size_t{block};
    VectorLanes::each([&](std::size_t lane) {
      for (std::uint32_t word = 0; word < 4; ++word) out[4 * lane + word] = random(word, lane);
    });
  }
}

/// In a large graph every access misses the cache, but the schedule tells which lists come next.
/// Each is fetched in three stages: its start, its stubs, and what those lead to.
struct Prefetcher {
  ListsView lists;
  const std::uint8_t* steps;
  const Stub* stubs;
  const std::uint32_t* places;

  /// `entry` is a dealer or a partner, and `stride` leads to the next.
  template <class Entry>
  HWY_INLINE void beyond(const std::vector<Entry>& entries, std::size_t now,
                         std::ptrdiff_t stride) const {
    if (now < 12 || now + 13 >= entries.size()) return;
    const Entry* entry = &entries[now];
    __builtin_prefetch(lists.starts + entry[stride * 12].list);
    const Stub* coming = stubs + lists.starts[entry[stride * 6].list];
    for (std::size_t line = 0; line < 3; ++line) __builtin_prefetch(coming + 8 * line);
    const std::uint32_t next = entry[stride * 2].list;
    for (const Stub stub : std::span(stubs + lists.starts[next], std::min(lists.size(next), 64U))) {
      __builtin_prefetch(places + stub.neighbor);
      if (steps != nullptr) __builtin_prefetch(steps + stub.neighbor);
      __builtin_prefetch(stubs + stub.twin);
    }
  }
};

/// The dealers of one step commute, so going backwards simply reverses all trades.
template <bool Backwards>
HWY_INLINE void run_trades(const Chains& chains, const RandomStream& stream, Stub* stubs,
                           ChainRunner::Memory& memory) {
  const Round& round = chains.round(stream.chunk);
  const ListsView lists = chains.view();
  const RoundView view{round.steps.empty() ? nullptr : round.steps.data(), {stream}};
  fill_words(stream, round.words, memory.words);
  const TradeWork work{memory.places.data(), memory.pool.data(), memory.notes.data(),
                       memory.words.data()};
  const bool beyond_cache = chains.edges() > 1 << 17;
  const Prefetcher fetch{lists, view.steps, stubs, work.places};
  const std::size_t count = round.dealers.size() - 1;
  for (std::size_t n = 0; n < count; ++n) {
    const std::size_t d = Backwards ? count - 1 - n : n;
    if (beyond_cache) fetch.beyond(round.dealers, d, Backwards ? -1 : 1);
    const Dealer* dealer = &round.dealers[d];
    Trades trades(lists, view, dealer->list, stubs, work);
    const std::uint32_t first = dealer[0].first_partner;
    const std::uint32_t end = dealer[1].first_partner;
    for (std::uint32_t i = first; i < end; ++i) {
      const std::uint32_t partner = Backwards ? first + (end - 1 - i) : i;
      if (beyond_cache) fetch.beyond(round.partners, partner, Backwards ? -1 : 1);
      trades.trade_with(round.partners[partner]);
    }
    for (const Stub stub :
         std::span(stubs + lists.starts[dealer->list], lists.size(dealer->list))) {
      work.put(stub.neighbor, no_list);
    }
  }
}

HWY_FLATTEN void run_round(const Chains& chains, const RandomStream& stream, bool backwards,
                           Stub* stubs, ChainRunner::Memory& memory) {
  if (backwards) {
    run_trades<true>(chains, stream, stubs, memory);
  } else {
    run_trades<false>(chains, stream, stubs, memory);
  }
}

}  // namespace
}  // namespace fermigraph::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fermigraph {
namespace {

HWY_EXPORT(run_round);

void turn_cycles(const Chains& chains, const RandomStream& stream, Stub* stubs) {
  for (const Triple triple : chains.triples) turn_cycle(chains.view(), triple, stream, stubs);
}

}  // namespace

void ChainRunner::prepare(const Chains& chains) {
  if (memory_.places.size() == chains.lists()) return;
  memory_.places.assign(chains.lists(), no_list);
  memory_.pool.reset(chains.lists());
  memory_.notes.reset(2 * std::size_t{chains.lists()});
}

void ChainRunner::draw(const Chains& chains, std::uint64_t seed, std::uint64_t sample,
                       Buffer<Edge>& edges) {
  prepare(chains);
  stubs_.reset(chains.origin.size());
  std::ranges::copy(chains.origin, stubs_.begin());
  RandomStream stream{seed, Purpose::trades, sample, 0};
  for (; stream.chunk < chains.rounds; ++stream.chunk) {
    heed_stop();
    HWY_DYNAMIC_DISPATCH(run_round)(chains, stream, false, stubs_.data(), memory_);
  }
  turn_cycles(chains, stream, stubs_.data());

  const ListsView lists = chains.view();
  edges.reset(chains.edges() + 1);
  Edge* next = edges.data();
  for (std::uint32_t list = 0; list < chains.first_side; ++list) {
    for (const Stub stub : std::span(stubs_).subspan(lists.starts[list], lists.size(list))) {
      *next = lists.edge(list, stub.neighbor);
      next += list < stub.neighbor ? 1 : 0;
    }
  }
  edges.resize(chains.edges());
}

void ChainRunner::run_backwards(const Chains& chains, std::uint64_t seed, std::span<Stub> stubs,
                                const std::function<void()>& after_round) {
  prepare(chains);
  RandomStream stream{seed, Purpose::trades_to_origin, 0, chains.rounds};
  turn_cycles(chains, stream, stubs.data());
  while (stream.chunk-- > 0) {
    HWY_DYNAMIC_DISPATCH(run_round)(chains, stream, true, stubs.data(), memory_);
    after_round();
  }
}

}  // namespace fermigraph
#endif
