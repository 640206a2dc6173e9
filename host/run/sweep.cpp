#include "fermigraph/sweep.hpp"

#include <fmt/core.h>

#include <cmath>

#include "fermigraph/errors.hpp"
#include "host/model/model_data.hpp"
#include "host/statistics/tables.hpp"
#include "host/support/parallel.hpp"

namespace fermigraph {
namespace {

void add_sampled(const Model& model, const Samples& samples, const StatisticsOptions& options,
                 const Execution& execution, Sweep& result) {
  const Summary summary = statistics(model, samples, options, execution);
  if (summary.statistics.empty())
    throw InputError("a sweep takes statistics that are single numbers, not curves");
  SweepRow& row = result.rows.back();
  for (const Distribution& d : summary.statistics) {
    row.results.values.push_back({d.name, d.mean, d.sd / std::sqrt(d.defined)});
    row.sds.push_back(d.sd);
    if (d.defined == samples.count) continue;
    row.results.notes.push_back(fmt::format("samples in which {} is undefined are left out: {}",
                                            d.name, d.undefined_reason));
  }
  result.device = summary.device;
}

void write_rows(ReportTable& table, const Sweep& result) {
  std::vector<std::string> names{"temperature", "mu"};
  for (const Expected& value : result.rows.front().results.values)
    names.insert(names.end(), {value.name, value.name + "_error"});
  table.write_header(std::vector<std::string_view>(names.begin(), names.end()));
  for (const SweepRow& row : result.rows) {
    std::vector<double> cells{row.mu.value_or(NAN)};
    for (const Expected& value : row.results.values)
      cells.insert(cells.end(), {value.value, value.error});
    table.write_row(fmt::format("{}", row.temperature.value_or(NAN)), cells);
  }
  table.commit();
}

}  // namespace

std::vector<LawOptions> sweep_laws(const Model& model, std::vector<double> temperatures,
                                   std::span<const double> mus,
                                   std::span<const double> mean_degrees) {
  if (!mus.empty() && !mean_degrees.empty())
    throw InputError("give only one of --mean-degree and --mu");
  if (temperatures.empty()) temperatures = {model.temperature().value_or(1)};
  const std::optional<double> own_degree = model.data().mean_degree;
  std::vector<LawOptions> all;
  for (const double t : temperatures) {
    for (const double mu : mus) all.push_back({t, mu, {}});
    for (const double k : mean_degrees) all.push_back({t, {}, k});
    if (mus.empty() && mean_degrees.empty())
      all.push_back({t, own_degree ? std::nullopt : model.mu(), own_degree});
  }
  return all;
}

Sweep sweep(const Model& model, std::span<const LawOptions> laws, const SweepOptions& options,
            const Execution& execution) {
  if (laws.empty()) throw InputError("a sweep needs at least one temperature or mu");
  if (!options.statistics.per_node.empty() || !options.statistics.per_sample.empty()) {
    throw InputError("a sweep writes no table of nodes or samples; use --output for its own");
  }
  std::optional<ReportTable> table;
  if (!options.output.empty()) table.emplace(options.output);
  Sweep result;
  result.samples = options.samples;
  Execution step = execution;
  if (execution.progress) {
    step.progress = [&](std::string_view /*stage*/, double fraction) {
      execution.progress("sweeping", (static_cast<double>(result.rows.size() - 1) + fraction) /
                                         static_cast<double>(laws.size()));
    };
  }
  with_threads(execution.threads, [&] {
    for (const LawOptions& law : laws) {
      const Model current = with_law(model, law);
      result.rows.push_back({current.temperature(), current.mu(), {}, {}, law.mean_degree});
      if (options.samples) {
        add_sampled(current, *options.samples, options.statistics, step, result);
      } else {
        result.rows.back().results = expect(current, {options.statistics.names, {}}, step);
      }
      if (step.progress) step.progress("", 1);
    }
  });
  if (table) write_rows(*table, result);
  return result;
}

}  // namespace fermigraph
