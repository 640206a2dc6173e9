#include "host/plan/fitness_order.hpp"

#include <algorithm>
#include <bit>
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

/// Sorts nodes, given in ascending order, by descending fitness. Their numbers break ties, so that
/// the order does not depend on the sort. `values` receives their fitnesses.
void sort_by_fitness(std::span<const double> fitness, std::span<Node> nodes, double* values) {
  const auto rank = [&](Node node) { return ~ordinal_of(fitness[node] + 0.0); };
  // Keys of one word sort much faster than those of two, so the number replaces a rank's last bits.
  const std::uint64_t number = std::bit_ceil(std::uint64_t{nodes.back()} + 1) - 1;
  Buffer<std::uint64_t> keys(nodes.size());
  for (std::size_t i = 0; i < nodes.size(); ++i) keys[i] = (rank(nodes[i]) & ~number) | nodes[i];
  sort_keys(keys);
  const auto fill = [&](std::size_t first, std::size_t end) {
    for (std::size_t i = first; i < end; ++i) {
      nodes[i] = static_cast<Node>(keys[i] & number);
      values[i] = fitness[nodes[i]] + 0.0;
    }
  };
  fill(0, nodes.size());
  // Those bits then order each run of keys that they alone tell apart.
  for (std::size_t i = 1; i < nodes.size(); ++i) {
    if (values[i] <= values[i - 1]) continue;
    const auto run = std::ranges::equal_range(keys, keys[i] | number, {},
                                              [&](std::uint64_t key) { return key | number; });
    std::ranges::sort(run, {}, [&](std::uint64_t key) {
      return std::pair(rank(static_cast<Node>(key & number)), key);
    });
    i = run.end() - keys.begin();
    fill(i - run.size(), i);
  }
}

}  // namespace

FitnessOrder::FitnessOrder(std::span<const double> fitness, const Strata& strata) {
  const std::span<const std::int32_t> levels = strata.levels;
  Strata::Order ranked = strata.order(fitness.size());
  auto axis = std::make_shared<Axis>(Axis{std::move(ranked.nodes), Buffer<double>(fitness.size())});
  for (const Span stratum : ranked.strata) {
    sort_by_fitness(fitness, std::span(axis->nodes).subspan(stratum.begin, stratum.size()),
                    &axis->records[stratum.begin]);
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
