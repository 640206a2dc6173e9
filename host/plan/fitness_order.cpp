#include "host/plan/fitness_order.hpp"

#include <algorithm>
#include <numeric>

#include "host/support/sort.hpp"

namespace fermigraph {
namespace {

void cover_block(const FitnessOrder& rows, const FitnessOrder& columns, const Block& block,
                 Plan& plan) {
  if (block.pairs() == 0) return;
  const auto level = [&](std::uint32_t row, std::uint32_t column) {
    return std::clamp<std::int64_t>(rows.level(row) + columns.level(column), -1, 1);
  };
  const auto probability = [&](std::uint32_t row, std::uint32_t column) {
    return levelled_probability(plan.law, level(row, column),
                                fitness_energy(rows.fitness(row), columns.fitness(column)));
  };
  const double high = probability(block.rows.begin, block.columns.begin);
  const double low = probability(block.rows.end - 1, block.columns.end - 1);
  // The sampler knows nothing of levels, so a tile is wholly fixed or wholly free.
  const bool mixed = level(block.rows.begin, block.columns.begin) !=
                     level(block.rows.end - 1, block.columns.end - 1);
  if (mixed || plan.worth_splitting(block, low, high)) {
    split_block(rows, columns, block,
                [&](const Block& part) { cover_block(rows, columns, part, plan); });
  } else {
    plan.add(block, low, high);
  }
}

}  // namespace

FitnessOrder::FitnessOrder(std::span<const double> fitness, const Strata& strata) {
  const std::span<const std::int32_t> levels = strata.levels;
  const std::size_t count = fitness.size();
  const Buffer<std::uint64_t> ranked = strata.order(count);
  // Node numbers break ties, so that the order does not depend on the sort.
  Buffer<WideKey> keys(count);
  for (std::size_t i = 0, first = 0; i < count; ++i) {
    const auto node = static_cast<Node>(ranked[i]);
    keys[i] = {node, ~ordinal_of(fitness[node] + 0.0)};
    if (i + 1 == count || ranked[i + 1] >> 32 != ranked[i] >> 32) {
      sort_keys(std::span(keys).subspan(first, i + 1 - first));
      first = i + 1;
    }
  }
  auto axis = std::make_shared<Axis>(Axis{Buffer<Node>(count), Buffer<double>(count)});
  for (std::size_t i = 0; i < count; ++i) {
    axis->nodes[i] = static_cast<Node>(keys[i].low);
    axis->records[i] = from_ordinal(~keys[i].high);
  }
  levels_.resize(levels.size());
  for (std::size_t i = 0; i < levels.size(); ++i) levels_[i] = levels[axis->nodes[i]];
  axis_ = std::move(axis);
}

std::pair<std::int64_t, double> FitnessOrder::spread(Span span) const {
  const std::int64_t levels = level(span.begin) - level(span.end - 1);
  return {levels, levels == 0 ? fitness(span.begin) - fitness(span.end - 1) : 0};
}

std::uint32_t FitnessOrder::middle(Span span) const {
  const auto cut = [&](const auto* values) -> std::uint32_t {
    const double first = values[span.begin];
    const double half_way = std::midpoint(first, static_cast<double>(values[span.end - 1]));
    const auto upper = [&](double value) { return value > half_way || value == first; };
    return std::partition_point(values + span.begin, values + span.end, upper) - values;
  };
  return spread(span).first != 0 ? cut(levels_.data()) : cut(axis_->records.data());
}

void cover_by_fitness(const FitnessOrder& rows, const FitnessOrder& columns, const Block& pairs,
                      Plan& plan) {
  plan.energy = FitnessEnergy();
  plan.rows = rows.axis();
  plan.columns = columns.axis();
  cover_block(rows, columns, pairs, plan);
}

}  // namespace fermigraph
