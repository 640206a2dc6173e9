// The device on which an urn job runs.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "fermigraph/devices.hpp"
#include "kernels/urn_engine.hpp"

namespace fermigraph {

struct UrnBackend {
  std::string name;
  std::unique_ptr<UrnEngine> engine;
  std::uint64_t memory = 0;
  double batch_edges = 0;            ///< Enough to keep it busy, over all urns of a batch.
  std::uint64_t shuffle_groups = 0;  ///< The same for the permutation test.
  std::function<void()> select;      ///< Makes it the calling thread's device, if that is needed.

  /// The engine, ready for use: a caller's callback may have used another GPU.
  [[nodiscard]] UrnEngine& use() const {
    if (select) select();
    return *engine;
  }

  /// Working memory for one batch.
  [[nodiscard]] double batch_bytes(const Execution& execution) const {
    return static_cast<double>(execution.batch_bytes != 0 ? execution.batch_bytes : memory / 4);
  }
};

UrnBackend make_cpu_urn_backend();
UrnBackend make_cuda_urn_backend(const Gpu& gpu);

/// The back end that `execution` asks for. `work` counts draws and shuffled weights, and `bytes` is
/// the least memory that the job needs.
UrnBackend choose_urn_backend(const Execution& execution, double work, double bytes);

}  // namespace fermigraph
