// Visits the pairs of a plan, or a weighted sample of them in proportion to their tiles' bounds.
//
// A tile is sampled on a randomly shifted lattice: evenly down its rows, and by the golden ratio
// across its columns. Weighted sums are unbiased, and since neighbouring rows and columns are
// alike, they vary less than under independent draws.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <type_traits>

#include "host/plan/loop_lanes.hpp"
#include "host/plan/plan.hpp"
#include "host/support/parallel.hpp"

namespace fermigraph {

struct SurveyedPair {
  Node source;
  Node target;
  double energy;
  double weight;  ///< The number of pairs that it stands for.
  bool certain;   ///< Its tile links every pair.
};

/// Visits pairs in the order given, but finds their energies many at a time, as the sampler does.
template <class PairEnergy, class Visit>
class PairQueue {
 public:
  PairQueue(const PlanView& plan, const PairEnergy& energy, const Visit& visit)
      : plan_(plan), energy_(energy), visit_(visit) {}

  /// Pair c of row r.
  void add(const Tile& tile, std::uint32_t r, std::uint32_t c, double weight) {
    const TileShape& shape = tile.shape;
    const Corner pair = shape.copy_rows == 0
                            ? shape.pair({shape.first_row, shape.first_column}, r, c)
                            : shape.pair(plan_.corners[shape.first_row + r / shape.copy_rows],
                                         r % shape.copy_rows, c);
    rows_[size_] = pair.row;
    columns_[size_] = pair.column;
    weights_[size_] = weight;
    certain_[size_] = tile.low == 1;
    if (++size_ == width) flush();
  }

  /// Unused lanes hold earlier pairs, or the first row and column.
  void flush() {
    if (size_ == 0) return;
    std::array<double, width> energies;
    energy_.template evaluate<LoopLanes<width>>(
        plan_, all_lanes, rows_, columns_,
        [&](std::uint32_t lane, double value) { energies[lane] = value; });
    for (std::uint32_t i = 0; i < size_; ++i) {
      Node row = rows_[i];
      Node column = columns_[i];
      if constexpr (NamesNodes<PairEnergy>) energy_.name_nodes(row, column);
      if (plan_.rows.nodes != nullptr) {
        row = plan_.rows.nodes[row];
        column = plan_.columns.nodes[column];
      }
      if (row != column) visit_(SurveyedPair{row, column, energies[i], weights_[i], certain_[i]});
    }
    size_ = 0;
  }

 private:
  static constexpr std::uint32_t width = 64;

  PlanView plan_;
  PairEnergy energy_;
  const Visit& visit_;
  std::array<std::uint32_t, width> rows_{};
  std::array<std::uint32_t, width> columns_{};
  std::array<double, width> weights_{};
  std::array<bool, width> certain_{};
  std::uint32_t size_ = 0;
};

struct Survey {
  /// Work is cut into this many parts on any machine, so that sums have one order.
  static constexpr std::size_t parts = 16;

  const Plan* plan = nullptr;
  double boost =
      INFINITY;  ///< A pair is visited with probability boost * (its tile's bound), or 1.
  std::uint64_t replicate = 0;

  /// The number of pairs in the tiles. Those of probability 0 are not.
  [[nodiscard]] double covered_pairs() const {
    double pairs = 0;
    for (const Tile& tile : plan->tiles) pairs += static_cast<double>(tile.shape.pairs());
    return pairs;
  }

  [[nodiscard]] bool exact() const {
    return std::ranges::all_of(plan->tiles,
                               [&](const Tile& tile) { return boost * tile.high >= 1; });
  }

  /// Calls `visit(pair)` for one part, in a fixed order.
  template <class Visit>
  void run(std::size_t part, const Visit& visit) const {
    std::visit(
        [&]<class PairEnergy>(const PairEnergy& energy) {
          if constexpr (!std::is_same_v<PairEnergy, ConstantInTile>) {
            PairQueue<PairEnergy, Visit> queue(plan->view(), energy, visit);
            run_part(part, queue);
            queue.flush();
          }
        },
        plan->energy);
  }

 private:
  template <class Queue>
  void run_part(std::size_t part, Queue& queue) const {
    // Runs of tiles keep their nodes in the cache.
    const std::size_t run = 1 + plan->tiles.size() / (16 * parts);
    for (std::size_t first = part * run; first < plan->tiles.size(); first += parts * run) {
      // Most tiles of a small survey go unvisited, as a quarter of a block can show.
      std::array<std::uint32_t, 4> words{};
      for (std::size_t i = 0; i < std::min(run, plan->tiles.size() - first); ++i) {
        if (i % 4 == 0) words = std::bit_cast<decltype(words)>(random(first + i, 1));
        run_tile(first + i, words.at(i % 4), queue);
      }
    }
  }

  [[nodiscard]] RandomBlock random(std::size_t tile, std::uint32_t position) const {
    return RandomStream{0, Purpose::pair_estimate, replicate, static_cast<std::uint32_t>(tile)}
        .block(position);
  }

  /// `word` begins the random shift down the rows.
  template <class Queue>
  void run_tile(std::size_t index, std::uint32_t word, Queue& queue) const {
    const Tile& tile = plan->tiles[index];
    const double rate = boost * tile.high;
    if (rate >= 1) {
      for (std::uint32_t r = 0; r < tile.shape.rows; ++r) {
        for (std::uint32_t c = 0; c < tile.shape.width; ++c) queue.add(tile, r, c, 1);
      }
      return;
    }
    if (word * 0x1p-32 > rate * tile.shape.width * tile.shape.rows) return;
    const RandomBlock bits = random(index, 0);
    const double rows_apart = 1 / (rate * tile.shape.width);
    std::uint64_t across = join_words(bits.z, bits.w);
    double down = open_uniform(word, bits.y);
    while (down * rows_apart < tile.shape.rows) {
      across += 0x9e3779b97f4a7c15;
      queue.add(tile, static_cast<std::uint32_t>(down * rows_apart),
                static_cast<std::uint32_t>(
                    (static_cast<unsigned __int128>(across) * tile.shape.width) >> 64),
                1 / rate);
      ++down;
    }
  }
};

}  // namespace fermigraph
