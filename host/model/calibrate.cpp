#include "host/model/calibrate.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <boost/math/tools/toms748_solve.hpp>
#include <cmath>
#include <limits>
#include <optional>

#include "fermigraph/errors.hpp"
#include "host/support/sort.hpp"

namespace fermigraph {
namespace {

/// 1/T at T = inf. It moves no finite energy's probability, and leaves -inf infinite.
constexpr double least_beta = 1e-300;

/// The least double in `within` that passes a test, which is false up to some point and then true.
template <class Test>
double first_passing(Interval within, const Test& passes) {
  std::uint64_t low = ordinal_of(within.low);
  std::uint64_t high = ordinal_of(within.high);
  while (low < high) {
    const std::uint64_t middle = low + (high - low) / 2;
    if (passes(from_ordinal(middle))) {
      high = middle;
    } else {
      low = middle + 1;
    }
  }
  return from_ordinal(low) + 0.0;  // Never -0.
}

/// At T = 0 the lowest energies link. A shell of equal energies that straddles the target is
/// filled with the probability that meets it, which is the limit as T goes to 0.
FermiLaw frozen_law(const PairSums& sums, double edges) {
  const Interval range = sums.range();
  const double shell = first_passing(range, [&](double e) { return sums.pairs_up_to(e) >= edges; });
  const double through = sums.pairs_up_to(shell);
  const double below = sums.pairs_up_to(std::nextafter(shell, -INFINITY));
  const double filled = (edges - below) / (through - below);
  if (filled < 1) return {shell, INFINITY, logit(filled)};
  const double next =
      first_passing({shell, range.high}, [&](double e) { return sums.pairs_up_to(e) > through; });
  const double middle = shell + (next - shell) / 2;
  if (shell < middle && middle < next) return {middle, INFINITY, 0};
  return {shell, INFINITY, certain_log_odds};
}

/// Moves one parameter of `law` within `bracket` to where `misfit`, which rises with it, is 0.
/// If no double gets there, returns false and leaves the last value at which it is negative.
bool solve(FermiLaw& law, double FermiLaw::* parameter, Interval bracket,
           const EdgeExpectation& misfit) {
  std::optional<double> root;
  const auto misfit_at = [&](double value) {
    law.*parameter = value;
    const double result = misfit(law);
    if (result == 0) root = value;
    return result;
  };
  const double at_low = misfit_at(bracket.low);
  const double at_high = misfit_at(bracket.high);
  if (at_low < 0 && at_high > 0) {
    // Interpolation finds a smooth root in a few steps. Bisection takes over at a jump.
    boost::uintmax_t steps = 60;
    const auto [low, high] =
        boost::math::tools::toms748_solve(misfit_at, bracket.low, bracket.high, at_low, at_high,
                                          boost::math::tools::eps_tolerance<double>(45), steps);
    const auto reached = [&](double value) { return root || misfit_at(value) >= 0; };
    law.*parameter = std::nextafter(first_passing({low, high}, reached), -INFINITY);
  }
  if (root) law.*parameter = *root;
  return root.has_value();
}

}  // namespace

FermiLaw law_of_mu(double mu, double temperature) {
  if (std::isinf(mu)) return {mu, 1, certain_log_odds};
  const double beta = temperature == 0 ? INFINITY : std::max(1 / std::abs(temperature), least_beta);
  return {mu, std::copysign(beta, temperature), 0};
}

FermiLaw law_of_probability(double probability) {
  if (probability < std::numeric_limits<double>::min()) return law_of_mu(-INFINITY, 1);
  if (probability >= 1) return law_of_mu(INFINITY, 1);
  return {0, least_beta, logit(probability)};
}

SolvedLaw law_of_mean_degree(const Energies& energies, double mean_degree, double temperature) {
  const double per_edge = (energies.directed() ? 1.0 : 2.0) / energies.nodes();
  const double least = energies.forced_pairs();
  const double most = energies.pairs();
  // A product that should be whole, such as 0.07 * 100, is made so.
  double edges = mean_degree * energies.nodes() / (energies.directed() ? 1 : 2);
  if (std::abs(edges - std::round(edges)) <= 1e-15 * edges) edges = std::round(edges);
  if (edges > most || edges < least) {
    throw InputError(fmt::format("--mean-degree is {}, but this model allows at {} {:.7g}",
                                 mean_degree, edges > most ? "most" : "least",
                                 per_edge * (edges > most ? most : least)));
  }
  const FermiLaw hot = law_of_probability(edges == least ? 0 : (edges - least) / (most - least));
  if (std::isinf(hot.level) || temperature >= 1 / least_beta) return {hot};
  if (energies.sums() == nullptr) return surveyed_law(energies, edges, temperature);
  // A spectrum is summed exactly. Other sums have the tolerance once more, as their own error.
  return {solve_law(*energies.sums(), edges, temperature,
                    energies.spectrum() != nullptr ? 1e-11 : 1e-5)};
}

FermiLaw solve_law(const PairSums& sums, double edges, double temperature, double tolerance) {
  const double forced = sums.pairs_up_to(-INFINITY);
  FermiLaw law = law_of_probability((edges - forced) / (sums.pairs_up_to(INFINITY) - forced));
  if (std::isinf(law.level)) return law;
  law.beta = law_of_mu(0, temperature).beta;
  if (std::isinf(law.beta)) return frozen_law(sums, edges);

  const EdgeExpectation expected = sums.expectation(edges, tolerance * edges);
  // Logarithms make the misfit of a sparse model nearly linear in mu.
  const EdgeExpectation misfit = [&](const FermiLaw& trial) {
    const double ratio = std::clamp(expected(trial) / edges, 1e-30, 1e300);
    return std::abs(ratio - 1) <= tolerance ? 0 : portable::log(ratio);
  };
  // The bias is the log-odds of the density, so the level lies among the sums.
  if (solve(law, &FermiLaw::level, sums.range(), misfit)) return law;
  // At a tiny T the edge count jumps between adjacent doubles. The bias can cross that gap.
  for (const double level : {law.level, std::nextafter(law.level, INFINITY)}) {
    law.level = level;
    if (solve(law, &FermiLaw::bias, {-certain_log_odds, certain_log_odds}, misfit)) return law;
  }
  throw InputError(
      fmt::format("no mu gives that mean degree at --temperature {}; give --mu", temperature));
}

}  // namespace fermigraph
