// The CUDA runtime's view of the machine, for plain C++.
#pragma once

#include <cstdint>
#include <memory>

#include "fermigraph/devices.hpp"

namespace fermigraph::cuda {

/// Sets `gpus` to those that can run this build's kernels, `cuda_driver` and `no_gpu_reason`.
void describe_gpus(Devices& devices);

/// Makes a GPU the calling thread's. Throws `std::bad_alloc` if it is too full to start on.
void select_gpu(int index);

/// On the selected GPU.
std::uint64_t free_memory();

/// Host memory that a GPU writes several times as fast as any other. Throws `std::bad_alloc`.
std::shared_ptr<void> pinned_memory(std::size_t bytes);

}  // namespace fermigraph::cuda
