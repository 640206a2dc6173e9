// Rough upper bounds on p for each pair of a dense tile in space. Such a tile's own bound is near
// 1, though few of its pairs link. These cost a few single-precision operations on adjacent memory,
// and only pairs whose coins fall below them need their true probability, so no edge depends on
// them. Highway includes this file once for each instruction set.
#if defined(FERMIGRAPH_CPU_SCREEN_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FERMIGRAPH_CPU_SCREEN_INL
#undef FERMIGRAPH_CPU_SCREEN_INL
#else
#define FERMIGRAPH_CPU_SCREEN_INL
#endif

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <numbers>

#include "host/cpu/lanes-inl.hpp"
#include "host/support/buffer.hpp"
#include "kernels/draw.hpp"

HWY_BEFORE_NAMESPACE();
namespace fermigraph::HWY_NAMESPACE {

/// p is below e^x. A float's bits, read as an integer, are below its logarithm on the scale of 2^23
/// to the octave, and so an integer read as a float is above its exponential.
class Screen {
 public:
  Screen(const PlanView& plan, const SpatialEnergy& energy)
      : plan_(plan),
        energy_(energy),
        rows_(room * (std::min(energy.dimensions, most_dimensions) + 1)),
        columns_(rows_.size()) {}

  /// Returns false if the tile does not suit: one that is drawn by skips, or of an awkward shape or
  /// scale.
  bool prepare(const Tile& tile) {
    if (&tile != tile_) {
      tile_ = &tile;
      const TileShape& shape = tile.shape;
      suits_ = tile.skip.blocks_per_halving == 0 && tile.low <= 0.5F * tile.high &&
               shape.width >= 4 && tile.chunk_pairs <= most && shape.rows <= most &&
               shape.width <= most && shape.period <= most / 2 &&
               energy_.dimensions <= most_dimensions && stage(shape);
    }
    return suits_;
  }

  /// Draws a chunk of the tile that was prepared, as `sampler.draw()` would.
  template <class Sampler>
  void draw(const RandomStream& stream, Sampler& sampler) {
    const std::uint32_t start = (stream.chunk - tile_->first_chunk) * tile_->chunk_pairs;
    const auto pairs = static_cast<std::uint32_t>(
        std::min<std::uint64_t>(tile_->chunk_pairs, tile_->shape.pairs() - start));
    bound(start, pairs);
    std::uint32_t survivors = 0;
    Candidates<VectorLanes> next{};
    for (std::uint32_t passed = 0; passed < pairs;) {
      const VectorLanes::RandomWords random(stream, passed / 4);
      for (std::uint32_t word = 0; word < 4 && passed < pairs; ++word, passed += lane_count) {
        sampler.take_pairs(passed, random, word, next);
        const float* bounds = &bounds_[passed];
        const LaneMask alive =
            first_lanes(pairs - passed) & VectorLanes::ballot([&](std::uint32_t lane) {
              return bounds[lane] * next.scale[lane] > next.coin[lane];
            });
        VectorLanes::compact(alive, next.position, &positions_[survivors]);
        VectorLanes::compact(alive, next.coin, &coins_[survivors]);
        survivors += lanes_in(alive);
      }
    }
    for (std::uint32_t first = 0; first < survivors; first += lane_count) {
      std::copy_n(&positions_[first], lane_count, next.position.begin());
      std::copy_n(&coins_[first], lane_count, next.coin.begin());
      sampler.sift(next, first_lanes(survivors - first));
    }
  }

 private:
  /// Of the pairs in a chunk, and of the rows and the columns of a tile.
  static constexpr std::uint32_t most = 2048;
  static constexpr std::uint32_t most_dimensions = 24;
  /// Vectors read past the end of what is in use, into lanes whose results are masked out.
  static constexpr std::size_t room = most + 2 * lane_count + 16;

  /// Stores one number of each record, less `origin`, and returns their greatest size.
  double copy_field(const double* field, std::uint32_t count, double origin, double unit,
                    float* out) const {
    double size = 0;
    for (std::size_t i = 0; i < count; ++i) {
      const double value = (field[i * (energy_.dimensions + 1)] - origin) * unit;
      size = portable::max(size, std::abs(value));
      out[i] = static_cast<float>(value);
    }
    return size;
  }

  /// Copies the tile's nodes relative to its first, so that single precision serves, and sets the
  /// constants. On the sphere a chord is no longer than its arc.
  bool stage(const TileShape& shape) {
    const std::size_t stride = energy_.dimensions + 1;
    const double* rows = plan_.rows.records + shape.first_row * stride;
    const double* columns = plan_.columns.records + shape.first_column * stride;
    double length = 0;
    double fitness = 0;
    for (std::size_t field = 0; field < stride; ++field) {
      const bool axis = field < energy_.dimensions;
      const double origin = axis ? rows[field] : 0;
      const double unit = axis && energy_.sphere ? earth_kilometres : 1;
      float* staged = &columns_[field * room];
      double& size = axis ? length : fitness;
      size = std::max(
          {size, copy_field(rows + field, shape.rows, origin, unit, &rows_[field * room]),
           copy_field(columns + field, std::max(shape.width, shape.period), origin, unit, staged)});
      // Rows that walk round a circle read on into a second lap.
      std::copy_n(staged, shape.period, staged + shape.period);
    }

    // The cost is slope * (the distance, or the bits of its square) + offset.
    const bool logarithmic = energy_.logarithmic;
    const double slope = logarithmic ? energy_.scale * std::numbers::ln2 * 0x1p-23 : energy_.scale;
    const double level =
        plan_.law.level - (logarithmic ? energy_.offset - slope * 127 * 0x1p23 : 0);
    const double size = std::abs(level) + 2 * fitness +
                        slope * (logarithmic ? 0x1p31 : 2 * length * energy_.dimensions);
    // A higher temperature gives a valid bound, and keeps rounding from being magnified.
    const double beta = portable::min(plan_.law.beta, 0x1p14 / size);
    const double bias =
        beta == plan_.law.beta ? plan_.law.bias : portable::max(plan_.law.bias, 0.0);
    const bool in_range = size > 1e-9 && size < 1e9 && length > 1e-9 && length < 1e9 &&
                          slope > 1e-20 && slope < 1e20 && std::abs(bias) < 1e3;
    if (!in_range || beta < 0) return false;
    constexpr double margin = 0.04;  // Forty roundings of 2^-24 of at most 2^14.
    constexpr double to_bits = std::numbers::log2e * 0x1p23;
    slop_ = static_cast<float>(length * 0x1p-20);
    slope_ = static_cast<float>(slope);
    level_ = static_cast<float>(level);
    bits_per_energy_ = static_cast<float>(beta * to_bits);
    bits_at_level_ = static_cast<float>((bias + margin) * to_bits + 127 * 0x1p23);
    for (std::uint32_t axis = 0; axis < energy_.dimensions; ++axis) {
      periods_[axis] = static_cast<float>(portable::min(plan_.parameters[axis], 1e30));
    }
    return true;
  }

  /// Bounds `count` pairs of one row, from staged column `first` on.
  void bound_row(std::size_t row, std::size_t first, std::size_t count, float* out) const {
    const hn::CappedTag<float, 16> d;
    const hn::RebindToSigned<decltype(d)> integers;
    const std::size_t last = energy_.dimensions * room;
    const auto reach = hn::Set(d, level_ + rows_[last + row]);
    for (std::size_t i = 0; i < count; i += hn::Lanes(d)) {
      auto squared = hn::Zero(d);
      for (std::size_t axis = 0; axis < energy_.dimensions; ++axis) {
        const auto apart = hn::Abs(hn::Sub(hn::LoadU(d, &columns_[axis * room + first + i]),
                                           hn::Set(d, rows_[axis * room + row])));
        const auto shorter = hn::Min(apart, hn::Sub(hn::Set(d, periods_[axis]), apart));
        const auto gap = hn::ZeroIfNegative(hn::Sub(shorter, hn::Set(d, slop_)));
        squared = hn::MulAdd(gap, gap, squared);
      }
      const auto length = energy_.logarithmic ? hn::ConvertTo(d, hn::BitCast(integers, squared))
                                              : hn::Sqrt(squared);
      const auto excess = hn::NegMulAdd(hn::Set(d, slope_), length,
                                        hn::Add(reach, hn::LoadU(d, &columns_[last + first + i])));
      const auto bits =
          hn::MulAdd(excess, hn::Set(d, bits_per_energy_), hn::Set(d, bits_at_level_));
      const auto power = hn::BitCast(
          d,
          hn::ConvertTo(integers, hn::Clamp(bits, hn::Set(d, 0x1p23F), hn::Set(d, 128 * 0x1p23F))));
      // Points that may coincide can have any probability.
      hn::StoreU(hn::IfThenElse(hn::Lt(squared, hn::Set(d, 1e-37F)), hn::Set(d, 2), power), d,
                 out + i);
    }
  }

  void bound(std::uint32_t start, std::uint32_t pairs) {
    const TileShape& shape = tile_->shape;
    std::uint32_t column = start % shape.width;
    for (std::uint32_t row = start / shape.width, done = 0; done < pairs; ++row, column = 0) {
      const std::uint32_t shift = shape.period == 0 ? 0 : (shape.offset + row) % shape.period;
      const std::uint32_t count = std::min(shape.width - column, pairs - done);
      bound_row(row, shift + column, count, &bounds_[done]);
      done += count;
    }
  }

  const PlanView& plan_;
  const SpatialEnergy energy_;
  const Tile* tile_ = nullptr;
  bool suits_ = false;
  float slop_ = 0;  ///< No coordinate's difference is wrong by more.
  float slope_ = 0;
  float level_ = 0;
  float bits_per_energy_ = 0;
  float bits_at_level_ = 0;
  std::array<float, most_dimensions> periods_{};
  Buffer<float> rows_;  ///< Each coordinate, and then the fitness.
  Buffer<float> columns_;
  std::array<float, room> bounds_;
  std::array<std::uint32_t, room> positions_;
  std::array<float, room> coins_;
};

}  // namespace fermigraph::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
