// Nodes in layers of fitness, each with a tree of boxes (Bringmann, Keusch and Lengler, 2019).
//
// Each layer holds about four times as many nodes as all the fitter ones. Treating its nodes as if
// they had its greatest fitness then overstates the links by a bounded factor, at any T and for any
// fitnesses.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "host/plan/geometry.hpp"
#include "host/plan/strata.hpp"

namespace fermigraph {

struct Cell {
  Span span;
  Interval fitness;
  double size = 0;
  const double* corners = nullptr;
  Cell* children = nullptr;  ///< Two, or none.
};

class CellTree {
 public:
  /// `coordinates` holds one node after another. `fitness` may be empty. No layer mixes strata.
  /// If `inverted`, as at a negative temperature, a lower fitness counts as the fitter.
  CellTree(const Geometry& geometry, std::span<const double> coordinates,
           std::span<const double> fitness, const Strata& strata = {}, bool inverted = false);

  [[nodiscard]] const std::shared_ptr<const Axis>& axis() const { return axis_; }
  /// Stratum by stratum, the fittest first.
  [[nodiscard]] const std::vector<const Cell*>& layers() const { return layers_; }
  [[nodiscard]] std::int64_t level(std::size_t layer) const { return levels_[layer]; }
  [[nodiscard]] Box box(const Cell& cell) const {
    return {cell.corners, cell.corners + dimensions_};
  }

 private:
  struct Arena;
  class Builder;

  std::uint32_t dimensions_;
  std::shared_ptr<const Axis> axis_;
  std::vector<const Cell*> layers_;
  std::vector<std::int64_t> levels_;
  std::vector<std::shared_ptr<Arena>> arenas_;
};

/// Covers `pairs` by walking pairs of cells. Far cells make large tiles; none is left out.
void cover_by_cells(const Geometry& geometry, const CellTree& rows, const CellTree& columns,
                    const Block& pairs, Plan& plan);

}  // namespace fermigraph
