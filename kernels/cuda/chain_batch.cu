// One thread makes one dealer's trades in one chain. The chains' slots are interleaved, so the
// threads of a warp make the same trades in 32 chains, over adjacent memory.
#include "kernels/cuda/chain_batch.cuh"

#include <thrust/iterator/transform_iterator.h>

#include <algorithm>
#include <vector>

namespace fermigraph::cuda {
namespace {

using U32 = std::uint32_t;
using U64 = std::uint64_t;

/// The elements of one chain.
template <class T>
struct Interleaved {
  T* first;
  U64 chains;

  HOST_DEVICE T& operator[](U64 i) const { return first[i * chains]; }
};

/// Words of scratch for each stub of a dealer and its partners: four for a hash table that is at
/// most half full, one for the pool and two for notes.
constexpr U64 scratch_per_stub = 7;

struct Step {
  U32 round;
  U32 index;
  /// The step in which each list trades. Null if there are two sides, which trade in turn.
  const std::uint8_t* steps;
  const Partner* partners;
  const Dealer* dealers;
  U64 count;
};

/// What `Trades` needs, for one dealer in one chain.
class TradeWork {
 public:
  static constexpr U32 width = 1;

  BACK_END_FUNCTION TradeWork(Interleaved<U32> scratch, U32 stubs, const Step& step,
                              const RandomStream& stream)
      : scratch_(scratch), stubs_(stubs), steps_(step.steps), step_(step.index), stream_(stream) {
    for (U64 i = 0; i < 4 * stubs_; ++i) scratch_[i] = no_list;
  }

  HOST_DEVICE static U32 busy() { return no_list - 1; }

  [[nodiscard]] BACK_END_FUNCTION U32 place(U32 list) const {
    return steps_ != nullptr && steps_[list] == step_ ? busy() : scratch_[find(list) + 1];
  }

  BACK_END_FUNCTION void put(U32 list, U32 i) const {
    const U64 cell = find(list);
    scratch_[cell] = list;
    scratch_[cell + 1] = i;
  }

  [[nodiscard]] BACK_END_FUNCTION U32& pool(U64 i) const { return scratch_[4 * stubs_ + i]; }
  [[nodiscard]] BACK_END_FUNCTION U32& note(U64 i) const { return scratch_[5 * stubs_ + i]; }

  template <class Test>
  BACK_END_FUNCTION static U32 ballot(const Test& test) {
    return test(0) ? 1 : 0;
  }

  BACK_END_FUNCTION void pool_row(U64 i, U32 row) const { pool(i) = row; }
  BACK_END_FUNCTION void note_chains(U64 i, U32 /*chains*/, U32 row) const { note(i) = row; }

  [[nodiscard]] HOST_DEVICE RandomStream stream(U32 /*chain*/) const { return stream_; }

  BACK_END_FUNCTION U32 word(U32 i) {
    if (i / 4 != block_index_) {
      block_index_ = i / 4;
      block_ = stream_.block(block_index_);
    }
    const U32 early = i % 2 == 0 ? block_.x : block_.y;
    const U32 late = i % 2 == 0 ? block_.z : block_.w;
    return i % 4 < 2 ? early : late;
  }

 private:
  /// The cell that holds `list`, or the empty one where it would go, by linear probing.
  [[nodiscard]] BACK_END_FUNCTION U64 find(U32 list) const {
    U64 cell = 2 * U64{uniform_below(static_cast<U32>(2 * stubs_), list * 0x9e3779b9U, 0)};
    while (scratch_[cell] != list && scratch_[cell] != no_list)
      cell = cell + 2 == 4 * stubs_ ? 0 : cell + 2;
    return cell;
  }

  Interleaved<U32> scratch_;
  U64 stubs_;
  const std::uint8_t* steps_;
  U32 step_;
  RandomStream stream_;
  U32 block_index_ = no_list;
  RandomBlock block_{};
};

struct Batch {
  ListsView lists;
  Slice slice;
  Stub* stubs;
  U32* scratch;

  [[nodiscard]] HOST_DEVICE Interleaved<Stub> stubs_of(U64 chain) const {
    return {stubs + chain, slice.samples};
  }
  [[nodiscard]] HOST_DEVICE RandomStream stream(U64 chain, U32 round) const {
    return {slice.seed, Purpose::trades, slice.first_sample + chain, round};
  }
};

void start_chains(Batch batch, const Stub* origin, U64 slots) {
  for_each_index(slots * batch.slice.samples,
                 [=] ON_DEVICE(U64 i) { batch.stubs[i] = origin[i / batch.slice.samples]; });
}

void run_step(Batch batch, Step step) {
  const U64 chains = batch.slice.samples;
  for_each_index(step.count * chains, [=] ON_DEVICE(U64 i) {
    const U64 chain = i % chains;
    const Dealer* dealer = step.dealers + i / chains;
    const RandomStream stream = batch.stream(chain, step.round);
    const U64 first_word = scratch_per_stub * (dealer->first_stub - step.dealers->first_stub);
    const TradeWork work({batch.scratch + first_word * chains + chain, chains},
                         dealer[1].first_stub - dealer->first_stub, step, stream);
    Trades<Interleaved<Stub>, TradeWork> trades(batch.lists, dealer->list, batch.stubs_of(chain),
                                                work);
    for (U32 p = dealer->first_partner; p < dealer[1].first_partner; ++p)
      trades.trade_with(step.partners[p]);
  });
}

void turn_cycles(Batch batch, U32 rounds, const Triple* triples, U64 count) {
  for_each_index(count * batch.slice.samples, [=] ON_DEVICE(U64 i) {
    const U64 chain = i % batch.slice.samples;
    turn_cycle(batch.lists, triples[i / batch.slice.samples], batch.stream(chain, rounds),
               batch.stubs_of(chain));
  });
}

/// Over the slots of one chain after another: the edge in a slot, or a loop at its later end.
struct EdgeInSlot {
  Batch batch;
  U64 slots;

  HOST_DEVICE Edge operator()(U64 i) const {
    const Interleaved<Stub> stubs = batch.stubs_of(i / slots);
    const Stub stub = stubs[i % slots];
    if (stub.twin < i % slots) return {0, 0};
    return batch.lists.edge(stubs[stub.twin].neighbor, stub.neighbor);
  }
};

struct IsNoLoop {
  HOST_DEVICE bool operator()(Edge edge) const { return edge.source != edge.target; }
};

std::vector<std::uint8_t> steps_of_lists(const Round& round, U32 lists) {
  std::vector<std::uint8_t> steps(lists, round.steps());
  for (U32 step = 0; step < round.steps(); ++step) {
    round.for_each_list(step, [&](U32 list) { steps[list] = step; });
  }
  return steps;
}

}  // namespace

DeviceChains::DeviceChains(const Chains& chains) : chains_(chains) {
  starts_.upload(chains.starts);
  nodes_.upload(chains.nodes);
  mirrors_.upload(chains.mirrors);
  triples_.upload(chains.triples);
  origin_.upload(chains.origin);
  for (const Round& round : chains.schedule) {
    DeviceRound& copy = schedule_.emplace_back();
    copy.dealers.upload(round.dealers);
    copy.partners.upload(round.partners);
    if (chains.one_side()) copy.steps.upload(steps_of_lists(round, chains.lists()));
    for (U32 step = 0; step < round.steps(); ++step) {
      const auto first_stub = [&](U32 of) {
        return round.dealers[round.step_starts[of]].first_stub;
      };
      most_stubs_in_step_ = std::max(most_stubs_in_step_, first_stub(step + 1) - first_stub(step));
    }
  }
}

void DeviceChains::draw(const Slice& slice, ChainMemory& memory, Edge* edges) const {
  const U64 slots = chains_.origin.size();
  const Batch batch{{starts_.data(), nodes_.data(), mirrors_.data()},
                    slice,
                    memory.stubs.reset(slots * slice.samples),
                    memory.scratch.reset(scratch_per_stub * most_stubs_in_step_ * slice.samples)};
  start_chains(batch, origin_.data(), slots);
  for (U32 round = 0; round < chains_.rounds; ++round) {
    const auto& starts = chains_.round(round).step_starts;
    const DeviceRound& copy = schedule_[round % schedule_.size()];
    for (U32 step = 0; step + 1 < starts.size(); ++step) {
      run_step(batch, {round, step, copy.steps.data(), copy.partners.data(),
                       copy.dealers.data() + starts[step], starts[step + 1] - starts[step]});
    }
  }
  turn_cycles(batch, chains_.rounds, triples_.data(), chains_.triples.size());
  const auto first =
      thrust::make_transform_iterator(thrust::counting_iterator<U64>(0), EdgeInSlot{batch, slots});
  thrust::copy_if(thrust::device, first, first + static_cast<std::ptrdiff_t>(slots * slice.samples),
                  edges, IsNoLoop());
}

}  // namespace fermigraph::cuda
