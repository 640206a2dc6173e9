// What the sampler reads: a cover of all pairs by tiles, each cut into chunks of about equal work.
#pragma once

#include <cstdint>

#include "fermigraph/edge.hpp"
#include "kernels/fermi.hpp"

namespace fermigraph {

/// A row and a column.
struct alignas(8) Corner {
  std::uint32_t row;
  std::uint32_t column;
};

/// A set of pairs, numbered row by row. Pair c of row r joins row `first_row + r` with column
/// `first_column + c` or, if `period` is not 0, `first_column + (offset + r + c) % period`.
/// The second form walks round a circle, and so lists the pairs inside one group without a loop.
///
/// Unless `copy_rows` is 0, the tile is copies of such a set, with that many rows each. Their first
/// rows and columns are the plan's corners, from number `first_row` on.
struct TileShape {
  std::uint32_t first_row = 0;
  std::uint32_t rows = 0;
  std::uint32_t first_column = 0;
  std::uint32_t width = 0;
  std::uint32_t period = 0;
  std::uint32_t offset = 0;
  std::uint32_t copy_rows = 0;

  /// Pair c of row r, in the set that starts at `first`.
  [[nodiscard]] HOST_DEVICE Corner pair(Corner first, std::uint32_t r, std::uint32_t c) const {
    c += offset + (period == 0 ? 0 : r);
    return {first.row + r, first.column + portable::min(c, c - period)};
  }

  [[nodiscard]] HOST_DEVICE std::uint64_t pairs() const { return std::uint64_t{rows} * width; }
};

/// How far apart the candidates of a tile lie. Pairs come in blocks of M = 2^block_bits. A skip
/// passes over a geometric number of blocks, each of which stops it with probability Q, and lands
/// uniformly in the next.
struct SkipLaw {
  float blocks_per_halving = 0;  ///< -1/log2(1 - Q); 0 where every pair is a candidate.
  float reach = 1;               ///< M/Q.
  std::uint32_t block_bits = 0;
};

struct Tile {
  TileShape shape;
  SkipLaw skip;
  float low = 0;   ///< No pair has a smaller probability.
  float high = 0;  ///< No pair has a larger one.
  std::uint32_t first_chunk = 0;
  std::uint32_t chunk_pairs = 0;  ///< At most `max_chunk_pairs`; the last chunk may be shorter.
};

/// Positions in a chunk, plus one skip or one row, fit 32 bits.
inline constexpr std::uint32_t max_chunk_pairs = std::uint32_t{1} << 30;

/// The nodes along the rows or the columns, in the planner's order.
struct AxisView {
  const Node* nodes = nullptr;      ///< Their original numbers; null if the order is unchanged.
  const double* records = nullptr;  ///< What the energy needs of each.
};

struct PlanView {
  const Tile* tiles = nullptr;
  std::uint32_t tile_count = 0;
  bool directed = false;
  AxisView rows;
  AxisView columns;
  const double* parameters = nullptr;  ///< What the energy needs apart from the records.
  FermiLaw law;
  const Corner* corners = nullptr;

  [[nodiscard]] HOST_DEVICE const Tile& tile_of(std::uint32_t chunk) const {
    std::uint32_t first = 0;
    for (std::uint32_t count = tile_count; count > 1;) {
      const std::uint32_t half = count / 2;
      first += tiles[first + half].first_chunk <= chunk ? half : 0;
      count -= half;
    }
    return tiles[first];
  }

  /// The same, given the tile of that chunk or of the one before.
  [[nodiscard]] HOST_DEVICE const Tile* tile_from(const Tile* tile, std::uint32_t chunk) const {
    return tile + 1 != tiles + tile_count && tile[1].first_chunk == chunk ? tile + 1 : tile;
  }
};

/// The same chunks of some consecutive samples. Its items are ordered by sample, then by chunk.
struct Slice {
  std::uint64_t seed = 0;
  std::uint64_t first_sample = 0;
  std::uint64_t samples = 0;
  std::uint32_t first_chunk = 0;
  std::uint32_t chunks = 0;

  [[nodiscard]] HOST_DEVICE std::uint64_t items() const { return samples * chunks; }
  [[nodiscard]] HOST_DEVICE std::uint64_t sample_of(std::uint64_t item) const {
    return first_sample + item / chunks;
  }
  [[nodiscard]] HOST_DEVICE std::uint32_t chunk_of(std::uint64_t item) const {
    return first_chunk + static_cast<std::uint32_t>(item % chunks);
  }
};

}  // namespace fermigraph
