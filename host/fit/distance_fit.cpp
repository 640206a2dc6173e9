// mu and T from a network whose energies are known, alone or with fitnesses (equation 41).
#include <fmt/core.h>

#include <algorithm>

#include "host/fit/distance_equations.hpp"
#include "host/fit/fitted.hpp"
#include "host/fit/space.hpp"
#include "host/model/calibrate.hpp"

namespace fermigraph {
namespace {

/// A network's costs in a space.
struct Measured {
  Measured(const Network& network, const ModelOptions& options, const Execution& execution)
      : space(network, options),
        energies(space.energies()),
        sweep(*energies, execution),
        costs(survey_costs(network, sweep)) {}

  /// Why they can say nothing about the temperature; empty if they might.
  [[nodiscard]] std::string_view silence() const {
    if (costs.linked[0].count == 0) return "the network has no edges";
    if (costs.unlinked[0].count == 0) return "the network is complete";
    const Interval range = costs.range();
    return nearly_equal(range.low, range.high) ? "all pairs are equally far apart" : "";
  }

  Space space;
  std::shared_ptr<const DistanceEnergies> energies;
  PairSweep sweep;
  CostSurvey costs;
};

void note_unidentified(Fit& fit, std::string_view reason) {
  fit.notes.push_back(fmt::format("mu and temperature are unidentifiable: {}", reason));
}

void set_temperature(Fitted& fitted, double mu, double temperature, double bias) {
  fitted.model.law = law_of_mu(mu, temperature);
  fitted.model.law.bias = bias;
  fitted.fit.temperature = fitted.model.temperature = temperature;
  if (std::signbit(temperature))
    fitted.fit.notes.emplace_back(
        "the temperature is negative: far pairs link more than near ones");
}

/// If the edges are the shortest pairs, T is 0. With `sign` -1: if they are the longest, it is -0.
bool fit_threshold(const CostSurvey& costs, double sign, Fitted& fitted) {
  const Least& outside = costs.unlinked.at(sign > 0 ? 0 : 1);
  const Least& inside = costs.linked.at(sign > 0 ? 1 : 0);
  const double last = -inside.value;
  const bool tied = last == outside.value;
  // A tie that rounding has split is left to Newton's method, which does not see the split.
  if (last > outside.value ||
      (tied ? inside.blurred || outside.blurred : nearly_equal(last, outside.value))) {
    return false;
  }
  Fit& fit = fitted.fit;
  const double shell = inside.count + outside.count;
  fit.mu = sign * (last + (outside.value - last) / 2) + 0.0;
  fit.mu_interval = {std::min(sign * last, sign * outside.value) + 0.0,
                     std::max(sign * last, sign * outside.value) + 0.0};
  fit.log_likelihood = tied ? density_log_likelihood(inside.count, shell) : 0;
  fit.residual = 0;
  set_temperature(fitted, *fit.mu, sign * 0.0, tied ? logit(inside.count / shell) : 0);
  fit.notes.push_back(fmt::format(
      "the temperature is 0: no edge is {} than a pair without one; {}",
      sign > 0 ? "longer" : "shorter",
      tied ? fmt::format("pairs at mu link with probability {:.7g}", inside.count / shell)
           : "any mu in mu_interval fits, and the model takes its middle"));
  return true;
}

void take_solution(const DistanceSolution& solution, double mu, double bias, Fitted& fitted) {
  Fit& fit = fitted.fit;
  const Maximum& maximum = solution.maximum;
  fit.log_likelihood = maximum.log_likelihood;
  fit.iterations += maximum.iterations;
  fit.residual = 0;
  for (std::size_t i = 0; i < solution.observed.size(); ++i) {
    fit.residual = std::max(fit.residual,
                            std::abs(maximum.residuals[i]) / (1 + std::abs(solution.observed[i])));
  }
  set_temperature(fitted, mu, solution.temperature(), bias);
  if (!solution.frozen()) return;
  fit.temperature = std::copysign(0, solution.temperature());
  fit.notes.push_back(fmt::format(
      "the temperature is 0: the likelihood rises all the way there; the model stands in for that "
      "limit with T = {:.3g}, at which it meets the network to within the residual",
      solution.temperature()));
}

}  // namespace

Fitted fit_distance(const Network& network, const ModelOptions& space, const Execution& execution) {
  const Measured measured(network, space, execution);
  Fitted fitted = fit_density(measured.energies, static_cast<double>(network.edges.size()));
  fitted.model.name = measured.space.name();
  Fit& fit = fitted.fit;
  if (const std::string_view reason = measured.silence(); !reason.empty()) {
    note_unidentified(fit, reason);
    return fitted;
  }
  fit.parameters = 2;
  if (fit_threshold(measured.costs, 1, fitted) || fit_threshold(measured.costs, -1, fitted))
    return fitted;
  const DistanceSolution solution =
      solve_distance(network, measured.sweep, measured.costs, fitted.model.law.bias);
  if (solution.flat()) {
    set_temperature(fitted, 0, INFINITY, fitted.model.law.bias);
    fit.notes.emplace_back(
        "the temperature is infinite, and mu undefined: edges are as long as all pairs on average");
    return fitted;
  }
  const double log_odds = solution.maximum.theta[0];
  take_solution(solution, solution.centre, log_odds, fitted);
  fit.mu = solution.centre + solution.temperature() * log_odds;
  return fitted;
}

Fitted add_distance(Fitted fitted, const Network& network, const ModelOptions& space,
                    const Execution& execution) {
  const Measured measured(network, space, execution);
  Fit& fit = fitted.fit;
  if (const std::string_view reason = measured.silence(); !reason.empty()) {
    note_unidentified(fit, reason);
    return fitted;
  }
  Fitnesses& values = fitted.fitnesses;
  const auto solve_from = [&](double slope) {
    return solve_fitness_and_distance(network, measured.sweep, measured.costs, values, slope);
  };
  const DistanceSolution solution = solve_from(0);
  // If the fitnesses can take in every distance, another start finds another slope as good.
  if (solution.flat() && std::abs(solve_from(1).slope()) > 1e-5) {
    note_unidentified(fit, "the degrees alone determine the total length of the edges");
    return fitted;
  }
  ++fit.parameters;
  if (solution.flat()) {
    fit.temperature = INFINITY;
    fit.notes.emplace_back(
        "the temperature is infinite, and mu undefined: edges are as long as their degrees "
        "predict");
    return fitted;
  }
  take_solution(solution, solution.centre, 0, fitted);
  const Maximum& maximum = solution.maximum;
  fit.max_degree_error = 0;
  for (std::size_t i = 0; i + 1 < maximum.theta.size(); ++i) {
    (i < network.nodes ? values.out[i] : values.in[i - network.nodes]) =
        maximum.theta[i] * solution.temperature();
    fit.max_degree_error = std::max(fit.max_degree_error, std::abs(maximum.residuals[i]));
  }
  fitted.model.name = measured.space.name();
  fitted.model.energies = measured.space.energies(values);
  return fitted;
}

}  // namespace fermigraph
