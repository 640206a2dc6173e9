#include "fermigraph/devices.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <fstream>

#include "fermigraph/errors.hpp"
#include "host/backend/backend.hpp"
#include "host/backend/urn.hpp"
#include "host/cpu/draw.hpp"
#include "host/support/memory.hpp"

namespace fermigraph {
namespace {

std::string cpu_name() {
  std::ifstream info("/proc/cpuinfo");
  for (std::string line; std::getline(info, line);) {
    const std::size_t colon = line.find(": ");
    if (line.starts_with("model name") && colon != std::string::npos) return line.substr(colon + 2);
  }
  return "unnamed CPU";
}

int gpu_index(std::string_view device) {
  int index = -1;
  if (device.starts_with("cuda:")) {
    const char* end = device.data() + device.size();
    if (std::from_chars(device.data() + 5, end, index).ptr != end) index = -1;
  }
  if (index < 0) {
    throw InputError(fmt::format("--device is '{}'; use auto, cpu, cuda or cuda:N", device));
  }
  return index;
}

/// With the GPUs in the order in which to try them.
Devices gpus_for(const Execution& execution) {
  Devices devices;
  find_gpus(devices);
  std::vector<Gpu>& gpus = devices.gpus;
  if (!gpus.empty()) std::ranges::rotate(gpus, gpus.begin() + execution.first_gpu % gpus.size());
  return devices;
}

Gpu named_gpu(const Execution& execution) {
  const std::string& device = execution.device;
  const int index = device == "cuda" ? -1 : gpu_index(device);
  const Devices devices = gpus_for(execution);
  if (devices.gpus.empty()) {
    throw InputError(
        fmt::format("--device is {}, but {}; use --device cpu", device, devices.no_gpu_reason));
  }
  if (index < 0) return devices.gpus.front();
  const auto gpu = std::ranges::find(devices.gpus, index, &Gpu::index);
  if (gpu == devices.gpus.end()) {
    throw InputError(fmt::format(
        "--device is {}, but that is not a usable GPU; `fermigraph devices` lists them", device));
  }
  return *gpu;
}

/// Under `auto`, a large job takes the first GPU on which it fits.
template <class OnCpu, class OnGpu, class Fits>
std::invoke_result_t<OnCpu> choose(const Execution& execution, double work, const OnCpu& on_cpu,
                                   const OnGpu& on_gpu, const Fits& fits) {
  if (execution.device != "auto" && execution.device != "cpu") {
    return on_gpu(named_gpu(execution));
  }
  if (execution.device == "auto" && work >= least_gpu_work) {
    const Devices devices = gpus_for(execution);
    for (const Gpu& gpu : devices.gpus) {
      try {
        auto backend = on_gpu(gpu);
        if (fits(backend)) return backend;
      } catch (const std::bad_alloc&) {
        continue;  // Other work fills this GPU.
      }
    }
  }
  return on_cpu();
}

}  // namespace

Devices find_devices() {
  Devices devices;
  devices.cpu = cpu_name();
  devices.vector_instructions = vector_instructions();
  devices.threads = static_cast<unsigned>(thread_count());
  devices.memory_bytes = memory_limit();
  find_gpus(devices);
  return devices;
}

std::unique_ptr<Backend> choose_backend(const Execution& execution, const Job& job, double edges,
                                        double work) {
  return choose(
      execution, work, [&] { return make_cpu_backend(job); },
      [&](const Gpu& gpu) { return make_cuda_backend(gpu, job); },
      [&](const std::unique_ptr<Backend>& backend) {
        const Capacity capacity = backend->capacity();
        return job.census.depth == Depth::edges ||
               capacity.bytes_to_count(edges, job.census.nodes) <=
                   static_cast<double>(capacity.memory);
      });
}

UrnBackend choose_urn_backend(const Execution& execution, double work, double bytes) {
  UrnBackend chosen = choose(
      execution, work, make_cpu_urn_backend, make_cuda_urn_backend,
      [&](const UrnBackend& backend) { return bytes <= static_cast<double>(backend.memory); });
  require_memory(bytes, "this job on " + chosen.name,
                 "use fewer edges or events, or another device", chosen.memory);
  return chosen;
}

}  // namespace fermigraph
