// Averages that are sums over single pairs.
#pragma once

#include <vector>

#include "fermigraph/expectation.hpp"
#include "host/expect/estimate.hpp"
#include "host/expect/fitness_classes.hpp"
#include "host/model/model_data.hpp"
#include "host/plan/pair_survey.hpp"

namespace fermigraph {

/// The most pairs that are visited one by one, which takes a second or two.
inline constexpr double exact_pairs = 1e8;

/// Adds edges, mean_degree, edges_variance, energy, entropy, log_partition and grand_potential.
void add_pair_totals(const Model& model, const std::optional<FitnessClasses>& classes,
                     Expectation& result);

/// Each node's expected number of edges or, if directed, of arcs in and out.
std::vector<Estimate> expected_degrees(const Model& model,
                                       const std::optional<FitnessClasses>& classes,
                                       double edge_count);

/// A fit's fixed pairs are known by their tiles alone.
inline double log_odds_of(const ModelData& model, const SurveyedPair& pair) {
  return pair.certain && model.has_fitted_fitnesses() ? INFINITY : model.law.log_odds(pair.energy);
}

}  // namespace fermigraph
