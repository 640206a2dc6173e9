#include "fermigraph/device_ensemble.hpp"

#include <fmt/core.h>

#include "fermigraph/errors.hpp"
#include "host/model/model_data.hpp"
#include "host/run/batches.hpp"
#include "host/support/memory.hpp"

namespace fermigraph {

// All samples are one batch, so that the edges are written once, where they stay.
DeviceEnsemble sample_on_device(const Model& model, const Samples& samples,
                                const Execution& execution) {
  check_samples(samples);
  const Plan& plan = model.data().plan;
  const auto backend = choose_backend(execution, {{plan.nodes, plan.directed}, &plan},
                                      plan.candidates, draw_work(plan, samples));
  const std::optional<int> gpu = backend->gpu();
  if (!gpu) return {sample(model, samples, execution), gpu};

  constexpr std::string_view way_out = "draw them in batches";
  const auto count = static_cast<double>(samples.count);
  const double chunks = count * plan.chunks;
  require_memory((plan.edge_bound(count) + count + chunks) * sizeof(Edge),
                 fmt::format("holding {} graphs on {}", count, backend->name()), way_out,
                 backend->capacity().memory);
  if (chunks > INT32_MAX) {
    throw InputError(fmt::format("{} graphs are too many for one launch; {}", count, way_out));
  }
  return {backend->draw_to_keep({samples.seed, samples.first, samples.count, 0, plan.chunks}), gpu};
}

}  // namespace fermigraph
