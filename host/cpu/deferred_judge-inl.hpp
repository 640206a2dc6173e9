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

#include "host/cpu/lanes-inl.hpp"
#include "kernels/judge.hpp"

HWY_BEFORE_NAMESPACE();
namespace fermigraph::HWY_NAMESPACE {

/// As many lanes as evaluating an energy needs. All are always in use.
template <std::uint32_t Width>
struct WideLanes {
  template <class T>
  using Each = std::array<T, Width>;

  template <class Body>
  static void each(const Body& body) {
#pragma omp simd
    for (std::uint32_t lane = 0; lane < Width; ++lane) body(lane);
  }

  template <class Body>
  static void among(LaneMask /*mask*/, const Body& body) {
    each(body);
  }

  template <class Body>
  static void in_turn(LaneMask /*mask*/, const Body& body) {
    for (std::uint32_t lane = 0; lane < Width; ++lane) body(lane);
  }
};

template <class Instant>
class DeferredJudge {
 public:
  static constexpr bool evaluates = true;

  explicit DeferredJudge(Instant instant) : instant_(std::move(instant)) {}

  void take(const RandomStream& stream, const Candidates<VectorLanes>& next, LaneMask kept,
            LaneMask open) {
    stream_ = stream;
    groups_[group_count_] = {next.row, next.column, next.position};
    chunks_[group_count_] = stream.chunk;
    kept_[group_count_] = kept;
    Each<std::uint32_t> origin;
    VectorLanes::each([&](std::uint32_t lane) { origin[lane] = group_count_ * lane_count + lane; });
    VectorLanes::compact(open, origin, origins_.data() + open_count_);
    VectorLanes::compact(open, next.row, rows_.data() + open_count_);
    VectorLanes::compact(open, next.column, columns_.data() + open_count_);
    VectorLanes::compact(open, next.coin, coins_.data() + open_count_);
    VectorLanes::compact(open, next.scale, scales_.data() + open_count_);
    open_count_ += lanes_in(open);
    group_count_ += (kept | open) == 0 ? 0 : 1;
    if (open_count_ > most_open - lane_count || group_count_ == most_groups) flush();
  }

  /// Passes all edges on. Call it at the end of each sample.
  HWY_FLATTEN HWY_NOINLINE void flush() {
    for (std::uint32_t first = 0; first < open_count_; first += width) decide(first);
    std::uint32_t edges = 0;
    for (std::uint32_t group = 0; group < group_count_; ++group) {
      VectorLanes::compact(kept_[group], groups_[group].row, sources_.data() + edges);
      VectorLanes::compact(kept_[group], groups_[group].column, targets_.data() + edges);
      edges += lanes_in(kept_[group]);
    }
    std::fill_n(sources_.data() + edges, lane_count, 0);
    std::fill_n(targets_.data() + edges, lane_count, 0);
    for (std::uint32_t first = 0; first < edges; first += lane_count) {
      Each<std::uint32_t> row, column;
      std::copy_n(sources_.data() + first, lane_count, row.begin());
      std::copy_n(targets_.data() + first, lane_count, column.begin());
      instant_.emit(first_lanes(edges - first), row, column);
    }
    open_count_ = group_count_ = 0;
  }

 private:
  template <class T>
  using Each = VectorLanes::Each<T>;

  static constexpr std::uint32_t width = 128;
  static constexpr std::uint32_t most_open = 3 * width;
  static constexpr std::uint32_t most_groups = 32;

  struct Group {
    Each<std::uint32_t> row;
    Each<std::uint32_t> column;
    Each<std::uint32_t> position;
  };

  struct OpenPairs {
    const std::uint32_t* row;
    const std::uint32_t* column;
    const float* coin;
    const float* scale;
  };

  /// Beyond the last open pair lie earlier ones, or the first row and column, whose results are
  /// ignored.
  void decide(std::uint32_t first) {
    std::array<float, width> margins;
    instant_.template find_margins<WideLanes<width>>(
        all_lanes, OpenPairs{&rows_[first], &columns_[first], &coins_[first], &scales_[first]},
        margins);
    for (std::uint32_t i = 0; i < width && first + i < open_count_; i += lane_count) {
      const float* margin = &margins[i];
      const std::uint32_t* origin = &origins_[first + i];
      const LaneMask won =
          Instant::winners(first_lanes(open_count_ - first - i), margin, [&](std::uint32_t lane) {
            RandomStream stream = stream_;
            stream.chunk = chunks_[origin[lane] / lane_count];
            return wins_close_call(
                stream, groups_[origin[lane] / lane_count].position[origin[lane] % lane_count],
                margin[lane]);
          });
      VectorLanes::in_turn(won, [&](std::uint32_t lane) {
        kept_[origin[lane] / lane_count] |= 1U << (origin[lane] % lane_count);
      });
    }
  }

  Instant instant_;
  RandomStream stream_{};
  std::uint32_t group_count_ = 0;
  std::uint32_t open_count_ = 0;
  std::array<std::uint32_t, most_groups> chunks_;
  std::array<LaneMask, most_groups> kept_;
  alignas(64) std::array<Group, most_groups> groups_;
  std::array<std::uint32_t, most_open> origins_;  ///< Of each open pair: its group and lane.
  std::array<std::uint32_t, most_open> rows_{};
  std::array<std::uint32_t, most_open> columns_{};
  std::array<float, most_open> coins_{};
  std::array<float, most_open> scales_{};
  std::array<std::uint32_t, (most_groups + 1) * lane_count> sources_;
  std::array<std::uint32_t, (most_groups + 1) * lane_count> targets_;
};

}  // namespace fermigraph::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
