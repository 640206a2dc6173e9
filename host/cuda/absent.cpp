// Takes the place of the CUDA back end in a build without the CUDA Toolkit.
#include <stdexcept>

#include "host/backend/backend.hpp"

namespace fermigraph {

void find_gpus(Devices& devices) {
  devices.no_gpu_reason = "this build has no CUDA (it needs the CUDA Toolkit 12 or later)";
}

std::unique_ptr<Backend> make_cuda_backend(const Gpu& /*gpu*/, const Job& /*job*/) {
  throw std::logic_error("a build without CUDA lists no GPU");
}

}  // namespace fermigraph
