#include "fermigraph/statistics.hpp"

#include <fmt/core.h>

#include <optional>

#include "host/model/model_data.hpp"
#include "host/network/check.hpp"
#include "host/run/batches.hpp"
#include "host/run/measuring.hpp"
#include "host/statistics/tables.hpp"
#include "host/support/parallel.hpp"

namespace fermigraph {
namespace {

/// Opens the tables, lets `measure` fill the tally, and finishes them.
Summary summarize(const Population& graphs, std::uint64_t samples, const StatisticsOptions& options,
                  const Execution& execution,
                  const std::function<Summary(Tally&, Extras&)>& measure) {
  Summary summary;
  with_threads(execution.threads, [&] {
    Tally tally(graphs, options);
    tally.open_table(options.per_sample);
    Extras extras;
    std::optional<ReportTable> per_node;
    if (!options.per_node.empty()) {
      per_node.emplace(options.per_node);
      extras.records.sums.resize(graphs.census.nodes);
    }
    summary = measure(tally, extras);
    if (!per_node) return;
    write_node_table(*per_node, extras.records.sums, *graphs.labels, samples, graphs.census,
                     options.convention);
    per_node->commit();
  });
  return summary;
}

}  // namespace

Summary statistics(const Model& model, const Samples& samples, const StatisticsOptions& options,
                   const Execution& execution) {
  check_samples(samples);
  return summarize(model, samples.count, options, execution, [&](Tally& tally, Extras& extras) {
    return measure_samples(model.data().plan, samples, tally, extras, execution);
  });
}

Summary statistics(const Network& network, const StatisticsOptions& options,
                   const Execution& execution) {
  check_network(network);
  return summarize(network, 1, options, execution, [&](Tally& tally, Extras& extras) {
    return measure_network(network, tally, extras, execution);
  });
}

const Distribution& Summary::operator[](std::string_view name) const {
  for (const Distribution& statistic : statistics) {
    if (statistic.name == name) return statistic;
  }
  throw std::out_of_range(fmt::format("the summary has no statistic '{}'", name));
}

}  // namespace fermigraph
