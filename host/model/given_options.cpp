#include "host/model/given_options.hpp"

#include <array>

namespace fermigraph {

std::vector<std::string_view> given_options(const ModelOptions& options) {
  const ModelOptions& o = options;
  const std::array<std::pair<std::string_view, bool>, 22> given{{
      {"--nodes", o.nodes.has_value()},
      {"--layers", !o.layers.empty()},
      {"--probability", o.probability.has_value()},
      {"--fitness", o.exponential_fitness || !o.fitness_file.empty() || !o.fitness.empty()},
      {"--cost", !o.cost.empty()},
      {"--distance-weight", o.distance_weight.has_value()},
      {"--normalize", o.normalize},
      {"--shape", !o.shape.empty()},
      {"--open", o.open},
      {"--dimensions", o.dimensions.has_value()},
      {"--positions", !o.positions_file.empty() || !o.positions.empty()},
      {"--position-columns", !o.position_columns.empty()},
      {"--label-column", !o.label_column.empty()},
      {"--metric", !o.metric.empty()},
      {"--box", !o.box.empty()},
      {"--tree", !o.tree_file.empty()},
      {"--blocks", !o.blocks_file.empty() || !o.blocks.empty()},
      {"--energies", !o.energies_file.empty()},
      {"--network", !o.network_file.empty() || o.network != nullptr},
      {"--map", !o.map.empty()},
      {"--threshold", o.threshold.has_value()},
      {"--relative-temperature", o.relative_temperature.has_value()},
  }};
  std::vector<std::string_view> names;
  for (const auto& [name, is_given] : given) {
    if (is_given) names.push_back(name);
  }
  return names;
}

}  // namespace fermigraph
