// Memory is sized by what earlier batches needed. A batch that outgrows it, as the first does, is
// still counted in full, and then drawn again.
#include "kernels/cuda/plan_batch.cuh"

#include <thrust/functional.h>
#include <thrust/transform_reduce.h>

#include <algorithm>

namespace fermigraph::cuda {
namespace {

using U32 = std::uint32_t;
using U64 = std::uint64_t;

/// Small chunks share a run up to about the work of a large one, counted in candidates.
constexpr float run_work = 2200;
constexpr float chunk_overhead = 48;

struct ItemSize {
  const U64* offsets;

  HOST_DEVICE U64 operator()(U64 item) const { return offsets[item + 1] - offsets[item]; }
};

struct Larger {
  HOST_DEVICE U64 operator()(U64 a, U64 b) const { return portable::max(a, b); }
};

U64 largest_item(const U64* offsets, U64 items) {
  const thrust::counting_iterator<U64> first(0);
  return thrust::transform_reduce(thrust::device, first, first + static_cast<std::ptrdiff_t>(items),
                                  ItemSize{offsets}, U64{0}, Larger());
}

void pick_offsets(const U64* of_items, U64 runs, U64 samples, U64* of_samples) {
  for_each_index(samples + 1, [=] ON_DEVICE(U64 i) { of_samples[i] = of_items[i * runs]; });
}

}  // namespace

AxisView DevicePlan::DeviceAxis::upload(const AxisView& axis, Engine::PlanSizes sizes) {
  return {nodes.upload({axis.nodes, axis.nodes == nullptr ? 0 : sizes.nodes}),
          records.upload({axis.records, sizes.records})};
}

DevicePlan::DevicePlan(const PlanView& plan, const Energy& energy, Engine::PlanSizes sizes,
                       U64 room_bytes)
    : on_host_(plan), view_(plan), energy_(energy), room_edges_(room_bytes / sizeof(Edge)) {
  view_.tiles = tiles_.upload({plan.tiles, plan.tile_count});
  view_.corners = corners_.upload({plan.corners, sizes.corners});
  view_.parameters = parameters_.upload({plan.parameters, sizes.parameters});
  view_.rows = rows_.upload(plan.rows, sizes);
  const bool shared =
      plan.columns.nodes == plan.rows.nodes && plan.columns.records == plan.rows.records;
  view_.columns = shared ? view_.rows : columns_.upload(plan.columns, sizes);
}

void DevicePlan::cut_into_runs(const Slice& slice) {
  const U32 end = slice.first_chunk + slice.chunks;
  if (!runs_.empty() && runs_.front().first_chunk == slice.first_chunk &&
      runs_.back().first_chunk == end) {
    return;
  }
  runs_.clear();
  std::vector<Run> runs;
  float work = run_work;
  const Tile* tile = slice.chunks == 0 ? nullptr : &on_host_.tile_of(slice.first_chunk);
  for (U32 chunk = slice.first_chunk; chunk < end; ++chunk) {
    tile = on_host_.tile_from(tile, chunk);
    const float more = chunk_overhead + static_cast<float>(tile->chunk_pairs) / tile->skip.reach;
    if (work + more > run_work) {
      runs.push_back({static_cast<U32>(tile - on_host_.tiles), chunk});
      work = 0;
    }
    work += more;
  }
  runs.push_back({0, end});
  device_runs_.upload(runs);
  runs_ = std::move(runs);
}

void DevicePlan::run_relay(Relay relay, PlanMemory& memory) const {
  const U64 items = relay.slice.samples * relay.run_count;
  const U64 room = relay.room_size();
  const U64 piece = room == 0 ? items : std::min(items, std::max<U64>(1, room_edges_ / 2 / room));
  Edge* rooms = memory.rooms.reset(std::min(2 * piece, items) * room);
  for (U64 first = 0, turn = 0; first < items || relay.to_move.items != 0; turn ^= 1) {
    relay.to_draw = {first, std::min(piece, items - first), rooms + turn * piece * room};
    launch_relay(view_, energy_, relay);
    running_sum(relay.offsets + first, relay.to_draw.items + 1, memory.workspace);
    first += relay.to_draw.items;
    if (room != 0) relay.to_move = relay.to_draw;
  }
}

void DevicePlan::draw(const Slice& slice, PlanMemory& memory, U64* offsets,
                      DeviceArray<Edge>* edges) {
  cut_into_runs(slice);
  Relay relay{slice, device_runs_.data(), static_cast<U32>(runs_.size() - 1)};
  const U64 items = slice.samples * relay.run_count;
  relay.offsets = memory.item_offsets.assign(items + 1, 0);
  while (true) {
    if (edges != nullptr) {
      relay.edges = edges->data();
      relay.capacity = edges->capacity();
      relay.most = relay.capacity == 0 ? 0 : most_in_item_;
    }
    run_relay(relay, memory);
    if (edges == nullptr) break;
    const U64 total = memory.item_offsets.at(items);
    const U64 largest = largest_item(relay.offsets, items);
    if (largest <= relay.most && total <= relay.capacity) break;
    // A multiple of 16 edges keeps the rooms on whole cache lines.
    const auto wanted = static_cast<U32>((largest + largest / 8 + lane_count) / 16 * 16);
    most_in_item_ = std::max(most_in_item_, wanted);
    edges->reset(total);
  }
  pick_offsets(relay.offsets, relay.run_count, slice.samples, offsets);
}

}  // namespace fermigraph::cuda
