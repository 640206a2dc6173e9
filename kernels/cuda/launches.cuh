// The kernel launches and CUB calls: the code that only a GPU can run. Pointers are to device
// memory, and each call waits for its work, so that a failure is reported under the right name.
#pragma once

#include <cstdint>

#include "kernels/cuda/device_array.cuh"
#include "kernels/cuda/node_arrays.cuh"
#include "kernels/cuda/runs.cuh"

namespace fermigraph::cuda {

void launch_relay(const PlanView& plan, const Energy& energy, const Relay& relay);

/// Draws whole samples that fit a `BitGraph`, and stores their counts alone.
void launch_draw_and_count(const PlanView& plan, const Energy& energy, const Slice& slice,
                           const NodeArrays& arrays);

/// Working memory for CUB.
using Workspace = DeviceArray<unsigned char>;

/// Adds to each value all those before it.
void running_sum(std::uint64_t* values, std::uint64_t count, Workspace& workspace);

/// Two equal arrays. A sort leaves its result in `current`, and may exchange the two.
template <class T>
struct SortBuffers {
  T* current;
  T* spare;
};

/// Sorts by the lowest `bits` bits, carrying `values` along unless that is null.
void radix_sort(SortBuffers<std::uint64_t>& keys, SortBuffers<Node>* values, std::uint64_t count,
                int bits, Workspace& workspace);

}  // namespace fermigraph::cuda
