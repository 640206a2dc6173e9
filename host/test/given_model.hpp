// Testing a network against a model that was made earlier.
#pragma once

#include "fermigraph/model.hpp"

namespace fermigraph {

/// The network on the model's nodes, joined by label; those that it lacks are isolated. Throws if
/// the model could not have drawn a graph of its kind.
Network on_nodes_of(const Model& model, const Network& network);

/// Whether the model is a fit to this network, which is on its nodes, or to a near copy: whether
/// the degrees agree far better than those of a fresh sample would.
bool was_fitted_to(const Model& model, const Network& network);

}  // namespace fermigraph
