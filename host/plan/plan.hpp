// A Plan holds what the sampler reads. It depends on the model alone, so it is the same on every
// machine, and it serves the whole ensemble.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "fermigraph/network.hpp"
#include "host/support/buffer.hpp"
#include "kernels/energy.hpp"
#include "kernels/plan.hpp"

namespace fermigraph {

struct Interval {
  double low = 0;
  double high = 0;
};

struct Axis {
  Buffer<Node> nodes;  ///< Empty if the order is unchanged.
  Buffer<double> records;
};

/// Consecutive rows or columns.
struct Span {
  std::uint32_t begin = 0;
  std::uint32_t end = 0;

  [[nodiscard]] std::uint32_t size() const { return end - begin; }
  friend bool operator==(const Span&, const Span&) = default;
};

/// The pairs of a row and a column; if `folded`, the unordered pairs inside `rows`.
struct Block {
  Span rows;
  Span columns;
  bool folded = false;

  [[nodiscard]] double pairs() const {
    const double height = rows.size();
    return folded ? height * (height - 1) / 2 : height * columns.size();
  }
};

/// Every pair of `nodes` nodes, or those across two layers. If directed it holds loops too, which
/// the sampler drops.
inline Block all_pairs(Node nodes, bool directed, const LayerSizes& layers = {}) {
  if (layers) return {{0, (*layers)[0]}, {(*layers)[0], nodes}};
  return {{0, nodes}, {0, nodes}, !directed};
}

/// Their number, without loops.
inline double pair_count(Node nodes, bool directed, const LayerSizes& layers) {
  if (layers) return static_cast<double>(std::uint64_t{(*layers)[0]} * (*layers)[1]);
  return static_cast<double>(std::uint64_t{nodes} * (nodes - 1)) / (directed ? 1 : 2);
}

/// Choices that change what a seed draws, but not the law. Only tests depart from the defaults.
struct PlanOptions {
  double chunk_candidates = 2048;
  /// A tile whose bound is above this tries every pair. At most 1/2.
  double dense_above = 0.25;
  /// A block is split while more candidates than this lie between its bounds.
  double tile_slack = 400;
};

/// Rarer links are thinned from this rate, which keeps skips within 32 bits. It costs fewer
/// candidates than there are nodes.
inline constexpr double least_rate = 0x1p-30;

struct Plan {
  Node nodes = 0;
  bool directed = false;
  FermiLaw law;
  Energy energy;
  std::shared_ptr<const Axis> rows = std::make_shared<Axis>();
  std::shared_ptr<const Axis> columns = rows;
  std::shared_ptr<const std::vector<double>> parameters = std::make_shared<std::vector<double>>();
  PlanOptions options;

  std::vector<Tile> tiles;
  std::vector<Corner> corners;
  std::uint32_t chunks = 0;
  /// Bounds on the expected number of edges, loops included, from those of the tiles.
  double least_edges = 0;
  double candidates = 0;
  double most_edges = 0;  ///< An upper bound that is close in any large graph; it sizes memory.

  /// Adds pairs whose probabilities lie from `low` to `high`.
  void add(const Block& block, double low, double high);
  void add(const TileShape& shape, double low, double high);

  /// Copies of `shape`, at each of the corners from number `first` to before `end`.
  [[nodiscard]] TileShape copies(TileShape shape, std::size_t first, std::size_t end) const;

  /// Whether smaller tiles would save more candidates than they cost.
  [[nodiscard]] bool worth_splitting(const Block& block, double low, double high) const {
    // Bounds this close waste too little to be worth another tile, however many pairs lie between.
    constexpr double close_bounds = 1.0 / 32;
    const double gap = high - portable::max(low, least_rate);
    return block.pairs() * gap > options.tile_slack && gap > close_bounds * high;
  }

  /// A number of edges that `samples` graphs together all but never exceed.
  [[nodiscard]] double edge_bound(double samples) const;

  [[nodiscard]] PlanView view() const;
};

/// Values of `blocks_per_halving` are multiples of this step up to the maximum: few enough that a
/// test can check each one against every random input.
inline constexpr float halving_step = 0.125F;
inline constexpr float max_blocks_per_halving = 16;

/// Skips whose hazard is nowhere below `bound`, which is at most 1/2.
SkipLaw skip_law(double bound);

}  // namespace fermigraph
