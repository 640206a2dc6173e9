// The expected number of triangles in a model that is too large to multiply out.
#pragma once

#include "fermigraph/devices.hpp"
#include "fermigraph/model.hpp"
#include "host/expect/estimate.hpp"

namespace fermigraph {

struct SampledTriangles {
  Estimate triangles;
  std::uint64_t graphs = 0;
  bool corrected = false;  ///< For the graphs' chance excess of edges.
};

/// As precise as the mean of `most_graphs` graphs, from fewer if their edges explain enough of
/// their triangles. `edges` is the expected number of those.
SampledTriangles sample_triangles(const Model& model, const Estimate& edges,
                                  std::uint64_t most_graphs, const Execution& execution);

}  // namespace fermigraph
