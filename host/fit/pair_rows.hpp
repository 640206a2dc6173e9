// The inner loops of a fit with distances: one source against consecutive targets. They are
// compiled for each instruction set, and give the same bits on all.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "host/plan/plan.hpp"

namespace fermigraph {

/// A number for the source, and an array with one for each node as a target.
struct RowAndColumns {
  double row = 0;
  const double* columns = nullptr;
};

/// A pair has the length z = (cost - centre) * scale and, if its levels add up to 0, the log-odds
/// theta_row + theta_column + slope * z. Otherwise it is left out.
struct PairRow {
  Node source = 0;
  Span targets;
  const double* costs = nullptr;
  double centre = 0;
  double scale = 1;
  double slope = 0;
  RowAndColumns theta;
  RowAndColumns level;
};

/// Sums of p and of v = p(1 - p), also times z and its square.
struct RowSums {
  double p = 0;
  double v = 0;
  double pz = 0;
  double vz = 0;
  double vzz = 0;
  double log_partition = 0;
};

struct KeptPair {
  Node source;
  Node target;
  float weight;  ///< v over the probability of being kept; negated if that is 1.
  float z;
};

/// Keeps a pair if v * (the sum of its rates) exceeds the sum of its offsets, modulo 1.
struct PairSieve {
  RowAndColumns rate;
  RowAndColumns offset;
  std::vector<KeptPair>* kept = nullptr;
  std::size_t most = 0;
};

/// Also adds each target's p to `expected` and its v to `variance`.
RowSums add_row_moments(const PairRow& row, const PairSieve& sieve, double* expected,
                        double* variance);

/// With y = v * (x_row + x_column + x_slope * z), adds each target's y to `products`, and returns
/// the sums of y and of y * z.
std::array<double, 2> add_row_products(const PairRow& row, RowAndColumns x, double x_slope,
                                       double* products);

/// The costs from one point to `targets`, as the sampler rounds them. `axes` holds all `nodes`
/// values of one coordinate after another.
void fill_spatial_costs(const SpatialEnergy& energy, const double* periods, const double* axes,
                        std::size_t nodes, Node source, Span targets, double* costs);

}  // namespace fermigraph
