// What the planner needs to know of a space. Coordinates are as the energy's records hold them.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "host/plan/plan.hpp"

namespace fermigraph {

/// A box: the least and the greatest value of each coordinate.
struct Box {
  const double* low;
  const double* high;
};

/// Points with this coordinate above the value go to the upper side.
struct Cut {
  std::uint32_t axis = 0;
  double value = 0;
};

class Geometry {
 public:
  Geometry(std::uint32_t dimensions, Energy energy, std::vector<double> parameters)
      : dimensions_(dimensions),
        energy_(energy),
        parameters_(std::make_shared<const std::vector<double>>(std::move(parameters))) {}
  Geometry(const Geometry&) = delete;
  Geometry& operator=(const Geometry&) = delete;
  virtual ~Geometry() = default;

  [[nodiscard]] std::uint32_t dimensions() const { return dimensions_; }
  [[nodiscard]] const Energy& energy() const { return energy_; }
  [[nodiscard]] const auto& parameters() const { return parameters_; }

  /// Bounds on the cost, as the sampler rounds it, between a point of each box.
  [[nodiscard]] virtual Interval cost_between(Box a, Box b) const = 0;
  /// Quicker bounds, which may be a little wider unless those of `cost_between` are equal.
  [[nodiscard]] virtual Interval rough_cost_between(Box a, Box b) const {
    return cost_between(a, b);
  }
  /// Of two boxes, the planner splits the larger. A box of size 0 is never split.
  [[nodiscard]] virtual double size(Box box) const = 0;
  /// For a box with some size. Both sides get a point.
  [[nodiscard]] virtual Cut cut(Box box) const = 0;

 private:
  std::uint32_t dimensions_;
  Energy energy_;
  std::shared_ptr<const std::vector<double>> parameters_;
};

/// `periods` has one for each coordinate.
std::shared_ptr<const Geometry> spatial_geometry(const SpatialEnergy& energy,
                                                 std::vector<double> periods);

/// `gaps` are the heights at which consecutive leaves meet. The one coordinate is a leaf's place.
std::shared_ptr<const Geometry> tree_geometry(const std::vector<double>& gaps, double scale);

}  // namespace fermigraph
