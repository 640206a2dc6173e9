// What the costs of a network's pairs show before any fitting.
#pragma once

#include <cmath>

#include "host/fit/pair_sweep.hpp"

namespace fermigraph {

/// Whether two costs could be equal but for rounding.
inline bool nearly_equal(double a, double b) {
  return std::abs(a - b) <= 1e-11 * std::min(std::abs(a), std::abs(b));
}

/// The least of some numbers.
struct Least {
  double value = INFINITY;
  double count = 0;      ///< Of those that nearly equal it.
  bool blurred = false;  ///< They are not all exactly equal.

  void add(const Least& other);
};

/// The ends of some costs: the least cost, and the least of their negatives.
using CostEnds = std::array<Least, 2>;

struct CostSurvey {
  std::vector<double> of_edges;
  CostEnds linked;
  CostEnds unlinked;

  [[nodiscard]] Interval range() const {
    return {std::min(linked[0].value, unlinked[0].value),
            -std::min(linked[1].value, unlinked[1].value)};
  }
};

/// Throws if two nodes that could link coincide under a log cost.
CostSurvey survey_costs(const Network& network, const PairSweep& sweep);

}  // namespace fermigraph
