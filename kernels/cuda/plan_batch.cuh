// Draws a batch of graphs from a plan on the device.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "kernels/cuda/engine.hpp"
#include "kernels/cuda/launches.cuh"

namespace fermigraph::cuda {

struct PlanMemory {
  DeviceArray<std::uint64_t> item_offsets;
  DeviceArray<Edge> rooms;
  Workspace workspace;
};

class DevicePlan {
 public:
  /// Copies `plan`, whose tiles must outlive it. `room_bytes` limits the working memory.
  DevicePlan(const PlanView& plan, const Energy& energy, Engine::PlanSizes sizes,
             std::uint64_t room_bytes);

  [[nodiscard]] const PlanView& view() const { return view_; }
  [[nodiscard]] const Energy& energy() const { return energy_; }

  /// Stores where each sample starts, and the total, in `offsets` on the device. The samples go end
  /// to end into `edges`, unless that is null.
  void draw(const Slice& slice, PlanMemory& memory, std::uint64_t* offsets,
            DeviceArray<Edge>* edges);

 private:
  struct DeviceAxis {
    DeviceArray<Node> nodes;
    DeviceArray<double> records;

    AxisView upload(const AxisView& axis, Engine::PlanSizes sizes);
  };

  void cut_into_runs(const Slice& slice);
  void run_relay(Relay relay, PlanMemory& memory) const;

  PlanView on_host_;
  PlanView view_;
  Energy energy_;
  std::uint64_t room_edges_;
  DeviceArray<Tile> tiles_;
  DeviceArray<Corner> corners_;
  DeviceArray<double> parameters_;
  DeviceAxis rows_;
  DeviceAxis columns_;
  std::vector<Run> runs_;  ///< Of the last slice, and one more that marks the end.
  DeviceArray<Run> device_runs_;
  std::uint32_t most_in_item_ = 0;
};

}  // namespace fermigraph::cuda
