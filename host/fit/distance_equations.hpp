// Logistic regression over all pairs, with log-odds theta_i + theta_j + slope * z. The length z is
// the cost less its mean over the edges, in units of its range, so no step depends on the unit.
#pragma once

#include "host/fit/cost_survey.hpp"
#include "host/fit/newton.hpp"

namespace fermigraph {

struct DistanceSolution {
  Maximum maximum;  ///< Its last unknown is the slope.
  Vector observed;
  double centre = 0;  ///< The cost at which z is 0.
  double scale = 0;   ///< z per unit of cost.

  [[nodiscard]] double slope() const { return maximum.theta.back(); }
  [[nodiscard]] double temperature() const { return -1 / (slope() * scale); }
  /// Whether distance moves no log-odds by more than the fit's own error.
  [[nodiscard]] bool flat() const { return std::abs(slope()) < 1e-8; }
  /// Whether the likelihood rises for ever with the slope, which then only stands in for its limit.
  [[nodiscard]] bool frozen() const {
    return std::abs(slope()) > 5 && maximum.drift.back() > std::abs(slope()) / 200;
  }
};

/// All nodes share one theta. The first unknown is twice that, and starts at `log_odds`.
DistanceSolution solve_distance(const Network& network, const PairSweep& sweep,
                                const CostSurvey& costs, double log_odds);

/// The unknowns are the out-fitnesses and then any in-fitnesses, which start as in `start`. Pairs
/// that its levels fix are left out.
DistanceSolution solve_fitness_and_distance(const Network& network, const PairSweep& sweep,
                                            const CostSurvey& costs, const Fitnesses& start,
                                            double first_slope);

}  // namespace fermigraph
