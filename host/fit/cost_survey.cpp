#include "host/fit/cost_survey.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "fermigraph/errors.hpp"
#include "host/files/node_table.hpp"

namespace fermigraph {
namespace {

void add_costs(std::span<const double> costs, CostEnds& ends) {
  // Few costs come near either end, so the loop tests for that alone.
  const auto limit = [](const Least& end) { return end.value + 1e-10 * std::abs(end.value); };
  for (const double cost : costs) {
    if (cost <= limit(ends[0])) ends[0].add({cost, 1});
    if (-cost <= limit(ends[1])) ends[1].add({-cost, 1});
  }
}

[[noreturn]] void refuse_coincident(const Network& network, const PairSweep& sweep) {
  std::vector<Edge> found(sweep.parts(), Edge{max_nodes, max_nodes});
  sweep.run([&](std::size_t part, Node source, Span targets, const double* costs) {
    const double* at = std::find(costs + targets.begin, costs + targets.end, -INFINITY);
    if (at != costs + targets.end)
      found[part] = std::min(found[part], Edge{source, static_cast<Node>(at - costs)});
  });
  const Edge pair = std::ranges::min(found);
  throw InputError(fmt::format(
      "the nodes {} have the same position, at which --cost log would always link them; move "
      "them apart, or use --cost linear",
      name_some(std::array{pair.source, pair.target}, network.labels)));
}

/// Each of these two sets `of_edges` and `unlinked`.
void survey_pairs(const Network& network, const PairSweep& sweep, CostSurvey& survey) {
  std::vector<CostEnds> unlinked(sweep.parts());
  sweep.run([&](std::size_t part, Node source, Span targets, const double* costs) {
    CostEnds ends = unlinked[part];
    Node next = targets.begin;
    for (auto edge = std::ranges::lower_bound(network.edges, Edge{source, next});
         edge != network.edges.end() && *edge < Edge{source, targets.end}; ++edge) {
      survey.of_edges[edge - network.edges.begin()] = costs[edge->target];
      add_costs({costs + next, costs + edge->target}, ends);
      next = edge->target + 1;
    }
    add_costs({costs + next, costs + targets.end}, ends);
    unlinked[part] = ends;
  });
  for (const CostEnds& part : unlinked) {
    survey.unlinked[0].add(part[0]);
    survey.unlinked[1].add(part[1]);
  }
}

void survey_shells(const Network& network, const Energies& energies, CostSurvey& survey) {
  std::ranges::transform(network.edges, survey.of_edges.begin(),
                         [&](Edge edge) { return energies.energy(edge.source, edge.target); });
  const std::span<const Shell> all = energies.spectrum()->shells();
  std::vector<Shell> unlinked(all.begin(), all.end());
  for (const double cost : survey.of_edges)
    --unlinked.at(std::ranges::lower_bound(all, cost, {}, &Shell::energy) - all.begin()).pairs;
  for (const Shell& shell : unlinked) {
    survey.unlinked[0].add({shell.energy, shell.pairs});
    survey.unlinked[1].add({-shell.energy, shell.pairs});
  }
}

}  // namespace

void Least::add(const Least& other) {
  if (other.count == 0) return;
  if (count != 0 && (value == other.value || nearly_equal(value, other.value))) {
    *this = {std::min(value, other.value), count + other.count,
             blurred || other.blurred || value != other.value};
  } else if (other.value < value) {
    *this = other;
  }
}

CostSurvey survey_costs(const Network& network, const PairSweep& sweep) {
  CostSurvey survey{std::vector<double>(network.edges.size())};
  if (sweep.energies().spectrum() != nullptr) {
    survey_shells(network, sweep.energies(), survey);
  } else {
    survey_pairs(network, sweep, survey);
  }
  add_costs(survey.of_edges, survey.linked);
  if (survey.range().low == -INFINITY) refuse_coincident(network, sweep);
  return survey;
}

}  // namespace fermigraph
