// The steps from which `fit` builds each null.
#pragma once

#include "fermigraph/fit.hpp"
#include "host/model/fitnesses.hpp"

namespace fermigraph {

/// A fit whose model is not yet named or planned.
struct Fitted {
  ModelData model;
  Fit fit{Model(nullptr)};
  Fitnesses fitnesses;                 ///< If they were fitted.
  std::vector<std::uint32_t> degrees;  ///< Those that they reproduce, as in `FitRecord`.
};

/// Records the fit in its model, and plans that.
Fit finish_fit(Fitted fitted, std::string_view null, std::vector<std::string> labels);

/// Gives every pair of `energies` the probability at which `edges` are expected.
Fitted fit_density(std::shared_ptr<const Energies> energies, double edges);

/// The log-likelihood of `edges` among `pairs` at that probability.
double density_log_likelihood(double edges, double pairs);

/// `degrees` are as in `FitRecord`.
Fitted fit_degrees(std::vector<std::uint32_t> degrees, bool directed, const LayerSizes& layers,
                   const Execution& execution);

/// mu and T, for a network whose nodes all have a place.
Fitted fit_distance(const Network& network, const ModelOptions& space, const Execution& execution);

/// Adds distances to the fit of that network's degrees.
Fitted add_distance(Fitted fitted, const Network& network, const ModelOptions& space,
                    const Execution& execution);

}  // namespace fermigraph
