#include "fermigraph/fit.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "fermigraph/errors.hpp"
#include "host/fit/fitted.hpp"
#include "host/fit/space.hpp"
#include "host/model/calibrate.hpp"
#include "host/model/layers.hpp"
#include "host/network/check.hpp"
#include "host/network/nodes.hpp"
#include "host/support/parallel.hpp"

namespace fermigraph {
namespace {

void check_fittable(const Network& network) {
  require_clear_direction(network);
  check_network(network);
  check_layers(network.layer_sizes, network.nodes, network.directed);
}

Fitted fit_null(const Network& network, const FitOptions& options, const Execution& execution) {
  if (options.null == "uniform") {
    NamedArrays arrays;
    save_layers(network.layer_sizes, arrays);
    Fitted fitted = fit_density(uniform_model.load(network.nodes, network.directed, arrays),
                                static_cast<double>(network.edges.size()));
    fitted.model.name = uniform_model.name;
    return fitted;
  }
  if (options.null == "distance") return fit_distance(network, options.space, execution);
  Fitted fitted =
      fit_degrees(degrees_of(network), network.directed, network.layer_sizes, execution);
  if (options.null == "fitness") return fitted;
  return add_distance(std::move(fitted), network, options.space, execution);
}

}  // namespace

double density_log_likelihood(double edges, double pairs) {
  if (edges == 0 || edges == pairs) return 0;
  return edges * portable::log(edges / pairs) + (pairs - edges) * portable::log1p(-edges / pairs);
}

Fitted fit_density(std::shared_ptr<const Energies> energies, double edges) {
  const double pairs = energies->all_pair_count();
  Fitted fitted;
  fitted.model.energies = std::move(energies);
  fitted.model.law = law_of_probability(edges == 0 ? 0 : edges / pairs);
  fitted.fit.log_likelihood = density_log_likelihood(edges, pairs);
  fitted.fit.parameters = 1;
  fitted.fit.residual = std::abs(pairs * fitted.model.law.probability(1) - edges) / (1 + edges);
  return fitted;
}

Fit finish_fit(Fitted fitted, std::string_view null, std::vector<std::string> labels) {
  Fit& fit = fitted.fit;
  fit.aic = 2 * static_cast<double>(fit.parameters) - 2 * fit.log_likelihood;
  fitted.model.labels = std::move(labels);
  fitted.model.fit = {std::string(null), fit.log_likelihood, fit.max_degree_error,
                      std::move(fitted.degrees)};
  fit.model = plan_model(std::move(fitted.model));
  // A note on the temperature, where there is one, also says why mu is missing.
  if (!fit.mu && (fit.notes.empty() || fit.model.temperature().value_or(INFINITY) != INFINITY))
    fit.notes.emplace_back(undefined_law_note(fit.model));
  return std::move(fit);
}

std::vector<std::string> fit_names() {
  return {"uniform", "fitness", "distance", "fitness+distance"};
}

Fit fit(const Network& network, const FitOptions& options, const Execution& execution) {
  if (!std::ranges::contains(fit_names(), options.null)) {
    throw InputError(fmt::format("there is no null '{}' to fit; use {}", options.null,
                                 fmt::join(fit_names(), ", ")));
  }
  check_fittable(network);
  refuse_idle_space(options, options.null.ends_with("distance"));
  FitOptions own = options;
  std::optional<Network> placed = drop_unplaced(network, own);
  const Network& whole = placed ? *placed : network;
  Fit result{Model(nullptr)};
  with_threads(execution.threads, [&] {
    Fitted fitted = fit_null(whole, own, execution);
    if (fitted.degrees.empty()) fitted.degrees = degrees_of(whole);
    result = finish_fit(std::move(fitted), options.null, whole.labels);
  });
  if (placed) result.placed_part = std::make_shared<const Network>(std::move(*placed));
  return result;
}

}  // namespace fermigraph
