// From the parameters that users give to a Fermi law.
#pragma once

#include "host/model/model_data.hpp"

namespace fermigraph {

/// Log-odds beyond this give a probability of exactly 0 or 1.
inline constexpr double certain_log_odds = 750;

/// A fit may give a temperature below 0, or -0.
FermiLaw law_of_mu(double mu, double temperature);

/// Every pair links with this probability, whatever its energy.
FermiLaw law_of_probability(double probability);

struct SolvedLaw {
  FermiLaw law;
  double error = 0;  ///< The standard error of the expected number of edges, if it was estimated.
};

/// Solves for mu. Where the model has sums, the expected mean degree is within 0.003%.
SolvedLaw law_of_mean_degree(const Energies& energies, double mean_degree, double temperature);

/// The law that gives `edges` to the relative `tolerance`, or else the empty or the complete graph.
FermiLaw solve_law(const PairSums& sums, double edges, double temperature, double tolerance);

/// For a model without sums. `edges` is strictly between the least and the most possible.
SolvedLaw surveyed_law(const Energies& energies, double edges, double temperature);

}  // namespace fermigraph
