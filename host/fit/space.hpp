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

/// Makes an array of positions match the network that `placed_part` returns.
void drop_unplaced_rows(ModelOptions& options);

}  // namespace fermigraph
