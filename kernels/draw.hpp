// The tile sampler: draws one chunk of one sample. Both back ends run this source.
//
// Random skips pick candidates among a tile's pairs. Whatever happened before, a pair becomes a
// candidate with a known probability h, its hazard, which is no less than its link probability p.
// Keeping a candidate with probability p/h therefore links each pair independently with
// probability p (thinning; Lewis and Shedler, 1979).
//
// Geometric skips (Batagelj and Brandes, 2005) would give a constant hazard, but single precision
// cannot place a long one. So a skip is a small geometric number of blocks plus a uniform integer
// offset R, at which the hazard is 1/(M/Q - R). docs/exactness.md bounds the rounding error.
#pragma once

#include <cstdint>

#include "kernels/judge.hpp"

namespace fermigraph {

/// The number of whole blocks that a skip passes over, by inversion of 30 random bits.
HOST_DEVICE std::uint32_t blocks_passed(std::uint32_t word, float blocks_per_halving) {
  const float uniform = static_cast<float>(static_cast<std::int32_t>((word >> 1) | 1)) * 0x1p-31F;
  return static_cast<std::int32_t>(-portable::log2(uniform) * blocks_per_halving);
}

/// Division through a reciprocal, whose first quotient is at most 1 too small.
class Divisor {
 public:
  Divisor() = default;
  HOST_DEVICE explicit Divisor(std::uint32_t value)
      : value_(value), reciprocal_(0xffffffffU / value) {}

  /// Returns the quotient, and leaves the remainder in `number`.
  HOST_DEVICE std::uint32_t divide(std::uint32_t& number) const {
    const auto quotient = static_cast<std::uint32_t>((std::uint64_t{number} * reciprocal_) >> 32);
    const std::uint32_t rest = number - quotient * value_;
    number = portable::min(rest, rest - value_);
    return quotient + (rest >= value_ ? 1 : 0);
  }

 private:
  std::uint32_t value_ = 1;
  std::uint32_t reciprocal_ = 0;
};

/// Finds the candidates of one chunk, and hands them to a `Judge` (see judge.hpp) a group at a
/// time.
template <class Lanes, class Judge>
class ChunkSampler {
 public:
  using RandomWords = typename Lanes::RandomWords;

  /// `stream` names the chunk, which lies in `tile`.
  BACK_END_FUNCTION ChunkSampler(const PlanView& plan, const Tile& tile, const RandomStream& stream,
                                 Judge& judge)
      : judge_(judge),
        stream_(stream),
        tile_(tile),
        corners_(plan.corners),
        width_(tile_.shape.width),
        coin_shift_(tile_.skip.blocks_per_halving == 0 ? 16
                                                       : portable::max(tile_.skip.block_bits, 8U)),
        coin_range_(static_cast<float>(1U << (32 - coin_shift_))) {
    const std::uint64_t start =
        std::uint64_t{stream_.chunk - tile_.first_chunk} * tile_.chunk_pairs;
    pairs_ = static_cast<std::uint32_t>(
        portable::min<std::uint64_t>(tile_.chunk_pairs, tile_.shape.pairs() - start));
    if (tile_.shape.copy_rows != 0) copy_rows_ = Divisor(tile_.shape.copy_rows);
    if (start == 0) return;
    start_row_ = static_cast<std::uint32_t>(start / tile_.shape.width);
    start_column_ = static_cast<std::uint32_t>(start % tile_.shape.width);
  }

  [[nodiscard]] HOST_DEVICE std::uint32_t pairs() const { return pairs_; }
  /// The chunk's first pair, as a row of the tile and a pair of that row.
  [[nodiscard]] HOST_DEVICE Corner start() const { return {start_row_, start_column_}; }

  BACK_END_FUNCTION void draw() {
    if (tile_.skip.blocks_per_halving == 0) {
      draw_groups<true>();
    } else {
      draw_groups<false>();
    }
  }

  /// In a dense tile every pair is a candidate. These are the next after `passed`. Their coins are
  /// one of the eight half words of each lane's block, the high half first.
  BACK_END_FUNCTION void take_pairs(std::uint32_t passed, const RandomWords& random,
                                    std::uint32_t half, Candidates<Lanes>& next) const {
    Lanes::each([&](std::uint32_t lane) {
      next.position[lane] = passed + lane;
      next.coin[lane] = coin_of(random(half / 2, lane) << (half % 2 * 16));
      next.scale[lane] = coin_range_;
    });
  }

  /// Most coins fall under the tile's lower bound or over its upper one, and need no probability of
  /// their own.
  BACK_END_FUNCTION void sift(Candidates<Lanes>& next, LaneMask inside) {
    locate(next);
    const auto margin = [&](std::uint32_t lane) {
      return tile_.low * next.scale[lane] - next.coin[lane];
    };
    LaneMask kept = inside & Lanes::ballot([&](std::uint32_t lane) { return margin(lane) >= 1; });
    LaneMask open = inside & ~kept & Lanes::ballot([&](std::uint32_t lane) {
                      return tile_.high * next.scale[lane] > next.coin[lane];
                    });
    if (!Judge::evaluates || tile_.low == tile_.high) {
      kept |= Lanes::ballot_among(open, [&](std::uint32_t lane) {
        return wins_close_call(stream_, next.position[lane], margin(lane));
      });
      open = 0;
    }
    judge_.take(stream_, next, kept, open);
  }

 private:
  template <bool Dense>
  BACK_END_FUNCTION void draw_groups() {
    for (std::uint32_t first_block = 0;; first_block += lane_count) {
      const RandomWords random(stream_, first_block);
      UNROLL_ON_GPU(2)
      for (std::uint32_t half = 0; half < 8; half += Dense ? 1 : 4) {
        Candidates<Lanes> next;
        if constexpr (Dense) take_pairs(passed_, random, half, next);
        passed_ += Dense ? lane_count : take_after_skips(random, half / 2, next);
        // Positions may wrap round, but only after the first lane that has left the chunk.
        const LaneMask outside =
            Lanes::ballot([&](std::uint32_t lane) { return next.position[lane] >= pairs_; });
        sift(next, lanes_before_first(outside));
        if (outside != 0 || passed_ == pairs_) return;
      }
    }
  }

  [[nodiscard]] BACK_END_FUNCTION float coin_of(std::uint32_t word) const {
    return static_cast<float>(static_cast<std::int32_t>(word >> coin_shift_));
  }

  /// One word gives the blocks passed. The next gives the offset (low bits) and the coin (high).
  BACK_END_FUNCTION std::uint32_t take_after_skips(const RandomWords& random, std::uint32_t word,
                                                   Candidates<Lanes>& next) const {
    const SkipLaw& skip = tile_.skip;
    Lanes::each([&](std::uint32_t lane) {
      const std::uint32_t blocks =
          portable::min(blocks_passed(random(word, lane), skip.blocks_per_halving),
                        max_chunk_pairs >> skip.block_bits);
      const std::uint32_t bits = random(word + 1, lane);
      const std::uint32_t offset = bits & ((1U << skip.block_bits) - 1);
      next.position[lane] = (blocks << skip.block_bits) + offset + 1;
      next.coin[lane] = coin_of(bits);
      next.scale[lane] =
          (skip.reach - static_cast<float>(static_cast<std::int32_t>(offset))) * coin_range_;
    });
    const std::uint32_t advance = Lanes::scan(next.position);
    Lanes::each([&](std::uint32_t lane) { next.position[lane] += passed_ - 1; });
    return advance;
  }

  BACK_END_FUNCTION void locate(Candidates<Lanes>& next) const {
    const TileShape& shape = tile_.shape;
    const auto place = [&](std::uint32_t lane, Corner first, const auto& within_copy) {
      std::uint32_t c = start_column_ + portable::min(next.position[lane], pairs_ - 1);
      const std::uint32_t r = start_row_ + width_.divide(c);
      const Corner pair = shape.pair(first, within_copy(r), c);
      next.row[lane] = pair.row;
      next.column[lane] = pair.column;
    };
    if (shape.copy_rows == 0) {
      Lanes::each([&](std::uint32_t lane) {
        place(lane, {shape.first_row, shape.first_column}, [](std::uint32_t r) { return r; });
      });
      return;
    }
    // Corners are fetched in a loop of their own, so that the arithmetic vectorises.
    typename Lanes::template Each<std::uint32_t> copy;
    Lanes::each([&](std::uint32_t lane) {
      place(lane, {0, 0}, [&](std::uint32_t r) {
        copy[lane] = shape.first_row + copy_rows_.divide(r);
        return r;
      });
    });
    Lanes::each([&](std::uint32_t lane) {
      next.row[lane] += corners_[copy[lane]].row;
      next.column[lane] += corners_[copy[lane]].column;
    });
  }

  Judge& judge_;
  const RandomStream stream_;
  const Tile tile_;
  const Corner* const corners_;
  const Divisor width_;
  Divisor copy_rows_;
  const std::uint32_t coin_shift_;  ///< Leaves at most the 24 bits that a float holds.
  const float coin_range_;
  std::uint32_t pairs_ = 0;
  std::uint32_t start_row_ = 0;
  std::uint32_t start_column_ = 0;
  std::uint32_t passed_ = 0;  ///< Pairs of the chunk that are decided.
};

HOST_DEVICE RandomStream stream_of(const Slice& slice, std::uint64_t item) {
  return {slice.seed, Purpose::candidates, slice.sample_of(item), slice.chunk_of(item)};
}

/// Draws from the chunk that `stream` names, which lies in `tile`, up to the chunk `end`.
template <class Lanes, class PairEnergy, class Sink>
BACK_END_FUNCTION void draw_chunks(const PlanView& plan, const PairEnergy& energy, const Tile* tile,
                                   RandomStream stream, std::uint32_t end, Sink& sink) {
  InstantJudge<Lanes, PairEnergy, Sink> judge{plan, energy, sink};
  for (; stream.chunk < end; ++stream.chunk) {
    tile = plan.tile_from(tile, stream.chunk);
    ChunkSampler<Lanes, decltype(judge)>(plan, *tile, stream, judge).draw();
  }
}

struct CountingSink {
  static constexpr bool wants_edges = false;
  std::uint64_t count = 0;

  template <class Nodes>
  HOST_DEVICE void keep(LaneMask kept, const Nodes& /*sources*/, const Nodes& /*targets*/) {
    count += lanes_in(kept);
  }
  [[nodiscard]] HOST_DEVICE std::uint64_t size() const { return count; }
};

/// Writes to memory whose size a counting pass has settled.
template <class Lanes>
struct WritingSink {
  static constexpr bool wants_edges = true;
  Edge* next;

  template <class Nodes>
  BACK_END_FUNCTION void keep(LaneMask kept, const Nodes& sources, const Nodes& targets) {
    Lanes::compact(kept, sources, targets, next);
    next += lanes_in(kept);
  }
};

}  // namespace fermigraph
