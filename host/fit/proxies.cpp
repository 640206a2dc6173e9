#include "host/fit/proxies.hpp"

#include <array>
#include <cmath>
#include <map>

namespace fermigraph {
namespace {

constexpr std::size_t order = 16;
using Panel = std::array<double, order>;

/// On [0, 1]. Halving angles needs only square roots, which have the same bits everywhere.
Panel chebyshev_points() {
  Panel points{};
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
Panel products_at(double x, const Panel& points) {
  Panel products;
  double before = 1;
  for (std::size_t k = 0; k < order; before *= x - points[k++]) products[k] = before;
  double after = 1;
  for (std::size_t k = order; k-- > 0; after *= x - points[k]) products[k] *= after;
  return products;
}

}  // namespace

Proxies::Proxies(std::span<const double> values) : weights_{1}, shares_(values.size()) {
  std::map<double, std::vector<std::size_t>> panels;
  for (std::size_t i = 0; i < values.size(); ++i) panels[std::floor(values[i])].push_back(i);
  for (const auto& [start, members] : panels) {
    if (members.size() <= order) {
      for (const std::size_t i : members) {
        shares_[i] = {points_.size(), 1, 0};
        points_.push_back(values[i]);
      }
      continue;
    }
    Panel points = chebyshev_points();
    for (double& point : points) point += start;
    Panel divisors;
    for (std::size_t k = 0; k < order; ++k) divisors[k] = products_at(points[k], points)[k];
    for (const std::size_t i : members) {
      shares_[i] = {points_.size(), order, weights_.size()};
      const Panel products = products_at(values[i], points);
      for (std::size_t k = 0; k < order; ++k) weights_.push_back(products[k] / divisors[k]);
    }
    points_.insert(points_.end(), points.begin(), points.end());
  }
}

Vector Proxies::gather(const Vector& masses) const {
  Vector gathered(points_.size());
  for (std::size_t i = 0; i < shares_.size(); ++i) {
    const Share& share = shares_[i];
    add_scaled(&gathered[share.first_point], masses[i], &weights_[share.first_weight],
               share.points);
  }
  return gathered;
}

Vector Proxies::interpolate(const Vector& at_points) const {
  Vector values(shares_.size());
  for (std::size_t i = 0; i < shares_.size(); ++i) {
    const Share& share = shares_[i];
    values[i] = dot(&at_points[share.first_point], &weights_[share.first_weight], share.points);
  }
  return values;
}

}  // namespace fermigraph
