#include "host/fit/pair_sweep.hpp"

#include <algorithm>

#include "host/fit/pair_rows.hpp"
#include "host/support/parallel.hpp"

namespace fermigraph {
namespace {

constexpr double pairs_in_part = 1 << 16;
constexpr double most_parts = 32;
constexpr double pairs_between_reports = 1 << 27;

}  // namespace

PairSweep::PairSweep(const DistanceEnergies& energies, const Execution& execution)
    : energies_(energies),
      execution_(execution),
      pairs_(energies.pair_block()),
      parts_(static_cast<std::size_t>(std::clamp(
          pairs_.pairs() / pairs_in_part, 1.0, std::min<double>(most_parts, pairs_.rows.size())))) {
  const std::vector<double>& coordinates = energies.parts().coordinates;
  const Geometry& geometry = *energies.parts().geometry;
  if (std::holds_alternative<SpatialEnergy>(geometry.energy())) {
    for (std::size_t axis = 0; axis < geometry.dimensions(); ++axis) {
      for (std::size_t i = axis; i < coordinates.size(); i += geometry.dimensions())
        axes_.push_back(coordinates[i]);
    }
    return;
  }
  for (Node node = pairs_.columns.begin; node < pairs_.columns.end; ++node)
    leaves_.push_back({coordinates[node], node, 0});
  std::ranges::sort(leaves_, {}, &Leaf::place);
  for (std::size_t i = 1; i < leaves_.size(); ++i)
    leaves_[i - 1].cost_to_next = energies.energy(leaves_[i - 1].node, leaves_[i].node);
}

/// Away from the source, the cost is the greatest that was passed between two leaves.
void PairSweep::fill_tree_costs(Node source, double* costs) const {
  const auto own =
      std::ranges::lower_bound(leaves_, energies_.parts().coordinates[source], {}, &Leaf::place);
  double cost = own == leaves_.end() ? 0 : energies_.energy(source, own->node);
  for (auto leaf = own; leaf != leaves_.end(); ++leaf) {
    costs[leaf->node] = cost;
    cost = std::max(cost, leaf->cost_to_next);
  }
  if (own == leaves_.begin()) return;
  auto leaf = own - 1;
  costs[leaf->node] = cost = energies_.energy(source, leaf->node);
  while (leaf != leaves_.begin()) {
    --leaf;
    costs[leaf->node] = cost = std::max(cost, leaf->cost_to_next);
  }
}

void PairSweep::run_row(std::size_t part, Node source, double* costs, const Visit& visit) const {
  const Span targets{pairs_.folded ? source + 1 : pairs_.columns.begin, pairs_.columns.end};
  const Geometry& geometry = *energies_.parts().geometry;
  if (const auto* spatial = std::get_if<SpatialEnergy>(&geometry.energy())) {
    fill_spatial_costs(*spatial, geometry.parameters()->data(), axes_.data(), energies_.nodes(),
                       source, targets, costs);
  } else {
    fill_tree_costs(source, costs);
  }
  if (energies_.directed()) visit(part, source, {0, source}, costs);
  visit(part, source, {std::max(targets.begin, source + 1), targets.end}, costs);
}

void PairSweep::run(const Visit& visit, std::size_t stride) const {
  std::vector costs(std::min(parts_, thread_count()), std::vector<double>(energies_.nodes()));
  const auto rounds = static_cast<std::size_t>(1 + pairs_.pairs() / pairs_between_reports);
  for (std::size_t round = 0; round < rounds; ++round) {
    if (execution_.progress) execution_.progress("fitting", 0);
    const IndexRange sources =
        part_of(divide_up<std::size_t>(pairs_.rows.end, stride), rounds, round);
    parallel_for(parts_, costs.size(), [&](std::size_t worker, std::size_t part) {
      for (std::size_t source = sources.begin + part; source < sources.end; source += parts_)
        run_row(part, static_cast<Node>(source * stride), costs[worker].data(), visit);
    });
  }
}

}  // namespace fermigraph
