#include "host/plan/plan.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "fermigraph/errors.hpp"
#include "host/support/parallel.hpp"

namespace fermigraph {
namespace {

/// Rarer links are thinned from this rate, which keeps skips within 32 bits. It costs fewer
/// candidates than there are nodes.
constexpr double least_rate = 0x1p-30;

/// Bounds this close waste too little to be worth another tile, however many pairs lie between.
constexpr double close_bounds = 1.0 / 32;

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
  int block_bits = std::max(0, std::ilogb(stops.back()) - std::ilogb(rate));
  if (rate * (1U << block_bits) < stops.back()) ++block_bits;
  const double block = 1U << block_bits;
  const auto steps =
      std::ranges::upper_bound(stops, rate * block, std::greater()) - stops.begin() - 1;
  return {static_cast<float>(steps) * halving_step, static_cast<float>(block / stops.at(steps)),
          static_cast<std::uint32_t>(block_bits)};
}

void Plan::add(const TileShape& shape, double low, double high) {
  if (shape.pairs() == 0 || static_cast<float>(high) == 0) return;
  const SkipLaw skip = high > options.dense_above ? SkipLaw{} : skip_law(high);
  // Chunks of a tile are equal, so that none is left with a handful of pairs.
  const double longest =
      std::clamp<double>(options.chunk_candidates * skip.reach, 1, max_chunk_pairs);
  const std::uint64_t chunk_pairs =
      divide_up(shape.pairs(), divide_up(shape.pairs(), static_cast<std::uint64_t>(longest)));
  const std::uint64_t total = chunks + divide_up(shape.pairs(), chunk_pairs);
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

void Plan::append(std::span<const Plan> parts) {
  std::size_t count = tiles.size();
  for (const Plan& part : parts) count += part.tiles.size();
  tiles.reserve(count);
  for (const Plan& part : parts) {
    least_edges += part.least_edges;
    candidates += part.candidates;
    if (part.chunks > UINT32_MAX - chunks) refuse_size(candidates);
    for (const Tile& tile : part.tiles) tiles.emplace_back(tile).first_chunk += chunks;
    chunks += part.chunks;
  }
}

void Plan::undo(const Mark& mark) {
  tiles.resize(mark.tiles);
  chunks = mark.chunks;
  least_edges = mark.least_edges;
  candidates = mark.candidates;
}

double Plan::cost_of(const Block& block, double high) const {
  return block.pairs() * (high > options.dense_above ? 1 : high) + options.tile_slack / 8;
}

bool Plan::worth_splitting(const Block& block, double low, double high) const {
  const double floored = std::max(low, least_rate);
  return block.pairs() * (high - floored) > options.tile_slack &&
         high - floored > close_bounds * high;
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
