#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace fermigraph {

/// Where and how a job runs. Nothing here changes its result.
struct Execution {
  std::string device = "auto";  ///< `auto`, `cpu`, `cuda` or `cuda:N`.
  unsigned threads = 0;         ///< 0 uses every core.
  /// Bytes that one batch should take; 0 sizes batches to the free memory.
  std::uint64_t batch_bytes = 0;
  /// Called between batches with the stage and its finished fraction. Throwing stops the job.
  std::function<void(std::string_view, double)> progress;
  /// `auto` and `cuda` start from this GPU, counted round the usable ones. It spreads many jobs.
  std::uint64_t first_gpu = 0;
};

struct Gpu {
  int index = 0;
  std::string name;
  std::string compute_capability;
  std::uint64_t memory_bytes = 0;
};

struct Devices {
  std::string cpu;
  std::string vector_instructions;
  unsigned threads = 0;
  std::uint64_t memory_bytes = 0;

  std::vector<Gpu> gpus;
  std::string cuda_driver;  ///< The CUDA version that the driver supports.
  std::string no_gpu_reason;
};

/// Describes this machine. It starts CUDA, if there is a driver.
Devices find_devices();

}  // namespace fermigraph
