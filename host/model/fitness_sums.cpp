#include "host/model/fitness_sums.hpp"

#include <algorithm>

namespace fermigraph {

std::uint64_t fitness_pairs_up_to(const FitnessOrder& rows, const FitnessOrder& columns,
                                  const Block& pairs, double energy) {
  // A row's partners are the first columns, and fewer for each row than for the one before.
  const double* first = columns.axis()->records.data() + pairs.columns.begin;
  const double* end = first + pairs.columns.size();
  std::uint64_t count = 0;
  for (std::uint32_t row = 0; row < pairs.rows.end; ++row) {
    const auto links = [&](double column) {
      return fitness_energy(rows.fitness(row), column) <= energy;
    };
    std::ptrdiff_t step = 1;
    for (; step <= end - first && !links(end[-step]); step *= 2) end -= step;
    end = std::partition_point(end - std::min(step, end - first), end, links);
    const std::ptrdiff_t partners = (end - first) - (pairs.folded ? row + 1 : 0);
    if (partners <= 0) break;
    count += partners;
  }
  return count;
}

FitnessEdgeSum::Moments FitnessEdgeSum::Side::moments(Span span) {
  const auto [entry, is_new] = known.try_emplace((std::uint64_t{span.begin} << 32) | span.end);
  if (is_new) {
    const double origin = order->fitness(span.begin + span.size() / 2);
    double sum = 0;
    double squares = 0;
    for (std::uint32_t i = span.begin; i < span.end; ++i) {
      const double offset = order->fitness(i) - origin;
      sum += offset;
      squares += offset * offset;
    }
    const double mean = sum / span.size();
    entry->second = {origin + mean, std::max(0.0, squares / span.size() - mean * mean)};
  }
  return entry->second;
}

void FitnessEdgeSum::add(const FermiLaw& law, const Block& block, double block_error,
                         Estimate& total) {
  const double pairs = block.pairs();
  if (pairs == 0) return;
  const FitnessOrder& rows = *rows_.order;
  const FitnessOrder& columns = *columns_.order;
  const double least =
      fitness_energy(rows.fitness(block.rows.begin), columns.fitness(block.columns.begin));
  const double most =
      fitness_energy(rows.fitness(block.rows.end - 1), columns.fitness(block.columns.end - 1));
  const double high = law.probability(least);
  const double low = law.probability(most);
  Estimate pair{(high + low) / 2, (high - low) / 2};

  const double width = (most - least) * law.beta;
  if (width > 0 && width < 1) {
    // Taylor's series about the mean log-odds. The logistic's third derivative is below p, which
    // bounds the remainder by high * width * variance / 6.
    const Moments a = rows_.moments(block.rows);
    const Moments b = columns_.moments(block.columns);
    const double n = block.rows.size();
    const double distinct = block.folded ? (n - 2) / (n - 1) : 1;
    const double variance = (a.variance + b.variance) * distinct * law.beta * law.beta;
    const double p = law.probability(fitness_energy(a.mean, b.mean));
    pair = {p + p * (1 - p) * (1 - 2 * p) * variance / 2, high * width * variance / 6};
  }
  if (pairs * pair.error > block_error) {
    split_block(rows, columns, block,
                [&](const Block& part) { add(law, part, block_error, total); });
    return;
  }
  total.value += pairs * pair.value;
  total.error += pairs * pair.error;
}

FitnessEdgeSum::Estimate FitnessEdgeSum::estimate(const FermiLaw& law, double block_error) {
  Estimate total;
  add(law, pairs_, block_error, total);
  return total;
}

}  // namespace fermigraph
