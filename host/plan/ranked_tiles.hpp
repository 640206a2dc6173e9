#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>

#include "host/plan/plan.hpp"

namespace fermigraph {

/// Covers items in ascending order of energy, each of which is `pairs_in_item` pairs.
/// `bounds(span)` gives the energies of the first and the last pair, and `shape(span)` their tile.
template <class Bounds, class Shape>
void cover_ranked(Plan& plan, Span span, std::uint32_t pairs_in_item, const Bounds& bounds,
                  const Shape& shape) {
  if (span.size() == 0) return;
  const Interval energy = bounds(span);
  const auto [low, high] =
      std::minmax({plan.law.probability(energy.low), plan.law.probability(energy.high)});
  if (span.size() == 1 || !plan.worth_splitting(Block{span, {0, pairs_in_item}}, low, high)) {
    plan.add(shape(span), low, high);
    return;
  }
  const std::uint32_t middle = std::midpoint(span.begin, span.end);
  cover_ranked(plan, {span.begin, middle}, pairs_in_item, bounds, shape);
  cover_ranked(plan, {middle, span.end}, pairs_in_item, bounds, shape);
}

}  // namespace fermigraph
