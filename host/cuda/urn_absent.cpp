// Takes the place of urn_backend.cpp in a build without the CUDA Toolkit.
#include <stdexcept>

#include "host/backend/urn.hpp"

namespace fermigraph {

UrnBackend make_cuda_urn_backend(const Gpu& /*gpu*/) {
  throw std::logic_error("a build without CUDA lists no GPU");
}

}  // namespace fermigraph
