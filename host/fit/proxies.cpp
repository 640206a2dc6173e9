#include "host/fit/proxies.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace fermigraph {
namespace {

constexpr std::size_t order = Share::order;
using PerPoint = std::array<double, order>;

/// On [0, 1]. Halving angles needs only square roots, which have the same bits everywhere.
PerPoint chebyshev_points() {
  PerPoint points{};
  for (std::size_t count = 1; count < order; count *= 2) {
    for (std::size_t k = 0; k < count; ++k) {
      points[k] = std::sqrt((1 + points[k]) / 2);
      points[count + k] = -points[k];
    }
  }
  for (double& point : points) point = (1 + point) / 2;
  return points;
}

/// For each point, the product of x - (every other point).
PerPoint products_at(double x, const double* points) {
  PerPoint products;
  double before = 1;
  for (std::size_t k = 0; k < order; before *= x - points[k++]) products[k] = before;
  double after = 1;
  for (std::size_t k = order; k-- > 0; after *= x - points[k]) products[k] *= after;
  return products;
}

}  // namespace

ProxyPoints::ProxyPoints(std::span<const double> values) {
  std::map<double, Vector> distinct;
  for (const double value : values) {
    Vector& seen = distinct[std::floor(value)];
    if (seen.size() <= order && !std::ranges::contains(seen, value)) seen.push_back(value);
  }
  for (const auto& [start, seen] : distinct) {
    Panel& panel = panels_.emplace_back(Panel{start, points_.size(), seen.size() > order});
    if (!panel.crowded) {
      points_.insert(points_.end(), seen.begin(), seen.end());
      continue;
    }
    for (const double point : chebyshev_points()) points_.push_back(start + point);
    const double* own = &points_[panel.first];
    for (std::size_t k = 0; k < order; ++k) panel.divisors[k] = products_at(own[k], own)[k];
  }
}

Share ProxyPoints::share_of(double value) const {
  const Panel& panel = *std::ranges::lower_bound(panels_, std::floor(value), {}, &Panel::start);
  if (!panel.crowded) {
    std::size_t point = panel.first;
    while (point + 1 < points_.size() && points_[point] != value) ++point;
    return {point, 1, {1}};
  }
  Share share{panel.first, order, products_at(value, &points_[panel.first])};
  for (std::size_t k = 0; k < order; ++k) share.weights[k] /= panel.divisors[k];
  return share;
}

Proxies::Proxies(std::span<const double> values) : points_(values) {
  shares_.reserve(values.size());
  for (const double value : values) shares_.push_back(points_.share_of(value));
}

Vector Proxies::gather(const Vector& masses) const {
  Vector gathered(points().size());
  for (std::size_t i = 0; i < shares_.size(); ++i) shares_[i].add_mass(masses[i], gathered);
  return gathered;
}

Vector Proxies::interpolate(const Vector& at_points) const {
  Vector values(shares_.size());
  for (std::size_t i = 0; i < shares_.size(); ++i) values[i] = shares_[i].interpolate(at_points);
  return values;
}

}  // namespace fermigraph
