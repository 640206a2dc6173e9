// Damped Newton's method. Each step is solved by conjugate gradients, which do not mind the free
// constant that rows and columns share.
#include "host/fit/newton.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <stdexcept>
#include <utility>

namespace fermigraph {
namespace {

using Operator = std::function<Vector(const Vector&)>;

/// An unknown may change by this, or by its own size, in one step.
constexpr double least_reach = 4;

double inner(const Vector& a, const Vector& b) { return dot(a.data(), b.data(), a.size()); }

double largest(const Vector& values) {
  double most = 0;
  for (const double value : values) most = std::max(most, std::abs(value));
  return most;
}

bool within(const Vector& residuals, const Vector& tolerance, double share) {
  return std::ranges::equal(residuals, tolerance, [=](double residual, double allowed) {
    return std::abs(residual) <= share * allowed;
  });
}

/// The Newton equations at one point.
class StepEquations {
 public:
  /// Where a variance is tiny beside its residual, the step would be vast, so it is raised. Where
  /// it is tiny beside the tolerance, rounding alone would drive the free constant away.
  StepEquations(Likelihood& likelihood, const Maximum& at)
      : likelihood_(likelihood), residuals_(at.residuals), damping_(residuals_.size()) {
    for (std::size_t i = 0; i < damping_.size(); ++i) {
      const double reach = std::max(least_reach, std::abs(at.theta[i]));
      damping_[i] = std::max(0.0, std::abs(residuals_[i]) / reach - likelihood.variance[i]) +
                    likelihood.tolerance[i] / (100 * reach);
    }
  }

  [[nodiscard]] Vector sketched_step() const { return by_sketch(residuals_, true); }

  [[nodiscard]] Vector exact_step() const {
    const Operator times = [&](const Vector& x) { return likelihood_.covariance_times(x); };
    if (!likelihood_.has_sketch()) {
      return solve(times, [&](const Vector& r) { return by_diagonal(r); }, residuals_,
                   {1e-8, 20 + 2 * residuals_.size(), true});
    }
    return solve(times, [&](const Vector& r) { return by_sketch(r, false); }, residuals_,
                 {1e-4, 30, true});
  }

 private:
  struct Stop {
    double reduction;  ///< Of the squared residuals, each against its variance.
    std::size_t turns;
    bool at_tolerance;  ///< Also once the residuals are well within their tolerance.
  };

  [[nodiscard]] Vector by_diagonal(Vector residuals) const {
    for (std::size_t i = 0; i < residuals.size(); ++i) {
      const double variance = likelihood_.variance[i] + damping_[i];
      residuals[i] = variance > 0 ? residuals[i] / variance : 0;
    }
    return residuals;
  }

  [[nodiscard]] Vector by_sketch(const Vector& residuals, bool at_tolerance) const {
    return solve([&](const Vector& x) { return likelihood_.sketch_times(x); },
                 [&](const Vector& r) { return by_diagonal(r); }, residuals,
                 {1e-4, 400, at_tolerance});
  }

  /// Each direction is made conjugate to the last, so `precondition` need not be quite linear.
  [[nodiscard]] Vector solve(const Operator& times, const Operator& precondition, Vector residuals,
                             Stop stop) const {
    const std::size_t count = residuals.size();
    const double enough = stop.reduction * inner(residuals, by_diagonal(residuals));
    Vector step(count);
    Vector direction(count);
    Vector change(count);
    double curvature = 1;
    for (std::size_t turn = 0; turn < stop.turns; ++turn) {
      Vector next = precondition(residuals);
      add_scaled(next.data(), -inner(next, change) / curvature, direction.data(), count);
      direction = std::move(next);
      change = times(direction);
      for (std::size_t i = 0; i < count; ++i) change[i] += damping_[i] * direction[i];
      curvature = inner(direction, change);
      if (curvature <= 0) break;
      const double length = inner(direction, residuals) / curvature;
      add_scaled(step.data(), length, direction.data(), count);
      add_scaled(residuals.data(), -length, change.data(), count);
      if (inner(residuals, by_diagonal(residuals)) <= enough) break;
      if (stop.at_tolerance && within(residuals, likelihood_.tolerance, 0.1)) break;
    }
    return step;
  }

  Likelihood& likelihood_;
  const Vector& residuals_;
  Vector damping_;
};

/// Sets the residuals and the log-likelihood at `at.theta`, and returns the rounding in the latter.
double evaluate(Likelihood& likelihood, Maximum& at) {
  const double log_partition = likelihood.move_to(at.theta);
  at.log_likelihood = inner(at.theta, likelihood.observed) - log_partition;
  at.residuals = likelihood.observed;
  double size = 1 + log_partition;
  for (std::size_t i = 0; i < at.theta.size(); ++i) {
    size += std::abs(at.theta[i] * likelihood.observed[i]);
    at.residuals[i] -= likelihood.expected[i];
  }
  return 1e-13 * size;
}

/// Halves the step until it gains a part of what its slope promises.
void take_step(Likelihood& likelihood, const Vector& step, Maximum& at) {
  const Vector start = at.theta;
  const double before = at.log_likelihood;
  const double slope = inner(at.residuals, step);
  double length = std::min(1.0, 2 * std::max(least_reach, largest(start)) / largest(step));
  for (int halvings = 0; halvings < 40; ++halvings, length /= 2) {
    at.theta = start;
    add_scaled(at.theta.data(), length, step.data(), step.size());
    const double rounding = evaluate(likelihood, at);
    if (at.log_likelihood >= before + length * slope / 10 - rounding) break;
  }
  for (std::size_t i = 0; i < start.size() && slope < 1e-6; ++i)
    at.drift[i] = std::max(at.drift[i], std::abs(at.theta[i] - start[i]));
}

}  // namespace

double dot(const double* a, const double* b, std::size_t count) {
  std::array<double, 8> sums{};
  std::size_t i = 0;
  for (; i + sums.size() <= count; i += sums.size()) {
    for (std::size_t k = 0; k < sums.size(); ++k) sums[k] += a[i + k] * b[i + k];
  }
  double total = 0;
  for (; i < count; ++i) total += a[i] * b[i];
  for (const double sum : sums) total += sum;
  return total;
}

void add_scaled(double* to, double scale, const double* from, std::size_t count) {
  for (std::size_t i = 0; i < count; ++i) to[i] += scale * from[i];
}

Maximum maximise(Likelihood& likelihood, Vector start, int max_iterations) {
  Maximum at{std::move(start)};
  at.drift.resize(at.theta.size());
  evaluate(likelihood, at);
  bool sketch_suffices = likelihood.has_sketch();
  for (double slope = INFINITY; !within(at.residuals, likelihood.tolerance, 1); ++at.iterations) {
    if (at.iterations == max_iterations) {
      throw std::runtime_error(
          fmt::format("the fit did not converge: after {} steps an expected sum is off by {:.3g}",
                      max_iterations, largest(at.residuals)));
    }
    const StepEquations equations(likelihood, at);
    Vector step;
    if (sketch_suffices) {
      // Near the top, slow progress shows a direction that the sketch has wrong.
      step = equations.sketched_step();
      const double previous = std::exchange(slope, inner(at.residuals, step));
      sketch_suffices = slope > 1 || slope < previous / 4;
    }
    if (!sketch_suffices) step = equations.exact_step();
    take_step(likelihood, step, at);
  }
  at.log_likelihood = std::min(at.log_likelihood, 0.0);
  return at;
}

}  // namespace fermigraph
