// Nodes in descending order of fitness. In a block of such rows and columns, the first pair is the
// likeliest and the last pair the least likely, which gives both tiles and sums their bounds.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "host/plan/strata.hpp"

namespace fermigraph {

/// Within a layer, a level outranks any fitness.
class FitnessOrder {
 public:
  FitnessOrder(std::span<const double> fitness, const Strata& strata);

  [[nodiscard]] const std::shared_ptr<const Axis>& axis() const { return axis_; }
  [[nodiscard]] double fitness(std::uint32_t i) const { return axis_->records[i]; }
  [[nodiscard]] std::int64_t level(std::uint32_t i) const {
    return levels_.empty() ? 0 : levels_[i];
  }

  /// How far apart the ends of a span are: in level, and if that is 0, in fitness.
  [[nodiscard]] std::pair<std::int64_t, double> spread(Span span) const;

  /// Where to cut a span with some spread so that each part has about half of it.
  [[nodiscard]] std::uint32_t middle(Span span) const;

 private:
  std::shared_ptr<const Axis> axis_;
  std::vector<std::int32_t> levels_;
};

/// Calls `visit` on the two or three parts of a block that has some spread, cut on its wider side.
template <class Visit>
void split_block(const FitnessOrder& rows, const FitnessOrder& columns, const Block& block,
                 const Visit& visit) {
  if (!block.folded && columns.spread(block.columns) > rows.spread(block.rows)) {
    const std::uint32_t cut = columns.middle(block.columns);
    visit(Block{block.rows, {block.columns.begin, cut}});
    visit(Block{block.rows, {cut, block.columns.end}});
    return;
  }
  const std::uint32_t cut = rows.middle(block.rows);
  const Span fitter{block.rows.begin, cut};
  const Span rest{cut, block.rows.end};
  if (block.folded) {
    visit(Block{fitter, fitter, true});
    visit(Block{fitter, rest});
    visit(Block{rest, rest, true});
  } else {
    visit(Block{fitter, block.columns});
    visit(Block{rest, block.columns});
  }
}

/// The energy of a pair of fitnesses, rounded exactly as the sampler rounds it.
inline double fitness_energy(double row, double column) { return FitnessEnergy::of(row, column); }

/// Covers `pairs` with tiles of nearly equal probability.
void cover_by_fitness(const FitnessOrder& rows, const FitnessOrder& columns, const Block& pairs,
                      Plan& plan);

}  // namespace fermigraph
