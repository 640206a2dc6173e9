// Four-cycles at each node, on the device.
#pragma once

#include <cstdint>

#include "kernels/cuda/launches.cuh"

namespace fermigraph::cuda {

struct FourCycleMemory {
  DeviceArray<std::uint64_t> arcs;
  DeviceArray<std::uint64_t> list_starts;
  DeviceArray<std::uint64_t> wedge_starts;
  DeviceArray<std::uint64_t> wedges;
  DeviceArray<Node> middles;
  DeviceArray<std::uint64_t> window;
};

/// `keys` are the edges between `nodes` nodes, which are numbered by graph and then by degree. Adds
/// to `cycles`.
void count_four_cycles(const std::uint64_t* keys, std::uint64_t count, EdgeKeys layout,
                       std::uint64_t nodes, std::uint64_t* cycles, FourCycleMemory& memory,
                       Workspace& workspace);

}  // namespace fermigraph::cuda
