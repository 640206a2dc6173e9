#include "host/plan/geometry.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "host/plan/tabled_bounds.hpp"

namespace fermigraph {
namespace {

/// max(x, 0), which compilers would turn into a branch that no CPU can predict.
double positive_part(double x) { return (x + std::abs(x)) / 2; }

class SpatialGeometry final : public Geometry {
 public:
  SpatialGeometry(const SpatialEnergy& energy, std::vector<double> periods)
      : Geometry(energy.dimensions, energy, std::move(periods)), energy_(energy) {}

  [[nodiscard]] Interval cost_between(Box a, Box b) const override {
    return cost_of(squared_distances(a, b));
  }

  [[nodiscard]] Interval rough_cost_between(Box a, Box b) const override {
    const Interval squared = squared_distances(a, b);
    if (!energy_.logarithmic || energy_.sphere || squared.low == squared.high)
      return cost_of(squared);
    const double least = energy_.scale * log_.below(squared.low) + energy_.offset;
    return {least, energy_.scale * log_.above(squared.high) + energy_.offset};
  }

  [[nodiscard]] double size(Box box) const override {
    const std::uint32_t axis = widest(box);
    return box.high[axis] - box.low[axis];
  }

  /// Halving the box, rather than the points, parts clusters from each other early.
  [[nodiscard]] Cut cut(Box box) const override {
    const std::uint32_t axis = widest(box);
    const double middle = std::midpoint(box.low[axis], box.high[axis]);
    return {axis, middle < box.high[axis] ? middle : box.low[axis]};
  }

 private:
  /// Rounding never reverses an order, so the same operations on the corners give true bounds.
  [[nodiscard]] Interval squared_distances(Box a, Box b) const {
    using portable::max, portable::min;
    const double* periods = parameters()->data();
    Interval squared;
    for (std::uint32_t i = 0; i < dimensions(); ++i) {
      const double least = positive_part(max(a.low[i] - b.high[i], b.low[i] - a.high[i]));
      const double most = max(a.high[i] - b.low[i], b.high[i] - a.low[i]);
      const double near = min(least, periods[i] - most);
      const double far = min(min(most, periods[i] - least), periods[i] / 2);
      squared.low += near * near;
      squared.high += far * far;
    }
    return squared;
  }

  [[nodiscard]] Interval cost_of(Interval squared) const {
    // The series for the logarithm and the arc may reverse an order in the last places.
    const bool series = (energy_.sphere || energy_.logarithmic) && squared.low != squared.high;
    const double slack = series ? 0x1p-40 : 0;
    return {energy_.cost(squared.low * (1 - slack)), energy_.cost(squared.high * (1 + slack))};
  }

  [[nodiscard]] std::uint32_t widest(Box box) const {
    std::uint32_t best = 0;
    for (std::uint32_t i = 1; i < dimensions(); ++i) {
      if (box.high[i] - box.low[i] > box.high[best] - box.low[best]) best = i;
    }
    return best;
  }

  SpatialEnergy energy_;
  const LogBounds& log_ = LogBounds::table();
};

std::vector<double> ancestor_table(const std::vector<double>& gaps) {
  constexpr std::size_t block = AncestorHeights::block;
  const std::size_t leaves = gaps.size() + 1;
  const std::size_t blocks = AncestorHeights{nullptr, static_cast<std::uint32_t>(leaves)}.blocks();
  std::vector<double> table(3 * leaves + std::bit_width(blocks) * blocks);
  std::ranges::copy(gaps, table.begin());
  double* from_start = table.data() + leaves;
  double* from_end = from_start + leaves;
  double* maxima = from_end + leaves;
  for (std::size_t i = 0; i < leaves; ++i) {
    from_start[i] = i % block == 0 ? table[i] : std::max(table[i], from_start[i - 1]);
    maxima[i / block] = from_start[i];
    const std::size_t j = leaves - 1 - i;
    from_end[j] = i == 0 || (j + 1) % block == 0 ? table[j] : std::max(table[j], from_end[j + 1]);
  }
  for (std::size_t half = 1; 2 * half <= blocks; half *= 2, maxima += blocks) {
    for (std::size_t i = 0; i + half < blocks; ++i)
      maxima[blocks + i] = std::max(maxima[i], maxima[i + half]);
  }
  return table;
}

class TreeGeometry final : public Geometry {
 public:
  TreeGeometry(const std::vector<double>& gaps, const TreeEnergy& energy)
      : Geometry(1, energy, ancestor_table(gaps)),
        heights_{parameters()->data(), energy.leaves},
        scale_(energy.scale) {}

  [[nodiscard]] Interval cost_between(Box a, Box b) const override {
    const double inner_low = std::min(*a.high, *b.high);
    const double inner_high = std::max(*a.low, *b.low);
    return {inner_low < inner_high ? scale_ * height(inner_low, inner_high) : 0,
            scale_ * height(std::min(*a.low, *b.low), std::max(*a.high, *b.high))};
  }

  [[nodiscard]] double size(Box box) const override { return height(*box.low, *box.high); }

  /// At the highest gap nearest the middle. Keeping away from the ends bounds the depth, however
  /// lopsided the tree.
  [[nodiscard]] Cut cut(Box box) const override {
    const auto margin = static_cast<std::uint32_t>(*box.high - *box.low) / 8;
    const std::uint32_t first = static_cast<std::uint32_t>(*box.low) + margin;
    const std::uint32_t last = static_cast<std::uint32_t>(*box.high) - margin;
    const std::uint32_t middle = std::midpoint(first, last);
    const double top = heights_.between(first, last);
    const bool ahead = heights_.between(middle, last) == top;
    std::uint32_t low = ahead ? middle : first;
    std::uint32_t high = ahead ? last : middle;
    while (high - low > 1) {
      const std::uint32_t probe = std::midpoint(low, high);
      ((heights_.between(middle, probe) == top) == ahead ? high : low) = probe;
    }
    return {0, static_cast<double>(low)};
  }

 private:
  [[nodiscard]] double height(double a, double b) const {
    return heights_.between(static_cast<std::uint32_t>(a), static_cast<std::uint32_t>(b));
  }

  AncestorHeights heights_;
  double scale_;
};

}  // namespace

std::shared_ptr<const Geometry> spatial_geometry(const SpatialEnergy& energy,
                                                 std::vector<double> periods) {
  return std::make_shared<SpatialGeometry>(energy, std::move(periods));
}

std::shared_ptr<const Geometry> tree_geometry(const std::vector<double>& gaps, double scale) {
  return std::make_shared<TreeGeometry>(
      gaps, TreeEnergy{static_cast<std::uint32_t>(gaps.size() + 1), scale});
}

}  // namespace fermigraph
