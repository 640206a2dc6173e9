// A few points that stand for many in sums of a smooth function, as in the fast multipole method.
//
// Values that crowd into one unit interval are replaced by its 16 Chebyshev points. The logistic
// function has its nearest pole at a distance of pi, so interpolation errs by about 12.6^-16 of
// its value, which is below rounding.
#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <vector>

#include "host/fit/newton.hpp"

namespace fermigraph {

/// The weights by which some consecutive points stand for one value.
struct Share {
  static constexpr std::size_t order = 16;

  std::size_t first = 0;
  std::size_t count = 0;
  std::array<double, order> weights{};

  void add_mass(double mass, Vector& at_points) const {
    add_scaled(&at_points[first], mass, weights.data(), count);
  }
  /// A function at the value, from that function at the points.
  [[nodiscard]] double interpolate(const Vector& at_points) const {
    return dot(&at_points[first], weights.data(), count);
  }
};

class ProxyPoints {
 public:
  ProxyPoints() = default;
  explicit ProxyPoints(std::span<const double> values);

  [[nodiscard]] const Vector& points() const { return points_; }
  /// Of one of the values.
  [[nodiscard]] Share share_of(double value) const;

 private:
  /// A unit interval. Unless it is crowded, its points are the distinct values in it.
  struct Panel {
    double start = 0;
    std::size_t first = 0;
    bool crowded = false;
    std::array<double, Share::order> divisors{};
  };

  Vector points_;
  std::vector<Panel> panels_;  ///< In ascending order.
};

/// Keeps the share of every value, for sums that are repeated.
class Proxies {
 public:
  Proxies() = default;
  explicit Proxies(std::span<const double> values);

  [[nodiscard]] const Vector& points() const { return points_.points(); }
  /// Masses on the points that give any such function the sum that `masses` on the values do.
  [[nodiscard]] Vector gather(const Vector& masses) const;
  /// A function at the values, from that function at the points.
  [[nodiscard]] Vector interpolate(const Vector& at_points) const;

 private:
  ProxyPoints points_;
  std::vector<Share> shares_;
};

}  // namespace fermigraph
