// The urn kernels on a GPU.
#include <fmt/core.h>

#include "host/backend/urn.hpp"
#include "kernels/cuda/runtime.hpp"

namespace fermigraph {

UrnBackend make_cuda_urn_backend(const Gpu& gpu) {
  cuda::select_gpu(gpu.index);
  return {fmt::format("cuda:{} ({})", gpu.index, gpu.name),
          cuda::make_urn_engine(),
          cuda::free_memory(),
          1 << 24,
          1 << 14,
          [index = gpu.index] { cuda::select_gpu(index); }};
}

}  // namespace fermigraph
