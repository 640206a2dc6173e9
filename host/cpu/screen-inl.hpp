// Settles most candidates in space from their rough log-odds (see rough_space.hpp). Only those
// whose coins fall too near to tell need their true probability, so no edge depends on this.
// Highway includes this file once for each instruction set.
#if defined(FERMIGRAPH_CPU_SCREEN_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FERMIGRAPH_CPU_SCREEN_INL
#undef FERMIGRAPH_CPU_SCREEN_INL
#else
#define FERMIGRAPH_CPU_SCREEN_INL
#endif

#include <algorithm>
#include <array>
#include <cstdint>

#include "host/cpu/rough_space.hpp"
#include "host/vector/lanes-inl.hpp"
#include "kernels/draw.hpp"

HWY_BEFORE_NAMESPACE();
namespace fermigraph::HWY_NAMESPACE {

using Words = VectorLanes::Words;
using Reals = hn::Rebind<float, Words>;
using Integers = hn::Rebind<std::int32_t, Words>;

inline hn::Vec<Reals> rough_log(hn::Vec<Reals> x) {
  return hn::ConvertTo(Reals(), hn::BitCast(Integers(), x));
}

/// NaN, which neither wins nor loses, in the lanes of the mask.
inline hn::Vec<Reals> unless(hn::Mask<Reals> unknown, hn::Vec<Reals> x) {
  return hn::Or(x, hn::VecFromMask(Reals(), unknown));
}

/// The log-odds above which a coin wins.
inline hn::Vec<Reals> threshold(const float* coins, const float* scales) {
  const Reals d;
  const auto coin = hn::LoadU(d, coins);
  const auto rest = hn::Sub(hn::LoadU(d, scales), coin);
  return unless(hn::Lt(hn::Min(coin, rest), hn::Set(d, RoughLaw::least_coin)),
                rough_log(hn::Div(coin, rest)));
}

struct Verdicts {
  LaneMask won;
  LaneMask lost;
};

/// Weighs a vector of pairs against their coins. `Dimensions` is 0 if it is known only at run time.
template <std::uint32_t Dimensions>
class Scales {
 public:
  explicit Scales(const RoughSpace& space)
      : space_(space),
        logarithmic_(space.law.logarithmic),
        least_squared_(hn::Set(Reals(), space.law.least_squared)),
        slope_(hn::Set(Reals(), space.law.slope)),
        wins_above_(hn::Set(Reals(), space.law.wins_above)),
        loses_below_(hn::Set(Reals(), space.law.loses_below)) {}

  [[nodiscard]] std::uint32_t dimensions() const {
    return Dimensions == 0 ? space_.dimensions : Dimensions;
  }

  /// `apart(axis)` gives differences of places, and `fitness` holds sums.
  template <class Apart>
  [[nodiscard]] Verdicts weigh(const Apart& apart, hn::Vec<Reals> fitness,
                               hn::Vec<Reals> thresholds) const {
    const Reals d;
    const auto gap = [&](std::uint32_t axis) {
      const auto steps = hn::ConvertTo(d, hn::BitCast(Integers(), apart(axis)));
      return Dimensions == 1 ? steps : hn::Mul(steps, hn::Set(d, space_.steps[axis]));
    };
    auto squared = hn::Mul(gap(0), gap(0));
    for (std::uint32_t axis = 1; axis < dimensions(); ++axis)
      squared = hn::MulAdd(gap(axis), gap(axis), squared);
    const auto length = logarithmic_ ? unless(hn::Lt(squared, least_squared_), rough_log(squared))
                                     : hn::Sqrt(squared);
    const auto lead = hn::NegMulAdd(slope_, length, hn::Sub(fitness, thresholds));
    return {static_cast<LaneMask>(bits_of(d, hn::Gt(lead, wins_above_))),
            static_cast<LaneMask>(bits_of(d, hn::Lt(lead, loses_below_)))};
  }

 private:
  const RoughSpace& space_;
  bool logarithmic_;
  hn::Vec<Reals> least_squared_;
  hn::Vec<Reals> slope_;
  hn::Vec<Reals> wins_above_;
  hn::Vec<Reals> loses_below_;
};

/// Stands between the sampler and a `DeferredJudge`. Without a space, it passes everything on.
template <class Judge>
class Screen {
 public:
  static constexpr bool evaluates = true;

  Screen(const RoughSpace* space, Judge& judge) : space_(space), judge_(judge) {}

  /// Draws one chunk, as a `ChunkSampler` would.
  void draw(const PlanView& plan, const Tile& tile, const RandomStream& stream) {
    Sampler sampler(plan, tile, stream, *this);
    if (space_ == nullptr || tile.skip.blocks_per_halving != 0 || tile.low == tile.high ||
        tile.shape.copy_rows != 0 || tile.chunk_pairs > Judge::most_at_once) {
      sampler.draw();
      return;
    }
    toss_coins(sampler, stream, sampler.pairs());
    with_scales(
        [&](const auto& scales) { sweep(scales, tile, stream, sampler.start(), sampler.pairs()); });
    judge_.flush_if_full(stream);
  }

  /// Takes candidates that lie anywhere.
  void take(const RandomStream& stream, const Candidates<VectorLanes>& next, LaneMask kept,
            LaneMask open) {
    if (space_ != nullptr && open != 0) {
      with_scales([&](const auto& scales) {
        const Verdicts verdicts = pick(scales, next, open);
        kept |= open & verdicts.won;
        open &= ~(verdicts.won | verdicts.lost);
      });
    }
    judge_.take(stream, next, kept, open);
  }

 private:
  using Sampler = ChunkSampler<VectorLanes, Screen>;

  static constexpr std::uint32_t width = hn::MaxLanes(Reals());

  template <class Body>
  void with_scales(const Body& body) const {
    if (space_->dimensions == 1) {
      body(Scales<1>(*space_));
    } else if (space_->dimensions == 2) {
      body(Scales<2>(*space_));
    } else {
      body(Scales<0>(*space_));
    }
  }

  /// Fetches the open pairs one by one, and weighs them together.
  template <std::uint32_t Dimensions>
  Verdicts pick(const Scales<Dimensions>& scales, const Candidates<VectorLanes>& next,
                LaneMask open) {
    const RoughAxis::View rows = space_->rows->view();
    const RoughAxis::View columns = space_->columns->view();
    VectorLanes::in_turn(open, [&](std::size_t lane) {
      const std::uint32_t row = next.row[lane];
      const std::uint32_t column = next.column[lane];
      for (std::uint32_t axis = 0; axis < scales.dimensions(); ++axis)
        apart_[axis][lane] = rows.places(axis)[row] - columns.places(axis)[column];
      fitness_[lane] = rows.fitness[row] + columns.fitness[column];
    });
    Verdicts all{0, 0};
    for (std::uint32_t lane = 0; lane < lane_count; lane += width) {
      const Verdicts some = scales.weigh(
          [&](std::uint32_t axis) { return hn::LoadU(Words(), &apart_[axis][lane]); },
          hn::LoadU(Reals(), &fitness_[lane]), threshold(&next.coin[lane], &next.scale[lane]));
      all = {all.won | some.won << lane, all.lost | some.lost << lane};
    }
    return all;
  }

  /// For each pair of a dense chunk, and then some that the last vector reads.
  void toss_coins(const Sampler& sampler, const RandomStream& stream, std::uint32_t pairs) {
    Candidates<VectorLanes> next;
    std::uint32_t passed = 0;
    for (std::uint32_t block = 0; passed < pairs; block += lane_count) {
      const VectorLanes::RandomWords random(stream, block);
      for (std::uint32_t half = 0; half < 8 && passed < pairs; ++half, passed += lane_count) {
        sampler.take_pairs(passed, random, half, next);
        for (std::uint32_t lane = 0; lane < lane_count; lane += width) {
          hn::StoreU(hn::LoadU(Reals(), &next.coin[lane]), Reals(), &coins_[passed + lane]);
          hn::StoreU(threshold(&next.coin[lane], &next.scale[lane]), Reals(),
                     &thresholds_[passed + lane]);
        }
        scale_ = next.scale[0];
      }
    }
    hn::StoreU(hn::Zero(Reals()), Reals(), &thresholds_[passed]);
  }

  /// Takes a dense chunk in runs of adjacent columns, whose places are adjacent in memory.
  template <std::uint32_t Dimensions>
  void sweep(const Scales<Dimensions>& scales, const Tile& tile, const RandomStream& stream,
             Corner start, std::uint32_t pairs) {
    const TileShape shape = tile.shape;
    auto [r, c] = start;
    for (std::uint32_t position = 0; position < pairs;) {
      const Corner first = shape.pair({shape.first_row, shape.first_column}, r, c);
      const std::uint32_t along = first.column - shape.first_column;
      // A run ends with the chunk, with the row, or where the row closes its circle.
      const std::uint32_t count = portable::min(portable::min(pairs - position, shape.width - c),
                                                shape.period == 0 ? pairs : shape.period - along);
      sweep_run(scales, tile, stream.chunk, {position, first.row, first.column}, count);
      position += count;
      c += count;
      r += c == shape.width ? 1 : 0;
      c = c == shape.width ? 0 : c;
    }
  }

  template <std::uint32_t Dimensions>
  void sweep_run(const Scales<Dimensions>& scales, const Tile& tile, std::uint32_t chunk,
                 const typename Judge::Candidate first, std::uint32_t count) {
    const RoughAxis::View rows = space_->rows->view();
    const RoughAxis::View columns = space_->columns->view().from(first.column);
    std::array<hn::Vec<Words>, Dimensions == 0 ? RoughSpace::most_dimensions : Dimensions> places;
    for (std::uint32_t axis = 0; axis < scales.dimensions(); ++axis)
      places[axis] = hn::Set(Words(), rows.places(axis)[first.row]);
    const auto fitness = hn::Set(Reals(), rows.fitness[first.row]);
    const float* thresholds = &thresholds_[first.position];
    for (std::size_t i = 0; i < count; i += width) {
      const Verdicts verdicts = scales.weigh(
          [&](std::uint32_t axis) {
            return hn::Sub(places[axis], hn::LoadU(Words(), columns.places(axis) + i));
          },
          hn::Add(fitness, hn::LoadU(Reals(), columns.fitness + i)),
          hn::LoadU(Reals(), thresholds + i));
      const auto passed = static_cast<std::uint32_t>(i);
      LaneMask queued = ((1U << portable::min(width, count - passed)) - 1) & ~verdicts.lost;
      if (const LaneMask open = queued & ~verdicts.won; open != 0) [[unlikely]] {
        VectorLanes::in_turn(open, [&](std::uint32_t lane) {
          // As in the sampler, the tile's bounds come before the pair's own probability.
          const std::uint32_t position = first.position + passed + lane;
          const float coin = coins_[position];
          if (tile.high * scale_ <= coin) {
            queued ^= 1U << lane;
          } else if (tile.low * scale_ - coin < 1) {
            judge_.doubt(lanes_in(queued & first_lanes(lane)), chunk,
                         {position, first.row, first.column + passed + lane, coin, scale_});
          }
        });
      }
      judge_.take_run(first.row, first.column + passed, queued);
    }
  }

  const RoughSpace* space_;
  Judge& judge_;
  float scale_ = 0;
  /// Lanes that are not open keep old values, and their verdicts are ignored.
  alignas(64) std::array<VectorLanes::Each<std::uint32_t>, RoughSpace::most_dimensions> apart_{};
  VectorLanes::Each<float> fitness_{};
  std::array<float, Judge::most_at_once> coins_;
  std::array<float, Judge::most_at_once + lane_count> thresholds_;
};

}  // namespace fermigraph::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
