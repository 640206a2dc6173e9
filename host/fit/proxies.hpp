// A few points that stand for many in sums of a smooth function, as in the fast multipole method.
//
// Values that crowd into one unit interval are replaced by its 16 Chebyshev points. The logistic
// function has its nearest pole at a distance of pi, so interpolation errs by about 12.6^-16 of
// its value, which is below rounding.
#pragma once

#include <cstddef>
#include <span>

#include "host/fit/newton.hpp"

namespace fermigraph {

class Proxies {
 public:
  Proxies() = default;
  explicit Proxies(std::span<const double> values);

  [[nodiscard]] const Vector& points() const { return points_; }
  /// Masses on the points that give any such function the sum that `masses` on the values do.
  [[nodiscard]] Vector gather(const Vector& masses) const;
  /// A function at the values, from that function at the points.
  [[nodiscard]] Vector interpolate(const Vector& at_points) const;

 private:
  struct Share {
    std::size_t first_point = 0;
    std::size_t points = 0;
    std::size_t first_weight = 0;
  };

  Vector points_;
  Vector weights_;
  std::vector<Share> shares_;  ///< One for each value.
};

}  // namespace fermigraph
