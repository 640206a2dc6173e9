// Graphs that stay on the GPU that drew them, for other code on that GPU.
#pragma once

#include <optional>

#include "fermigraph/sampling.hpp"

namespace fermigraph {

struct DeviceEnsemble {
  /// Its offsets are on the host. Its edges lie on `gpu`, where only that GPU can read them.
  Ensemble graphs;
  std::optional<int> gpu;  ///< CUDA's number for it; empty if the CPU drew them.
};

/// The graphs of `sample`, left on the device that `execution` chooses. All work there has ended
/// when it returns. Refuses at once if they would not fit.
DeviceEnsemble sample_on_device(const Model& model, const Samples& samples,
                                const Execution& execution = {});

}  // namespace fermigraph
