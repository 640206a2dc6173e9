// Makes the decisions of an `InstantJudge`, in the same order, but some hundreds at a time. A
// probability is a long chain of loads and arithmetic. A GPU hides that behind other warps; a CPU
// core needs many independent chains in one loop. Highway includes this file once for each
// instruction set.
#if defined(FERMIGRAPH_CPU_DEFERRED_JUDGE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FERMIGRAPH_CPU_DEFERRED_JUDGE_INL
#undef FERMIGRAPH_CPU_DEFERRED_JUDGE_INL
#else
#define FERMIGRAPH_CPU_DEFERRED_JUDGE_INL
#endif

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>

#include "host/plan/loop_lanes.hpp"
#include "host/vector/lanes-inl.hpp"
#include "kernels/judge.hpp"

HWY_BEFORE_NAMESPACE();
namespace fermigraph::HWY_NAMESPACE {

/// Queues the pairs that link or may link. Those that turn out not to are masked on the way out.
template <class Instant>
class DeferredJudge {
 public:
  static constexpr bool evaluates = true;
  /// So many pairs may be queued between calls of `flush_if_full`.
  static constexpr std::uint32_t most_at_once = 2048;

  explicit DeferredJudge(Instant instant) : instant_(std::move(instant)) {}

  void take(const RandomStream& stream, const Candidates<VectorLanes>& next, LaneMask kept,
            LaneMask open) {
    const LaneMask queued = kept | open;
    VectorLanes::compact(queued, next.row, &sources_[size_]);
    VectorLanes::compact(queued, next.column, &targets_[size_]);
    VectorLanes::in_turn(open, [&](std::uint32_t lane) {
      doubt(lanes_in(queued & ((1U << lane) - 1)), stream.chunk,
            {next.position[lane], next.row[lane], next.column[lane], next.coin[lane],
             next.scale[lane]});
    });
    size_ += lanes_in(queued);
    flush_if_full(stream);
  }

  /// Queues the pairs of a row with the columns that the bits of `mask` pick from one vector.
  void take_run(std::uint32_t row, std::uint32_t first_column, LaneMask mask) {
    const VectorLanes::Words d;
    const std::uint32_t size = size_;
    hn::StoreU(hn::Set(d, row), d, &sources_[size]);
    hn::StoreU(hn::Add(hn::Set(d, first_column), VectorLanes::lanes_of(mask)), d, &targets_[size]);
    size_ = size + lanes_in(mask);
  }

  struct Candidate {
    std::uint32_t position;
    std::uint32_t row;
    std::uint32_t column;
    float coin;
    float scale;
  };

  /// Of the pairs about to be queued, the one at `place` is open.
  void doubt(std::uint32_t place, std::uint32_t chunk, const Candidate& candidate) {
    const std::uint32_t i = open_count_++;
    origins_[i] = {size_ + place, chunk, candidate.position};
    rows_[i] = candidate.row;
    columns_[i] = candidate.column;
    coins_[i] = candidate.coin;
    scales_[i] = candidate.scale;
  }

  void flush_if_full(const RandomStream& stream) {
    if (size_ >= full) flush(stream);
  }

  /// Passes all edges on. Call it at the end of each sample, with the stream of any of its chunks.
  HWY_FLATTEN HWY_NOINLINE void flush(RandomStream stream) {
    for (std::uint32_t first = 0; first < size_; first += lane_count)
      kept_[first / lane_count] = first_lanes(size_ - first);
    for (std::uint32_t first = 0; first < open_count_; first += width) decide(first, stream);
    std::fill_n(&sources_[size_], lane_count, 0);
    std::fill_n(&targets_[size_], lane_count, 0);
    for (std::uint32_t first = 0; first < size_; first += lane_count) {
      Each<std::uint32_t> row, column;
      VectorLanes::each([&](std::size_t lane) {
        row[lane] = sources_[first + lane];
        column[lane] = targets_[first + lane];
      });
      instant_.emit(kept_[first / lane_count], row, column);
    }
    size_ = open_count_ = 0;
  }

 private:
  template <class T>
  using Each = VectorLanes::Each<T>;

  static constexpr std::uint32_t width = 64;
  static constexpr std::uint32_t full = 1024;
  static constexpr std::uint32_t room = full + most_at_once + width;

  struct Origin {
    std::uint32_t place;  ///< In the queue.
    std::uint32_t chunk;
    std::uint32_t position;
  };

  struct OpenPairs {
    const std::uint32_t* row;
    const std::uint32_t* column;
    const float* coin;
    const float* scale;
  };

  void decide(std::uint32_t first, RandomStream stream) {
    // The first row and column fill up the last batch, and their results are ignored.
    for (std::uint32_t i = open_count_; i < first + width; ++i) {
      rows_[i] = columns_[i] = 0;
      coins_[i] = scales_[i] = 0;
    }
    std::array<float, width> margins;
    instant_.template find_margins<LoopLanes<width>>(
        all_lanes, OpenPairs{&rows_[first], &columns_[first], &coins_[first], &scales_[first]},
        margins);
    for (std::uint32_t i = 0; i < width && first + i < open_count_; i += lane_count) {
      const float* margin = &margins[i];
      const Origin* origin = &origins_[first + i];
      const LaneMask open = first_lanes(open_count_ - first - i);
      const LaneMask won = Instant::winners(open, margin, [&](std::uint32_t lane) {
        stream.chunk = origin[lane].chunk;
        return wins_close_call(stream, origin[lane].position, margin[lane]);
      });
      VectorLanes::in_turn(open & ~won, [&](std::uint32_t lane) {
        kept_[origin[lane].place / lane_count] ^= 1U << (origin[lane].place % lane_count);
      });
    }
  }

  alignas(64) std::array<std::uint32_t, room> sources_;
  std::array<std::uint32_t, room> targets_;
  std::array<std::uint32_t, room> rows_;  ///< This and the next four hold the open pairs alone.
  std::array<std::uint32_t, room> columns_;
  std::array<float, room> coins_;
  std::array<float, room> scales_;
  std::array<Origin, room> origins_;
  std::array<LaneMask, room / lane_count> kept_;
  Instant instant_;
  std::uint32_t size_ = 0;
  std::uint32_t open_count_ = 0;
};

}  // namespace fermigraph::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
