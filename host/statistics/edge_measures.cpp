#include "host/statistics/edge_measures.hpp"

#include <algorithm>

#include "fermigraph/errors.hpp"
#include "host/files/node_table.hpp"
#include "host/model/model_data.hpp"

namespace fermigraph {

EdgeMeasurer::EdgeMeasurer(Node nodes, bool directed, const std::vector<std::string>& labels,
                           const Model* model, const StatisticsOptions& options)
    : nodes_(nodes), directed_(directed), model_(model) {
  const auto named = [&](std::string_view name) {
    return std::ranges::contains(options.names, name);
  };
  if (!options.groups_file.empty()) {
    const GroupTable table = read_group_table(options.groups_file, false);
    for (const std::size_t row : join_by_label(nodes, labels, table.labels, options.groups_file)) {
      groups_.push_back(table.groups[row * table.levels]);
    }
  } else if (model != nullptr &&
             (options.group_count != 0 || named("modularity") || named("all"))) {
    groups_ = model->data().energies->groups(model->mu().value_or(-INFINITY), options.group_count);
  }
  if (groups_.empty() && options.group_count != 0) {
    throw InputError(
        "only a tree can be cut into a number of --groups; give a file of rows node,group");
  }
}

unsigned EdgeMeasurer::available() const {
  // Fitted fitnesses leave the energy without a zero.
  const bool has_energy =
      model_ != nullptr && model_->temperature() && !model_->data().has_fitted_fitnesses();
  return measure::components | measure::paths | (groups_.empty() ? 0 : measure::modularity) |
         (has_energy ? measure::energy : 0);
}

/// Newman and Girvan's (2004), or Leicht and Newman's (2008) if directed.
double EdgeMeasurer::modularity(std::span<const Edge> edges) const {
  std::vector<double> out(std::ranges::max(groups_) + 1);
  std::vector<double> in(out.size());
  double inside = 0;
  for (const Edge edge : edges) {
    ++out[groups_[edge.source]];
    ++in[groups_[edge.target]];
    inside += groups_[edge.source] == groups_[edge.target] ? 1 : 0;
  }
  double chance = 0;
  for (std::size_t g = 0; g < out.size(); ++g)
    chance += directed_ ? out[g] * in[g] : (out[g] + in[g]) * (out[g] + in[g]) / 4;
  const auto count = static_cast<double>(edges.size());
  return (inside - chance / count) / count;
}

EdgeMeasures EdgeMeasurer::take(unsigned wanted, std::span<const Edge> edges, std::uint64_t seed,
                                std::uint64_t sample) const {
  EdgeMeasures measures;
  if ((wanted & measure::components) != 0) measures.components = find_components(nodes_, edges);
  if ((wanted & measure::paths) != 0)
    measures.path = find_mean_path(nodes_, edges, directed_, seed, sample);
  if ((wanted & measure::modularity) != 0) measures.modularity = modularity(edges);
  if ((wanted & measure::energy) != 0) {
    double sum = 0;
    for (const Edge edge : edges) sum += model_->data().energies->energy(edge.source, edge.target);
    measures.energy = std::abs(sum) < 0x1p62 ? sum : NAN;
  }
  return measures;
}

}  // namespace fermigraph
