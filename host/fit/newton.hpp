// Every fit maximises theta . observed - ln Z(theta), which is concave. Its gradient is the
// observed sums less their expectations, and its Hessian is minus their covariance.
#pragma once

#include <cstddef>
#include <vector>

namespace fermigraph {

using Vector = std::vector<double>;

/// Sums in a fixed order that still vectorises.
double dot(const double* a, const double* b, std::size_t count);
void add_scaled(double* to, double scale, const double* from, std::size_t count);

/// Results must have the same bits on any machine and any number of threads.
class Likelihood {
 public:
  Likelihood() = default;
  Likelihood(const Likelihood&) = delete;
  Likelihood& operator=(const Likelihood&) = delete;
  virtual ~Likelihood() = default;

  /// Returns ln Z and sets the moments at `theta`, to which the products below then apply.
  virtual double move_to(const Vector& theta) = 0;
  [[nodiscard]] virtual Vector covariance_times(const Vector& x) = 0;
  /// Whether that is so dear that `sketch_times`, which is close to it, should stand in.
  [[nodiscard]] virtual bool has_sketch() const { return false; }
  [[nodiscard]] virtual Vector sketch_times(const Vector& x) { return covariance_times(x); }

  Vector observed;
  Vector tolerance;  ///< How far each expectation may stay from its observed sum.
  Vector expected;
  Vector variance;
};

struct Maximum {
  Vector theta;
  Vector residuals;  ///< Observed less expected.
  /// The most that each unknown moved in a step that gained next to nothing. It is far from 0 only
  /// if the maximum lies at infinity.
  Vector drift;
  double log_likelihood = 0;
  int iterations = 0;
};

/// A maximum at infinity can take hundreds.
inline constexpr int most_newton_steps = 3000;

/// Throws `std::runtime_error` unless it converges within `max_iterations` steps.
Maximum maximise(Likelihood& likelihood, Vector start, int max_iterations = most_newton_steps);

}  // namespace fermigraph
