// The two layers of a bipartite model, as options and saved models give them.
#pragma once

#include "host/model/model_data.hpp"

namespace fermigraph {

/// The value of `--layers`, checked against `--nodes` and `--directed`.
LayerSizes layers_of(const ModelOptions& options);

/// Throws unless there are no layers, or they hold all the nodes of an undirected model.
void check_layers(const LayerSizes& layers, std::uint64_t nodes, bool directed);

void save_layers(const LayerSizes& layers, NamedArrays& arrays);
LayerSizes load_layers(const NamedArrays& arrays);

}  // namespace fermigraph
