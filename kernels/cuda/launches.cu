#include "kernels/cuda/launches.cuh"

#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_scan.cuh>

#include "kernels/bit_graph.hpp"
#include "kernels/cuda/hardware_warp.cuh"

namespace fermigraph::cuda {
namespace {

template <class PairEnergy>
__global__ void __launch_bounds__(block_threads)
    relay_kernel(PlanView plan, PairEnergy energy, Relay relay) {
  relay.work<Lanes>(plan, energy, item_of_warp());
}

/// A block is one warp, which holds one graph in shared memory.
template <class PairEnergy>
__global__ void __launch_bounds__(lane_count)
    bit_graph_kernel(PlanView plan, PairEnergy energy, Slice slice, NodeArrays arrays) {
  extern __shared__ std::uint64_t words[];  // NOLINT(modernize-avoid-c-arrays)
  const std::uint64_t first_node = std::uint64_t{blockIdx.x} * arrays.census.nodes;
  draw_and_count<Lanes>(
      plan, energy, slice, blockIdx.x, arrays.census, words,
      [&](Node node, const NodeCounts& counts) { arrays.store(first_node + node, counts); });
}

/// A CUB algorithm is called once for the size of its workspace, and once to work.
template <class Algorithm>
void run_cub(const char* operation, Workspace& workspace, const Algorithm& algorithm) {
  std::size_t bytes = 0;
  check(algorithm(nullptr, bytes), operation);
  check(algorithm(workspace.reset(bytes + 1), bytes), operation);
  finish(operation);
}

}  // namespace

void launch_relay(const PlanView& plan, const Energy& energy, const Relay& relay) {
  std::visit(
      [&](auto pair_energy) {
        relay_kernel<<<blocks_for(relay.warps()), block_threads>>>(plan, pair_energy, relay);
      },
      energy);
  finish("drawing edges");
}

void launch_draw_and_count(const PlanView& plan, const Energy& energy, const Slice& slice,
                           const NodeArrays& arrays) {
  const std::size_t bytes = BitGraph::size_in_words(arrays.census) * sizeof(std::uint64_t);
  std::visit(
      [&](auto pair_energy) {
        bit_graph_kernel<<<static_cast<unsigned>(slice.samples), lane_count, bytes>>>(
            plan, pair_energy, slice, arrays);
      },
      energy);
  finish("drawing small graphs");
}

void running_sum(std::uint64_t* values, std::uint64_t count, Workspace& workspace) {
  run_cub("adding up offsets", workspace, [&](void* memory, std::size_t& bytes) {
    return cub::DeviceScan::InclusiveSum(memory, bytes, values, values, count);
  });
}

void radix_sort(SortBuffers<std::uint64_t>& keys, SortBuffers<Node>* values, std::uint64_t count,
                int bits, Workspace& workspace) {
  if (count == 0) return;
  cub::DoubleBuffer<std::uint64_t> cub_keys(keys.current, keys.spare);
  if (values == nullptr) {
    run_cub("sorting edges", workspace, [&](void* memory, std::size_t& bytes) {
      return cub::DeviceRadixSort::SortKeys(memory, bytes, cub_keys, count, 0, bits);
    });
  } else {
    cub::DoubleBuffer<Node> cub_values(values->current, values->spare);
    run_cub("sorting nodes", workspace, [&](void* memory, std::size_t& bytes) {
      return cub::DeviceRadixSort::SortPairs(memory, bytes, cub_keys, cub_values, count, 0, bits);
    });
    *values = {cub_values.Current(), cub_values.Alternate()};
  }
  keys = {cub_keys.Current(), cub_keys.Alternate()};
}

}  // namespace fermigraph::cuda
