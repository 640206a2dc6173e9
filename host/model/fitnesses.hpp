// The nodes' fitnesses, which several models share.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "host/model/model_data.hpp"
#include "host/plan/strata.hpp"

namespace fermigraph {

/// Keeps sums of squares of fitnesses, coordinates and energies finite.
inline constexpr double max_magnitude = 1e100;

/// Throws unless all are within that. `what` names one of them.
void check_magnitudes(const std::vector<double>& values, std::string_view what,
                      std::size_t per_node = 1);

struct Fitnesses {
  std::vector<double> out;              ///< Empty if the model has none.
  std::vector<double> in;               ///< Empty if they equal `out`.
  std::vector<std::int32_t> levels;     ///< Of a boundary fit (see Strata); otherwise empty.
  std::vector<std::int32_t> levels_in;  ///< Empty if they equal `levels`.
  LayerSizes layers;

  [[nodiscard]] Strata row_strata() const { return {levels, layers ? (*layers)[0] : 0}; }
  [[nodiscard]] Strata column_strata() const {
    return levels_in.empty() ? row_strata() : Strata{levels_in};
  }
  /// The sum of a pair's levels.
  [[nodiscard]] std::int64_t level(Node source, Node target) const {
    return row_strata().level(source) + column_strata().level(target);
  }

  void check(Node nodes, bool directed) const;
  void save(NamedArrays& arrays) const;
  /// Checks them too.
  static Fitnesses load(NamedArrays& arrays, Node nodes, bool directed);
};

/// The fitnesses that the options ask for. If the model has its `nodes` already, a file joins them
/// by label. Otherwise the file, or else `--nodes`, says what the nodes are. Given values are moved
/// out of the options.
Fitnesses resolve_fitnesses(ModelOptions& options, std::optional<Node> nodes, ModelData& model);

}  // namespace fermigraph
