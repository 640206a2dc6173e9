// The places of a network's nodes, and the energies between them.
#pragma once

#include "fermigraph/fit.hpp"
#include "host/model/distance_energies.hpp"

namespace fermigraph {

/// A model with distances over the nodes of a network, in its order.
class Space {
 public:
  /// Throws, naming some, if nodes have no place.
  Space(const Network& network, const ModelOptions& options);

  [[nodiscard]] std::string_view name() const { return kind_->name; }
  /// With the network's direction and layers.
  [[nodiscard]] std::shared_ptr<const DistanceEnergies> energies(Fitnesses fitnesses = {}) const;

 private:
  const Network& network_;
  const ModelKind* kind_;
  NamedArrays arrays_;
};

/// Throws if the options describe a space that serves neither to drop nodes nor for distances.
void refuse_idle_space(const FitOptions& options, bool has_distances);

/// Leaves out the nodes without a place, with a note, if the options say so. The options then
/// describe the nodes that stay. Nothing if all do.
std::optional<Network> drop_unplaced(const Network& network, FitOptions& options);

}  // namespace fermigraph
