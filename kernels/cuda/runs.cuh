// What a warp does towards a batch of edges. An item is one run of chunks of one sample. Its place
// in the batch depends on the sizes of all earlier items, so a warp draws it into room of its own,
// and a warp of the next launch moves it. One warp's moving then overlaps another's arithmetic.
#pragma once

#include <array>
#include <cstdint>

#include "kernels/draw.hpp"

namespace fermigraph::cuda {

/// Consecutive chunks. The next run's first chunk marks their end.
struct Run {
  std::uint32_t first_tile;
  std::uint32_t first_chunk;
};

/// Consecutive items, and their rooms.
struct Piece {
  std::uint64_t first = 0;
  std::uint64_t items = 0;
  Edge* rooms = nullptr;
};

/// Counts every edge, and stores those that fit.
template <class Lanes>
struct RoomSink {
  static constexpr bool wants_edges = true;
  Edge* room;
  std::uint32_t most;  ///< The room holds `lane_count` more. If 0, there is none.
  std::uint32_t count = 0;

  template <class Nodes>
  BACK_END_FUNCTION void keep(LaneMask kept, const Nodes& sources, const Nodes& targets) {
    if (count < most) Lanes::compact(kept, sources, targets, room + count);
    count += lanes_in(kept);
  }
};

/// The work of one launch.
struct Relay {
  Slice slice;
  const Run* runs = nullptr;
  std::uint32_t run_count = 0;
  std::uint32_t most = 0;  ///< The edges of one item that are sure to be stored.
  /// Element i + 1 receives the size of item i. Before the item moves, they are summed up.
  std::uint64_t* offsets = nullptr;
  Edge* edges = nullptr;
  std::uint64_t capacity = 0;
  Piece to_move{};
  Piece to_draw{};

  [[nodiscard]] HOST_DEVICE std::uint64_t room_size() const {
    return most == 0 ? 0 : std::uint64_t{most} + lane_count;
  }
  [[nodiscard]] HOST_DEVICE std::uint64_t warps() const {
    return portable::max(to_move.items, to_draw.items);
  }

  template <class Lanes, class PairEnergy>
  BACK_END_FUNCTION void work(const PlanView& plan, const PairEnergy& energy,
                              std::uint64_t warp) const {
    if (warp < to_move.items) move<Lanes>(to_move.first + warp, to_move.rooms + warp * room_size());
    if (warp >= to_draw.items) return;
    const std::uint64_t item = to_draw.first + warp;
    const Run* run = runs + item % run_count;
    RoomSink<Lanes> sink{to_draw.rooms + warp * room_size(), most};
    draw_chunks<Lanes>(
        plan, energy, plan.tiles + run->first_tile,
        {slice.seed, Purpose::candidates, slice.first_sample + item / run_count, run->first_chunk},
        run[1].first_chunk, sink);
    Lanes::in_turn(1, [&](std::uint32_t /*lane*/) { offsets[item + 1] = sink.count; });
  }

 private:
  template <class Lanes>
  BACK_END_FUNCTION void move(std::uint64_t item, const Edge* from) const {
    const std::uint64_t end = offsets[item + 1];
    const auto size = static_cast<std::uint32_t>(end - offsets[item]);
    if (size > most || end > capacity) return;
    Edge* const to = edges + (end - size);
    Lanes::in_turn(all_lanes, [&](std::uint32_t lane) {
      // All loads of a stretch come before its first store, so that their waits overlap.
      constexpr std::uint32_t stretch = 8 * lane_count;
      for (std::uint32_t first = lane; first < size; first += stretch) {
        std::array<Edge, stretch / lane_count> held;
        const Edge* const source = from + first;
        Edge* const target = to + first;
        for (std::uint32_t i = 0; i < stretch; i += lane_count) {
          if (i < size - first) held[i / lane_count] = source[i];
        }
        for (std::uint32_t i = 0; i < stretch; i += lane_count) {
          if (i < size - first) target[i] = held[i / lane_count];
        }
      }
    });
  }
};

}  // namespace fermigraph::cuda
