#include "host/plan/plan.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <numbers>

#include "fermigraph/errors.hpp"
#include "host/support/parallel.hpp"

namespace fermigraph {
namespace {

constexpr int most_halving_steps = static_cast<int>(max_blocks_per_halving / halving_step);

/// The stopping probability Q for each number of steps of `blocks_per_halving`, descending.
const std::array<double, most_halving_steps + 1>& stop_probabilities() {
  static const auto table = [] {
    std::array<double, most_halving_steps + 1> stops{1};
    for (int steps = 1; steps <= most_halving_steps; ++steps) {
      stops.at(steps) =
          1 - portable::exp_negative(-std::numbers::ln2 / (steps * double{halving_step}));
    }
    return stops;
  }();
  return table;
}

[[noreturn]] void refuse_size(double edges) {
  throw InputError(fmt::format(
      "one graph would have about {:.2g} edges or more, which is past what can be drawn; lower "
      "--nodes, --mu or --mean-degree",
      edges));
}

}  // namespace

SkipLaw skip_law(double bound) {
  const auto& stops = stop_probabilities();
  // The margin covers the rounding of `reach` to single precision.
  const double rate = std::min(std::max(bound, least_rate) * (1 + 0x1p-20), stops[8]);
  // The least block that stops a skip often enough. A double's bits count its octaves from bit 52.
  const std::int64_t shortfall =
      std::bit_cast<std::int64_t>(stops.back()) - std::bit_cast<std::int64_t>(rate);
  const std::int64_t block_bits = std::max<std::int64_t>(0, ((shortfall - 1) >> 52) + 1);
  const double block = 1U << block_bits;
  // -1/ln(1 - Q) is just below 1/Q - 1/2, so this is seldom a step too many.
  const double stop = rate * block;
  int steps = std::min(most_halving_steps,
                       static_cast<int>(std::numbers::ln2 / halving_step * (1 / stop - 0.5)));
  while (stops.at(steps) < stop) --steps;
  return {static_cast<float>(steps) * halving_step, static_cast<float>(block / stops.at(steps)),
          static_cast<std::uint32_t>(block_bits)};
}

void Plan::add(const TileShape& shape, double low, double high) {
  if (shape.pairs() == 0 || static_cast<float>(high) == 0) return;
  const SkipLaw skip = high > options.dense_above ? SkipLaw{} : skip_law(high);
  // Chunks of a tile are equal, so that none is left with a handful of pairs.
  const double longest =
      std::clamp<double>(options.chunk_candidates * skip.reach, 1, max_chunk_pairs);
  std::uint64_t chunk_pairs = shape.pairs();
  std::uint64_t total = std::uint64_t{chunks} + 1;
  if (const auto most = static_cast<std::uint32_t>(longest); chunk_pairs > most) {
    chunk_pairs = divide_up(shape.pairs(), divide_up<std::uint64_t>(shape.pairs(), most));
    total = chunks + divide_up(shape.pairs(), chunk_pairs);
  }
  least_edges += static_cast<double>(shape.pairs()) * low;
  candidates += static_cast<double>(shape.pairs()) * high;
  if (total > UINT32_MAX) refuse_size(candidates);
  tiles.push_back({shape, skip, static_cast<float>(low), static_cast<float>(high), chunks,
                   static_cast<std::uint32_t>(chunk_pairs)});
  chunks = static_cast<std::uint32_t>(total);
}

void Plan::add(const Block& block, double low, double high) {
  const std::uint32_t first = block.rows.begin;
  const std::uint32_t n = block.rows.size();
  if (!block.folded) {
    add(TileShape{first, n, block.columns.begin, block.columns.size()}, low, high);
    return;
  }
  // On a circle, each node takes those less than half-way round, and then opposite nodes pair up.
  add(TileShape{first, n, first, (n - 1) / 2, n, 1}, low, high);
  if (n % 2 == 0) add(TileShape{first, n / 2, first, 1, n, n / 2}, low, high);
}

TileShape Plan::copies(TileShape shape, std::size_t first, std::size_t end) const {
  if (end - first == 1) {
    shape.first_row = corners[first].row;
    shape.first_column = corners[first].column;
    return shape;
  }
  shape.first_row = static_cast<std::uint32_t>(first);
  shape.copy_rows = shape.rows;
  shape.rows *= static_cast<std::uint32_t>(end - first);
  return shape;
}

double Plan::edge_bound(double samples) const {
  // The variance of the edge count is below its mean.
  const double mean = most_edges * samples;
  return mean + 8 * std::sqrt(mean) + 64;
}

PlanView Plan::view() const {
  const auto view_of = [&](const Axis& axis) {
    return AxisView{axis.nodes.data(), axis.records.data()};
  };
  return {tiles.data(),
          static_cast<std::uint32_t>(tiles.size()),
          directed,
          view_of(*rows),
          view_of(*columns),
          parameters->data(),
          law,
          corners.data()};
}

}  // namespace fermigraph
