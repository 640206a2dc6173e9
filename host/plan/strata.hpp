// What sets nodes apart before their fitness does: the layers of a bipartite model, and levels.
//
// A fit to a boundary degree sequence gives each node an integer level. A pair whose levels have a
// positive sum always links, and one with a negative sum never does.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "host/plan/plan.hpp"

namespace fermigraph {

struct Strata {
  std::span<const std::int32_t> levels;  ///< Empty if all are 0.
  Node first_layer = 0;                  ///< Its size, if there are two.

  [[nodiscard]] std::int64_t level(Node node) const { return levels.empty() ? 0 : levels[node]; }

  struct Order {
    Buffer<Node> nodes;        ///< By layer, then by descending level, then by number.
    std::vector<Span> strata;  ///< The stretches of one layer and one level.
  };
  [[nodiscard]] Order order(std::size_t nodes) const;
};

/// The probability of a pair, given the sum of its levels.
inline double levelled_probability(const FermiLaw& law, std::int64_t level, double energy) {
  if (level != 0) return level > 0 ? 1 : 0;
  return law.probability(energy);
}

}  // namespace fermigraph
