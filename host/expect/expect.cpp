#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "fermigraph/errors.hpp"
#include "host/expect/pair_totals.hpp"
#include "host/expect/percolation.hpp"
#include "host/expect/sampled_triangles.hpp"
#include "host/expect/triads.hpp"
#include "host/network/nodes.hpp"
#include "host/statistics/tables.hpp"
#include "host/support/stopwatch.hpp"

namespace fermigraph {
namespace {

/// Triangles are estimated from sampled graphs up to this size.
constexpr double most_sampled_edges = 5e7;

void add_exact_triads(const std::vector<NodeTriads>& triads, Expectation& result) {
  NodeTriads sums;
  double clustering = 0;
  for (const NodeTriads& node : triads) {
    sums.add(node);
    clustering += node.clustering();
  }
  result.values.push_back({"triangles", sums.closed / 6});
  result.values.push_back({"wedges", sums.open / 2});
  result.values.push_back({"ensemble_clustering", clustering / static_cast<double>(triads.size())});
}

void add_sampled_triads(const Model& model, const Execution& execution, Expectation& result) {
  const double size = model.data().plan.most_edges + model.nodes();
  Expected triangles{"triangles", NAN};
  if (model.layer_sizes()) {
    triangles.value = 0;
  } else if (size <= most_sampled_edges) {
    const auto most = static_cast<std::uint64_t>(std::clamp(1e8 / size, 8.0, 1000.0));
    const Expected& edges = result["edges"];
    const SampledTriangles sampled =
        sample_triangles(model, {edges.value, edges.error}, most, execution);
    triangles = {"triangles", sampled.triangles.value, sampled.triangles.error};
    result.notes.push_back(fmt::format(
        "triangles is the mean of {} sampled graphs{}, with its standard error", sampled.graphs,
        sampled.corrected ? ", corrected for their numbers of edges" : ""));
  } else {
    result.notes.emplace_back(
        "triangles is left out: the graphs are too large to sample unasked; use `sample`");
  }
  result.values.insert(result.values.end(),
                       {triangles, {"wedges", NAN}, {"ensemble_clustering", NAN}});
  result.notes.emplace_back(
      "wedges and ensemble_clustering are left out: the model has too many pairs to multiply out");
}

void write_nodes(ReportTable& table, const Model& model, const std::vector<Estimate>& degrees,
                 const std::optional<std::vector<NodeTriads>>& triads) {
  table.write_header(std::array<std::string_view, 6>{"node", "degree", "degree_error", "triangles",
                                                     "clustering", "neighbor_degree"});
  for (Node node = 0; node < model.nodes(); ++node) {
    const NodeTriads own = triads ? (*triads)[node] : NodeTriads{NAN, 1, 1, NAN};
    table.write_row(label_of(model.labels(), node),
                    std::array{degrees[node].value, degrees[node].error, own.closed / 2,
                               own.clustering(), own.neighbor_degree()});
  }
  table.commit();
}

}  // namespace

std::vector<std::string> expectation_names() {
  return {"edges",   "mean_degree",         "edges_variance",      "energy",
          "entropy", "log_partition",       "grand_potential",     "triangles",
          "wedges",  "ensemble_clustering", "critical_temperature"};
}

Expectation expect(const Model& model, const ExpectOptions& options, const Execution& execution) {
  const std::vector<std::string> known = expectation_names();
  for (const std::string& name : options.names) {
    if (name == "all" || std::ranges::contains(known, name)) continue;
    throw InputError(fmt::format("there is no expected '{}'; choose from {}, or draw --samples",
                                 name, fmt::join(known, ", ")));
  }
  const auto wanted = [&](std::string_view name) {
    return options.names.empty() || std::ranges::contains(options.names, name) ||
           std::ranges::contains(options.names, "all");
  };
  std::optional<ReportTable> table;
  if (!options.per_node.empty()) table.emplace(options.per_node);
  const Stopwatch watch;
  Expectation result;
  with_threads(execution.threads, [&] {
    const auto classes = FitnessClasses::of(model.data());
    add_pair_totals(model, classes, result);
    const double edges = result["edges"].value;
    const bool triples = wanted("triangles") || wanted("wedges") || wanted("ensemble_clustering");
    const auto triads = triples || table ? exact_triads(model, classes, edges) : std::nullopt;
    if (triads) {
      add_exact_triads(*triads, result);
    } else if (triples) {
      add_sampled_triads(model, execution, result);
    }
    if (wanted("critical_temperature")) add_critical_temperature(model, result);
    if (table) write_nodes(*table, model, expected_degrees(model, classes, edges), triads);
  });
  std::erase_if(result.values, [&](const Expected& value) { return !wanted(value.name); });
  result.seconds = watch.seconds();
  return result;
}

const Expected& Expectation::operator[](std::string_view name) const {
  const auto found = std::ranges::find(values, name, &Expected::name);
  if (found == values.end())
    throw std::out_of_range(fmt::format("there is no expected '{}'", name));
  return *found;
}

}  // namespace fermigraph
