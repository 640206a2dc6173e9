// The real warp, and what all launches of a warp for each item share.
#pragma once

#include <cstdint>
#include <cub/warp/warp_scan.cuh>

#include "kernels/cuda/check.cuh"
#include "kernels/cuda/warp.cuh"

namespace fermigraph::cuda {

inline constexpr unsigned warps_in_block = 4;
inline constexpr unsigned block_threads = warps_in_block * lane_count;

struct HardwareWarp {
  __device__ __forceinline__ static std::uint32_t lane() { return threadIdx.x % lane_count; }

  __device__ __forceinline__ static LaneMask vote(bool yes) {
    return __ballot_sync(0xffffffffU, static_cast<int>(yes));
  }

  /// On half of the word, since shared memory has no 64-bit OR of its own.
  __device__ __forceinline__ static void set_bit(std::uint64_t& word, std::uint32_t bit) {
    atomicOr(reinterpret_cast<unsigned*>(&word) + bit / 32, 1U << (bit % 32));
  }

  __device__ __forceinline__ static void meet() { __syncwarp(); }

  __device__ __forceinline__ static std::uint32_t scan(std::uint32_t& value) {
    using Scan = cub::WarpScan<std::uint32_t>;
    __shared__ Scan::TempStorage storage[warps_in_block];  // NOLINT(modernize-avoid-c-arrays)
    std::uint32_t total = 0;
    Scan(storage[threadIdx.x / lane_count]).InclusiveSum(value, value, total);
    return total;
  }
};

using Lanes = WarpLanes<HardwareWarp>;

/// A warp takes one item. Whole warps leave together, so every vote has all its lanes.
__device__ inline std::uint64_t item_of_warp() {
  // The shuffle shows the compiler that all lanes have one value, and so take the same branches.
  return std::uint64_t{blockIdx.x} * warps_in_block +
         __shfl_sync(all_lanes, threadIdx.x / lane_count, 0);
}

/// A batch has far fewer than 2^31 items, the most blocks that a grid can have.
inline unsigned blocks_for(std::uint64_t items) {
  return static_cast<unsigned>((items + warps_in_block - 1) / warps_in_block);
}

inline void finish(const char* operation) {
  check(cudaGetLastError(), operation);
  check(cudaStreamSynchronize(nullptr), operation);
}

}  // namespace fermigraph::cuda
