#include "fermigraph/null_test.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "fermigraph/errors.hpp"
#include "fermigraph/files.hpp"
#include "host/chain/chains.hpp"
#include "host/fit/space.hpp"
#include "host/model/model_data.hpp"
#include "host/network/check.hpp"
#include "host/run/batches.hpp"
#include "host/run/measuring.hpp"
#include "host/statistics/catalogue.hpp"
#include "host/support/memory.hpp"
#include "host/support/parallel.hpp"
#include "host/support/stopwatch.hpp"
#include "host/test/given_model.hpp"
#include "host/test/verdict.hpp"

namespace fermigraph {
namespace {

bool keeps_degrees(const Null& null) { return !null.model && null.name == "degrees"; }
bool needs_space(const Null& null) { return !null.model && null.name.ends_with("distance"); }

/// With the saved models loaded.
std::vector<Null> checked_nulls(const TestOptions& options) {
  std::vector<Null> nulls = options.nulls;
  const std::vector<std::string> fits = fit_names();
  for (Null& null : nulls) {
    if (null.model || keeps_degrees(null) || std::ranges::contains(fits, null.name)) continue;
    if (!null.name.ends_with(".json") && !std::filesystem::exists(null.name)) {
      throw InputError(fmt::format("--null is '{}'; use degrees, {} or a saved model's file",
                                   null.name, fmt::join(fits, ", ")));
    }
    null.model = load_model(null.name);
  }
  if (nulls.empty()) throw InputError("--null is empty; name at least one");
  if (options.rounds && std::ranges::none_of(nulls, keeps_degrees)) {
    throw InputError("--rounds is for the degrees null only");
  }
  refuse_idle_space(options.fit, std::ranges::any_of(nulls, needs_space));
  if (nulls.size() > 1 && !options.statistics.per_sample.empty()) {
    throw InputError("--per-sample holds the samples of one null; test one at a time");
  }
  const bool is_rate = options.false_discovery_rate > 0 && options.false_discovery_rate < 1;
  if (!is_rate) {
    throw InputError(fmt::format("--false-discovery-rate is {}; use a number between 0 and 1",
                                 options.false_discovery_rate));
  }
  return nulls;
}

bool has_isolated_node(const Network& network) {
  std::vector<bool> linked(network.nodes);
  for (const Edge edge : network.edges) linked[edge.source] = linked[edge.target] = true;
  return std::ranges::contains(linked, false);
}

/// `fitted` names the null, if its parameters come from this network.
TestRules rules_of(const Network& network, std::string_view fitted, const Summary& observed) {
  TestRules rules;
  rules.descriptive = fitted.starts_with("fitness");
  const bool degrees = fitted == "degrees";
  rules.without_isolated = !fitted.empty() && !degrees && !rules.descriptive &&
                           network.nodes_from_edges && !has_isolated_node(network);
  for (const Distribution& d : observed.statistics) {
    const Statistic* known = find_statistic(d.name);
    if (known == nullptr || fitted.empty()) continue;
    const bool by_degrees = (known->fixed_by_degrees & kind::of(Population(network).census)) != 0;
    if (degrees
            ? by_degrees
            : (by_degrees && known->depth == Depth::edges) || known->measures == measure::energy) {
      rules.fixed.push_back(d.name);
    }
  }
  return rules;
}

/// Leaves out what says nothing of the network: bins without its nodes, and the error of an
/// estimate.
void trim(Summary& summary) {
  std::erase_if(summary.statistics,
                [](const Distribution& d) { return d.name == "mean_path_error"; });
  for (BinnedCurve& curve : summary.binned_curves) {
    std::erase_if(curve.bins, [](const CurveBin& bin) {
      return std::isnan(bin.values.tails.value_or(Tails()).observed);
    });
  }
}

/// Fills in the result's model or fit, and returns the name of the null if it was fitted to the
/// network.
std::string prepare_model(const Null& null, const FitOptions& placed, const Execution& execution,
                          TestResult& result) {
  if (keeps_degrees(null)) return null.name;
  if (null.model) {
    result.model = null.model;
    result.network = std::make_shared<Network>(on_nodes_of(*null.model, *result.network));
    const auto& record = null.model->data().fit;
    return record && was_fitted_to(*null.model, *result.network) ? record->null : "";
  }
  FitOptions fitting = needs_space(null) ? placed : FitOptions();
  fitting.null = null.name;
  result.fit =
      fit(*result.network, fitting, {.threads = execution.threads, .progress = execution.progress});
  result.model = result.fit->model;
  return null.name;
}

void run_test(const Null& null, const FitOptions& placed, const TestOptions& options,
              const Execution& execution, TestResult& result) {
  const Stopwatch preparing;
  const std::string fitted = prepare_model(null, placed, execution, result);
  result.plan_seconds = preparing.seconds();
  if (options.announce) options.announce(result.network);
  const Network& network = *result.network;
  Tally tally({network, result.model ? &*result.model : nullptr}, options.statistics, true);

  Extras extras;
  if (options.per_node || !options.statistics.per_node.empty()) {
    require_memory(3.0 * sizeof(NodeTrial) * network.nodes, "testing each node",
                   "leave out --per-node");
    extras.records.trials.resize(
        network.nodes, {.plain_clustering = options.statistics.convention == Convention::igraph});
  }
  const Summary observed = measure_network(network, tally, extras, execution);
  result.rules = rules_of(network, fitted, observed);
  for (NodeTrial& trial : extras.records.trials)
    trial.needs_neighbor = result.rules.without_isolated;
  if (result.rules.without_isolated) extras.least_depth = Depth::degrees;
  tally.compare_with(observed, result.rules.without_isolated);
  tally.open_table(options.statistics.per_sample);

  if (result.model) {
    result.summary =
        measure_samples(result.model->data().plan, result.samples, tally, extras, execution);
  } else {
    const Stopwatch watch;
    Chains chains = make_chains(network, options.rounds, result.samples.seed, execution,
                                result.mixing.emplace());
    // Numbered by degree it is the same graph, with the ends of consecutive edges close in memory.
    if (!network.directed && !tally.needs_node_numbers() && extras.records.trials.empty()) {
      std::ranges::iota(chains.nodes, 0);
    }
    result.plan_seconds = watch.seconds();
    result.summary = measure_samples(chains, result.samples, tally, extras, execution);
  }
  result.summary.statistics_seconds += observed.statistics_seconds;
  trim(result.summary);
  if (!extras.records.trials.empty()) result.per_node = judge_nodes(extras.records.trials, result);
}

}  // namespace

std::vector<TestResult> test_network(Network network, const Samples& samples,
                                     const TestOptions& options, const Execution& execution) {
  check_samples(samples);
  check_network(network);
  require_clear_direction(network);
  check_outputs(std::array{options.statistics.per_node, options.statistics.per_sample});
  std::vector<TestResult> results;
  with_threads(execution.threads, [&] {
    const std::vector<Null> nulls = checked_nulls(options);
    FitOptions placed = options.fit;
    std::optional<Network> part = drop_unplaced(network, placed);
    const auto tested = std::make_shared<const Network>(std::move(part ? *part : network));
    for (const Null& null : nulls) {
      results.push_back({.network = tested,
                         .null = null.name,
                         .samples = samples,
                         .false_discovery_rate = options.false_discovery_rate});
      run_test(null, placed, options, execution, results.back());
    }
  });
  if (!options.statistics.per_node.empty())
    write_node_results(results, options.statistics.per_node);
  return results;
}

}  // namespace fermigraph
