#include "host/cpu/rough_space.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

#include "host/plan/extent.hpp"
#include "host/support/parallel.hpp"

namespace fermigraph {
namespace {

constexpr double octave = 0x1p23;
/// The bits of 1, and the most by which a float's bits fall short of its logarithm, in octaves.
constexpr double bits_of_one = 127;
constexpr double bits_shortfall = 0.0861;
/// Logarithms are taken of distances that rounding to steps changes by at most this share.
constexpr double step_share = 0x1p-9;

/// Of one of the `stride` numbers of a record, over rows and columns.
Interval range_of(const Plan& plan, std::size_t field, std::size_t stride) {
  const auto range = [&](const Axis& axis) {
    return extent(axis.records.data() + field, axis.records.size() / stride, stride);
  };
  const Interval rows = range(*plan.rows);
  return plan.columns == plan.rows ? rows : hull(rows, range(*plan.columns));
}

/// Field i of a record becomes (field - origins[i]) * scales[i].
std::shared_ptr<const RoughAxis> rough_axis(const Axis& axis, const std::vector<double>& origins,
                                            const std::vector<double>& scales) {
  const std::size_t dimensions = origins.size() - 1;
  const std::size_t count = axis.records.size() / origins.size();
  const std::size_t stride = count + lane_count;
  auto rough = std::make_shared<RoughAxis>(
      RoughAxis{Buffer<std::uint32_t>(dimensions * stride), Buffer<float>(stride)});
  const auto convert = [&](std::size_t field, IndexRange range, auto* out, const auto& rounded) {
    const double origin = origins[field];
    const double scale = scales[field];
    const double* values = axis.records.data() + field;
    for (std::size_t i = range.begin; i < range.end; ++i)
      out[i] = rounded((values[i * (dimensions + 1)] - origin) * scale);
    if (range.end == count) std::fill(out + count, out + stride, 0);
  };
  const auto parts = divide_up<std::size_t>(count, 1 << 13);
  parallel_for(parts, [&](std::size_t part) {
    const IndexRange range = part_of(count, parts, part);
    for (std::size_t i = 0; i < dimensions; ++i) {
      convert(i, range, &rough->places[i * stride],
              [](double x) { return static_cast<std::uint32_t>(static_cast<std::int64_t>(x)); });
    }
    convert(dimensions, range, rough->fitness.data(),
            [](double x) { return static_cast<float>(x); });
  });
  return rough;
}

}  // namespace

std::unique_ptr<const RoughSpace> rough_space_of(const Plan& plan) {
  const auto* energy = std::get_if<SpatialEnergy>(&plan.energy);
  if (energy == nullptr || energy->dimensions > RoughSpace::most_dimensions || plan.law.beta < 0 ||
      plan.candidates < 1.1 * plan.least_edges)
    return nullptr;
  const std::uint32_t dimensions = energy->dimensions;
  std::vector<Interval> ranges(dimensions + 1);
  parallel_for(ranges.size(), [&](std::size_t i) { ranges[i] = range_of(plan, i, ranges.size()); });

  // Points that fill less than half of a circle never go round it, so open space needs no more.
  std::vector<double> circles(dimensions);
  for (std::uint32_t i = 0; i < dimensions; ++i)
    circles[i] = std::min((*plan.parameters)[i], 2.001 * (ranges[i].high - ranges[i].low));
  const double longest = std::ranges::max(circles);
  const double step = longest * 0x1p-32 * (energy->sphere ? earth_kilometres : 1);
  if (step < 1e-100) return nullptr;
  // Each difference is wrong by at most a step, so a distance is wrong by at most this many.
  const double wrong_steps = 1.01 * std::sqrt(dimensions);

  // mu - eps is `level`, plus both fitnesses about their middle, less `slope` times the distance in
  // steps or the octaves of its square. Near a coin's threshold, no term is much above `size`.
  const bool logarithmic = energy->logarithmic;
  const double slope = energy->scale * (logarithmic ? std::numbers::ln2 : step);
  const double middle = (ranges.back().low + ranges.back().high) / 2;
  const double offset = logarithmic ? energy->offset + 2 * energy->scale * std::log(step) : 0;
  const double level = plan.law.level + 2 * middle - offset;
  const double size = std::abs(level) + (ranges.back().high - ranges.back().low) + 256 * slope +
                      0x1p-20 * (std::abs(middle) + std::abs(offset));
  const double bias = plan.law.bias * std::numbers::log2e;
  if (size < 1e-200 || size > 1e200 || std::abs(bias) > 1e3) return nullptr;

  // A higher temperature serves for a very low one, if a lead must then be beyond any threshold.
  const double beta = std::min(plan.law.beta, 0x1p26 / size);
  const double per_energy = beta * std::numbers::log2e;
  const double reach = 64 + std::abs(bias);
  // In octaves: that, the rounding here, and the rounding of the true probability near 1.
  const double error = (beta < plan.law.beta ? reach : 0) +
                       (dimensions + 16) * 0x1p-23 * (per_energy * size + reach + bits_of_one) +
                       0x1p-9;
  const double per_length = per_energy * slope;
  const double length_error = per_length * (logarithmic ? 3 * step_share : wrong_steps);
  // The lead at which a candidate would be on the edge, were nothing rounded.
  const double even =
      -(per_energy * level + bias) - bits_of_one - (logarithmic ? per_length * bits_of_one : 0);
  // Both logarithms may fall short, and so may a coin of the number that it begins.
  const double shortfall = bits_shortfall * (logarithmic ? 1 + per_length : 1) +
                           1.2 * std::numbers::log2e / RoughLaw::least_coin;

  auto space = std::make_unique<RoughSpace>();
  space->dimensions = dimensions;
  space->law = {logarithmic, static_cast<float>(std::pow(wrong_steps / step_share, 2)),
                static_cast<float>(per_length * (logarithmic ? 1 : octave)),
                static_cast<float>((even + shortfall + error + length_error) * octave),
                static_cast<float>((even - error - length_error) * octave)};
  // A chord is no longer than its arc, so on the sphere only a loss is certain.
  if (energy->sphere) space->law.wins_above = INFINITY;
  std::vector<double> origins;
  std::vector<double> scales;
  for (std::uint32_t i = 0; i < dimensions; ++i) {
    space->steps.at(i) = static_cast<float>(circles[i] / longest);
    origins.push_back(ranges[i].low);
    scales.push_back(circles[i] > 1e-200 ? 0x1p32 / circles[i] : 0);
  }
  origins.push_back(middle);
  scales.push_back(per_energy * octave);
  space->rows = rough_axis(*plan.rows, origins, scales);
  space->columns =
      plan.columns == plan.rows ? space->rows : rough_axis(*plan.columns, origins, scales);
  return space;
}

}  // namespace fermigraph
