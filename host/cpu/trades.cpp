#include "host/cpu/trades.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <span>

#include "host/support/parallel.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "host/cpu/trades.cpp"
#include <hwy/foreach_target.h>

#include "host/vector/bits-inl.hpp"
#include "host/vector/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace fermigraph::HWY_NAMESPACE {
namespace {

/// What `Trades` needs, for the dealers of one step.
template <std::uint32_t Width>
struct TradeWork {
  static constexpr std::uint32_t width = Width;
  using Words = hn::CappedTag<std::uint32_t, Width>;

  std::uint32_t* places;
  std::uint32_t* slots;
  std::uint32_t* notes;
  const std::uint32_t* words;
  std::size_t first_word;
  std::uint32_t busy_mark;
  const RandomStream* first_stream;

  [[nodiscard]] std::uint32_t busy() const { return busy_mark; }
  [[nodiscard]] std::uint32_t place(std::uint32_t list) const { return places[list]; }
  void put(std::uint32_t list, std::uint32_t i) const { places[list] = i; }
  [[nodiscard]] std::uint32_t& pool(std::size_t i) const { return slots[i]; }
  [[nodiscard]] std::uint32_t& note(std::size_t i) const { return notes[i]; }
  [[nodiscard]] std::uint32_t word(std::size_t i) const { return words[i - first_word]; }

  [[nodiscard]] RandomStream stream(std::uint32_t chain) const {
    RandomStream own = *first_stream;
    own.sample += chain;
    return own;
  }

  void pool_row(std::size_t i, std::uint32_t first) const {
    for (std::size_t c = 0; c < Width; c += hn::Lanes(Words())) {
      hn::StoreU(hn::Add(hn::Iota(Words(), c), hn::Set(Words(), first)), Words(), slots + i + c);
    }
  }

  template <class Test>
  static std::uint32_t ballot(const Test& test) {
    if constexpr (Width == 1) {
      return test(0) ? 1 : 0;
    } else {
      std::array<std::uint32_t, Width> passed;
#pragma omp simd
      for (std::size_t c = 0; c < Width; ++c) passed[c] = test(c) ? ~0U : 0U;
      std::uint32_t mask = 0;
      for (std::size_t c = 0; c < Width; c += hn::Lanes(Words())) {
        const auto some = hn::MaskFromVec(hn::LoadU(Words(), passed.data() + c));
        mask |= static_cast<std::uint32_t>(bits_of(Words(), some)) << c;
      }
      return mask;
    }
  }

  void note_chains(std::size_t i, std::uint32_t chains, std::uint32_t row) const {
    if constexpr (Width == 1) {
      notes[i] = row;
    } else {
      const VectorLanes::Words d;
      for (std::uint32_t c = 0; c < Width; c += hn::Lanes(d)) {
        const std::uint32_t bits = (chains >> c) & ((1U << hn::Lanes(d)) - 1);
        hn::StoreU(VectorLanes::compress(hn::Add(hn::Iota(d, c), hn::Set(d, row)), bits), d,
                   notes + i);
        i += lanes_in(bits);
      }
    }
  }
};

/// Generates the words of `partners`, for all chains.
template <std::uint32_t Width>
HWY_INLINE void fill_words(std::span<const Partner> partners, Buffer<std::uint32_t>& words,
                           TradeWork<Width>& work) {
  constexpr std::uint32_t blocks_at_once = lane_count / Width;
  const std::uint32_t first = partners.data()->first_word / 4;
  const std::uint32_t end = divide_up((partners.data() + partners.size())->first_word, 4U);
  words.reset(4 * std::size_t{end - first + blocks_at_once} * Width);
  work.words = words.data();
  work.first_word = 4 * std::size_t{first} * Width;
  std::uint32_t* out = words.data();
  for (std::uint32_t block = first; block < end; block += blocks_at_once) {
    const VectorLanes::RandomWords random(work.first_stream->seed, [&](std::uint32_t lane) {
      return work.stream(lane % Width).counter(block + lane / Width);
    });
    for (std::size_t b = 0; b < blocks_at_once; ++b) {
      for (std::uint32_t word = 0; word < 4; ++word) {
        for (std::size_t c = 0; c < Width; ++c) *out++ = random(word, b * Width + c);
      }
    }
  }
}

/// The schedule tells which lists come next. Each is fetched in stages: its start, its stubs, and
/// what those lead to. Chains that run abreast need only their stubs, since their graph is small.
template <std::uint32_t Width>
struct Prefetcher {
  ListsView lists;
  const Stub* stubs;
  const std::uint32_t* places;

  /// `entries` are the round's dealers or its partners.
  template <class Entry>
  HWY_INLINE void beyond(const Entry* now, const std::vector<Entry>& entries) const {
    if (&entries.back() - now <= 12) return;
    if constexpr (Width > 1) {
      const Stub* coming = stubs + lists.starts[now[2].list] * Width;
      for (std::size_t line = 0; line < 16; ++line) __builtin_prefetch(coming + 8 * line);
    } else {
      __builtin_prefetch(lists.starts + now[12].list);
      const Stub* coming = stubs + lists.starts[now[6].list];
      for (std::size_t line = 0; line < 4; ++line) __builtin_prefetch(coming + 8 * line);
      const std::uint32_t next = now[2].list;
      for (const Stub stub :
           std::span(stubs + lists.starts[next], std::min(lists.size(next), 64U))) {
        __builtin_prefetch(places + stub.neighbor);
        __builtin_prefetch(stubs + stub.twin);
      }
    }
  }
};

template <std::uint32_t Width>
HWY_NOINLINE HWY_FLATTEN void run_dealers(const RoundTask& task, std::uint32_t busy,
                                          std::span<const Dealer> dealers, Trader::Memory& memory) {
  const Round& round = task.chains.round(task.stream.chunk);
  const ListsView lists = task.chains.view();
  TradeWork<Width> work{
      memory.places.data(), memory.pool.data(), memory.notes.data(), nullptr, 0, busy,
      &task.stream};
  fill_words(round.partners_of(dealers), memory.words, work);
  const Prefetcher<Width> fetch{lists, task.stubs, work.places};
  // The dealers of one step commute.
  for (const Dealer& dealer : dealers) {
    fetch.beyond(&dealer, round.dealers);
    Trades trades(lists, dealer.list, task.stubs, work);
    const std::span<const Partner> partners = round.partners_of({&dealer, 1});
    for (std::size_t i = 0; i < partners.size(); ++i) {
      const Partner& partner = partners[task.backwards ? partners.size() - 1 - i : i];
      fetch.beyond(&partner, round.partners);
      trades.trade_with(partner);
    }
    trades.finish();
  }
}

void run_part(const RoundTask& task, std::uint32_t busy, std::span<const Dealer> dealers,
              Trader::Memory& memory) {
  if (task.width == 1) {
    run_dealers<1>(task, busy, dealers, memory);
  } else {
    run_dealers<chains_abreast>(task, busy, dealers, memory);
  }
}

}  // namespace
}  // namespace fermigraph::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fermigraph {
namespace {

HWY_EXPORT(run_part);

/// The random words of so many dealers are generated together, and stay in the cache.
constexpr std::size_t dealers_in_part = 64;

/// A dealer's places are its own slots, so what other dealers leave in the map does no harm until
/// the next round.
void start_round(const RoundTask& task, Trader::Memory& memory) {
  const Chains& chains = task.chains;
  memory.places.assign(std::size_t{chains.lists()} * task.width, no_list);
  const std::uint32_t longest = std::max(
      chains.view().size(0), chains.one_side() ? 0 : chains.view().size(chains.first_side));
  memory.pool.reset(std::size_t{longest} * task.width);
  // `note_chains` stores whole vectors.
  memory.notes.reset(2 * memory.pool.size() + lane_count);
}

}  // namespace

void Trader::run_round(const RoundTask& task) {
  const Chains& chains = task.chains;
  if (chains.lists() == 0) return;
  const Round& round = chains.round(task.stream.chunk);
  parallel_for(memory_.size(), [&](std::size_t thread) { start_round(task, memory_[thread]); });
  for (std::uint32_t i = 0; i < round.steps(); ++i) {
    const std::uint32_t step = task.backwards ? round.steps() - 1 - i : i;
    const std::span<const Dealer> dealers = round.dealers_in(step);
    if (dealers.empty()) continue;
    // Each step has a mark of its own, so none needs to be taken away.
    const std::uint32_t busy = no_list - 1 - step;
    std::atomic<std::size_t> next = 0;
    const auto take_parts = [&](std::size_t thread) {
      Memory& memory = memory_[thread];
      if (chains.one_side()) {
        round.for_each_list(step, [&](std::size_t list) {
          std::fill_n(memory.places.data() + list * task.width, task.width, busy);
        });
      }
      for (std::size_t first = 0; (first = next.fetch_add(dealers_in_part)) < dealers.size();) {
        HWY_DYNAMIC_DISPATCH(run_part)
        (task, busy, dealers.subspan(first, std::min(dealers_in_part, dealers.size() - first)),
         memory);
      }
    };
    parallel_for(memory_.size(), std::cref(take_parts));
  }
}

}  // namespace fermigraph
#endif
