// The temperature of a real network, sections 4.4 and 8.1 of the paper. All of it assumes that the
// fitnesses are exponential.
#include <algorithm>
#include <cmath>

#include "fermigraph/errors.hpp"
#include "fermigraph/temperature.hpp"
#include "host/fit/degree_equations.hpp"
#include "host/network/nodes.hpp"

namespace fermigraph {
namespace {

constexpr std::int64_t least_fitted_degree = 20;

/// At T <= 1 the exponent tends to 2, but a finite graph at T = 1 shows up to this much more.
constexpr double finite_size_drift = 0.2;

/// Fitted fitnesses are phi/T plus a constant, so above any cut their excess has the mean 1/T.
/// Returns the reason if there is none.
std::string add_fitted_temperature(const std::vector<double>& values, Thermometer& reading) {
  if (std::ranges::max(values) >= static_cast<double>(values.size()))
    return "these are not the degrees of one simple graph";
  std::vector<FitClass> classes;
  try {
    classes = classify_degrees(std::vector<std::uint32_t>(values.begin(), values.end())).classes;
  } catch (const InputError& error) {
    return error.what();
  }
  const auto low = std::ranges::find_if(
      classes, [](const FitClass& c) { return c.degree[out_side] < least_fitted_degree; });
  if (low == classes.begin() || low == classes.end())
    return "it needs degrees both from 20 up and below 20";
  // Nodes linked to all others have no finite fitness. They are known only to lie above the rest.
  const auto finite = std::ranges::find(classes, low->level, &FitClass::level);
  if (low->level[out_side] + low->level[in_side] != 0 || finite == low)
    return "the degrees fix the hubs' links, as they do at T = 0";
  const Vector sides = solve_degrees(classes).theta;
  std::vector<double> theta(classes.size());
  for (std::size_t c = 0; c < theta.size(); ++c) theta[c] = (sides[2 * c] + sides[2 * c + 1]) / 2;
  const auto first = static_cast<std::size_t>(finite - classes.begin());
  const auto end = static_cast<std::size_t>(low - classes.begin());
  const double cut = (theta[end - 1] + theta[end]) / 2;
  double count = 0;
  double excess = 0;
  for (std::size_t c = 0; c < end; ++c) {
    const auto nodes = static_cast<double>(classes[c].nodes);
    count += c >= first ? nodes : 0;
    excess += nodes * (theta[std::max(c, first)] - cut);
  }
  reading.fitted_temperature = count / excess;
  reading.fitted_standard_error = std::sqrt(count) / excess;
  return "";
}

std::vector<std::pair<double, std::uint64_t>> survival_of(std::vector<double> values) {
  std::ranges::sort(values, std::greater());
  std::vector<std::pair<double, std::uint64_t>> curve;
  for (std::size_t count = 1; count <= values.size() && values[count - 1] > 0; ++count) {
    const double next = count < values.size() ? values[count] : 0;
    const bool apart = curve.empty() || 20 * count >= 21 * curve.back().second;
    if (next != values[count - 1] && (apart || next <= 0))
      curve.emplace_back(values[count - 1], count);
  }
  return curve;
}

}  // namespace

Thermometer measure_temperature(const std::vector<double>& values, Quantity from,
                                std::optional<double> xmin) {
  Thermometer reading;
  reading.from = from;
  reading.values = values.size();
  const Tail& tail = reading.tail = fit_tail(values, from == Quantity::degrees, xmin);
  reading.survival = survival_of(values);
  if (tail.thinned)
    reading.notes.emplace_back("xmin is the best of about 5,000 spread over the values");
  // The 5% point of the distance if nothing were fitted, which errs on the side of accepting.
  if (tail.distance > 1.36 / std::sqrt(tail.size)) {
    reading.notes.emplace_back(
        "the tail is further from a power law than chance allows, so the exponent means little");
  }
  const double margin = 2 * tail.standard_error + finite_size_drift;
  if (from != Quantity::degrees || tail.exponent > 2 + margin) {
    reading.temperature = tail.exponent - 1;
  } else if (tail.exponent < 2 - margin) {
    reading.notes.emplace_back(
        "temperature is undefined: the exponent is clearly below 2, which the fitness model gives "
        "at no temperature");
  } else {
    reading.notes.emplace_back(
        "temperature is undefined: the exponent is not clearly above 2, which every T up to 1 "
        "gives; T is at most about 1 if the model holds, and fitted_temperature can tell more");
  }
  const std::string reason =
      from == Quantity::degrees ? add_fitted_temperature(values, reading) : "";
  if (!reason.empty()) reading.notes.push_back("fitted_temperature is undefined: " + reason);
  return reading;
}

Thermometer measure_temperature(const Network& network, Quantity from, std::optional<double> xmin) {
  if (from == Quantity::fitness)
    throw InputError("a network holds no fitnesses; give a column of them with --values");
  if (from == Quantity::weights && network.weights.empty())
    throw InputError("the network has no weights");
  std::vector<double> degrees;
  if (from == Quantity::degrees) {
    const std::vector<std::uint32_t> counts =
        degrees_of(make_network(network.nodes, network.edges));
    degrees.assign(counts.begin(), counts.end());
  }
  Thermometer reading =
      measure_temperature(from == Quantity::degrees ? degrees : network.weights, from, xmin);
  reading.notes.insert(reading.notes.begin(), network.notes.begin(), network.notes.end());
  if (network.directed && from == Quantity::degrees)
    reading.notes.emplace_back("degrees ignore direction");
  return reading;
}

}  // namespace fermigraph
