// The Fermi law of Garlaschelli, Ahnert, Fink and Caldarelli (2013): a pair of energy eps links
// with probability 1/(1 + exp((eps - mu)/T)).
#pragma once

#include "kernels/portable.hpp"

namespace fermigraph {

/// 1/(1 + exp(-x)), to a small relative error however negative x is.
template <class Real>
HOST_DEVICE Real logistic(Real x) {
  const Real small = portable::exp_negative(x < 0 ? x : -x);
  return (x < 0 ? small : 1) / (1 + small);
}

/// The inverse of `logistic`, for p strictly between 0 and 1.
HOST_DEVICE double logit(double p) { return portable::log(p) - portable::log1p(-p); }

/// ln(1 + exp(x)).
HOST_DEVICE double softplus(double x) {
  return portable::max(x, 0.0) + portable::log1p(portable::exp_negative(x < 0 ? x : -x));
}

/// The log-odds of a link are (level - eps) * beta + bias, so that mu = level + T * bias.
///
/// Holding mu in two parts keeps the limits T = 0 and T = inf at a fixed mean degree: there `bias`
/// is the log-odds in the boundary shell, or of every pair.
struct FermiLaw {
  double level = 0;  ///< May be infinite, if beta is not 0.
  double beta = 1;   ///< 1/T, up to inf. Only a fit makes it negative.
  double bias = 0;   ///< Finite.

  /// The gap is taken in double precision before 1/T magnifies it. `energy` is below +inf.
  template <class Real = double>
  [[nodiscard]] HOST_DEVICE Real log_odds(double energy) const {
    const auto x = static_cast<Real>((level - energy) * beta + bias);
    // NaN is 0 * inf: a tie at T = 0.
    return x == x ? x : static_cast<Real>(bias);  // NOLINT(misc-redundant-expression)
  }

  template <class Real = double>
  [[nodiscard]] HOST_DEVICE Real probability(double energy) const {
    return logistic(log_odds<Real>(energy));
  }
};

}  // namespace fermigraph
