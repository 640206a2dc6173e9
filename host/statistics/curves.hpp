// Curves over degree: pooled over all samples at each degree, or sample by sample in bins.
#pragma once

#include <tsl/robin_map.h>

#include <array>
#include <span>
#include <vector>

#include "host/statistics/accumulator.hpp"
#include "host/statistics/catalogue.hpp"

namespace fermigraph {

class PooledCurves {
 public:
  PooledCurves(std::span<const CurveStatistic* const> curves, Convention convention)
      : curves_(curves), convention_(convention) {}

  void add(std::span<const DegreeClass> classes);
  [[nodiscard]] std::vector<Curve> curves() const;

 private:
  struct DegreeSums {
    std::uint64_t nodes = 0;
    std::array<WideSum, 3> curves;
  };

  std::span<const CurveStatistic* const> curves_;
  Convention convention_;
  tsl::robin_map<std::uint32_t, DegreeSums> by_degree_;
};

/// Adds the points of `part` to `total`.
void join(Curve& total, const Curve& part);

/// There are two bins for each doubling of the degree: 0, 1, 2, 3, 4-5, 6-7, 8-11 and so on.
class BinnedCurves {
 public:
  /// `observed` is empty, or the curves of one graph.
  BinnedCurves(std::span<const CurveStatistic* const> curves, Convention convention, Node nodes,
               std::span<const BinnedCurve> observed);

  void add(std::span<const DegreeClass> classes);
  [[nodiscard]] std::vector<BinnedCurve> curves() const;

 private:
  std::span<const CurveStatistic* const> curves_;
  Convention convention_;
  Node nodes_;
  std::vector<std::vector<Accumulator>> bins_;
};

}  // namespace fermigraph
