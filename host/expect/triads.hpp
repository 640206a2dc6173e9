// Averages that involve three nodes. They ignore direction.
#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "host/expect/fitness_classes.hpp"

namespace fermigraph {

/// With P the matrix of probabilities and k its row sums.
struct NodeTriads {
  double closed = 0;         ///< (P^3)_ii: twice the expected triangles.
  double open = 0;           ///< k_i^2 - sum_j P_ij^2: twice the expected wedges.
  double degree = 0;         ///< k_i.
  double neighbor_ends = 0;  ///< sum_j P_ij (1 + k_j - P_ij): the neighbours' degrees together.

  void add(const NodeTriads& other, double times = 1) {
    closed += times * other.closed;
    open += times * other.open;
    degree += times * other.degree;
    neighbor_ends += times * other.neighbor_ends;
  }

  [[nodiscard]] double neighbor_degree() const { return degree == 0 ? 0 : neighbor_ends / degree; }
  /// The ensemble clustering coefficient, a ratio of expectations; 0 if no wedge is possible.
  [[nodiscard]] double clustering() const {
    return open > 0 ? std::clamp(closed / open, 0.0, 1.0) : 0;
  }
};

/// Nothing if that would take more than seconds.
std::optional<std::vector<NodeTriads>> exact_triads(const Model& model,
                                                    const std::optional<FitnessClasses>& classes,
                                                    double edges);

}  // namespace fermigraph
