#include "kernels/cuda/runtime.hpp"

#include <algorithm>
#include <new>

#include "kernels/cuda/check.cuh"

namespace fermigraph::cuda {
namespace {

std::string version_name(int version) {
  return std::to_string(version / 1000) + "." + std::to_string(version % 1000 / 10);
}

void check_room(cudaError_t status, const char* operation) {
  if (status == cudaErrorMemoryAllocation) {
    cudaGetLastError();
    throw std::bad_alloc();
  }
  check(status, operation);
}

}  // namespace

void describe_gpus(Devices& devices) {
  int driver = 0;
  check(cudaDriverGetVersion(&driver), "asking for the driver's version");
  if (driver == 0) {
    devices.no_gpu_reason = "no NVIDIA driver is installed";
    return;
  }
  devices.cuda_driver = version_name(driver);
  int count = 0;  // A failure leaves it unwritten.
  const cudaError_t status = cudaGetDeviceCount(&count);
  if (status != cudaSuccess) {
    cudaGetLastError();
    devices.no_gpu_reason =
        "CUDA " + version_name(CUDART_VERSION) + " reports: " + cudaGetErrorString(status);
    return;
  }
  // A build holds PTX, which newer cards compile for themselves.
  const int oldest = std::min({__CUDA_ARCH_LIST__}) / 10;
  for (int index = 0; index < count; ++index) {
    cudaDeviceProp card{};
    check(cudaGetDeviceProperties(&card, index), "asking about a GPU");
    if (10 * card.major + card.minor < oldest) continue;
    devices.gpus.push_back({index, card.name,
                            std::to_string(card.major) + "." + std::to_string(card.minor),
                            card.totalGlobalMem});
  }
  if (devices.gpus.empty()) {
    devices.no_gpu_reason =
        "no GPU is as new as sm_" + std::to_string(oldest) + ", which this build needs";
  }
}

void select_gpu(int index) { check_room(cudaSetDevice(index), "starting on a GPU"); }

std::shared_ptr<void> pinned_memory(std::size_t bytes) {
  void* memory = nullptr;
  check_room(cudaMallocHost(&memory, bytes), "pinning memory");
  return {memory, cudaFreeHost};
}

std::uint64_t free_memory() {
  std::size_t available = 0;
  std::size_t total = 0;
  check(cudaMemGetInfo(&available, &total), "asking for the free memory");
  return available;
}

}  // namespace fermigraph::cuda
