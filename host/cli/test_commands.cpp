// test and merge.
#include <algorithm>
#include <array>
#include <memory>

#include "fermigraph/errors.hpp"
#include "fermigraph/files.hpp"
#include "fermigraph/null_test.hpp"
#include "host/cli/commands.hpp"
#include "host/cli/fit_arguments.hpp"
#include "host/cli/read_arguments.hpp"
#include "host/cli/shared_options.hpp"
#include "host/support/parallel.hpp"

namespace fermigraph::cli {
namespace {

struct Arguments {
  std::vector<std::string> networks;
  ReadOptions read;
  std::vector<std::string> nulls;
  SampleOptions samples{.default_count = default_test_samples};
  TestOptions test;
  std::optional<double> false_discovery_rate;
};

/// The per-node table is left for the caller to write, once it has the results of all networks.
TestOptions options_of(const Arguments& a) {
  TestOptions options = a.test;
  if (!a.nulls.empty()) options.nulls.clear();
  for (const std::string& name : a.nulls) options.nulls.push_back({name});
  options.false_discovery_rate = a.false_discovery_rate.value_or(options.false_discovery_rate);
  options.per_node = !options.statistics.per_node.empty();
  options.statistics.per_node.clear();
  if (a.false_discovery_rate && !options.per_node)
    throw InputError("--false-discovery-rate needs --per-node");
  if (a.networks.size() > 1 && !options.statistics.per_sample.empty()) {
    throw InputError("--per-sample holds the samples of one network; test one at a time");
  }
  return options;
}

Report run_test(const Arguments& a, Run& run) {
  const Samples samples = a.samples.resolve();
  const TestOptions options = options_of(a);
  const StatisticsOptions& files = a.test.statistics;
  std::vector<std::filesystem::path> inputs = space_inputs(options.fit);
  inputs.insert(inputs.end(), a.networks.begin(), a.networks.end());
  inputs.insert(inputs.end(), a.nulls.begin(), a.nulls.end());
  inputs.push_back(files.groups_file);
  check_outputs(std::array{files.per_node, files.per_sample}, inputs);

  RunRecord record{.read_seconds = 0, .show_curves = !files.names.empty()};
  std::vector<TestResult> all;
  for (const std::string& path : a.networks) {
    run.watcher.update("reading");
    const Stopwatch watch;
    Network network;
    with_threads(run.execution.threads, [&] { network = read_network(path, a.read); });
    record.read_seconds = record.read_seconds.value_or(0) + watch.seconds();
    run.watcher.update("preparing");
    try {
      for (TestResult& result : test_network(std::move(network), samples, options, run.execution)) {
        result.input = path;
        all.push_back(std::move(result));
      }
    } catch (const InputError& error) {
      if (a.networks.size() == 1) throw;
      throw InputError(path + ": " + error.what());
    }
  }
  run.watcher.update("writing");
  if (options.per_node) write_node_results(all, files.per_node);
  record.total_seconds = run.total.seconds();
  return test_report(all, record);
}

void add_test(Command& program) {
  Command command = program.subcommand("test", "Compare a network with a null ensemble", R"(
  fermigraph test friends.txt
  fermigraph test flights.csv --directed --samples 1e4 --per-node nodes.csv
  fermigraph test flights.csv --undirected --null degrees,distance --positions airports.csv
  fermigraph test year*.csv --null degrees,uniform --json)");
  const auto a = std::make_shared<Arguments>();
  command.positional("NETWORK", "One or more files, as for stats", a->networks);
  declare_read_options(command, a->read);
  command.heading("Null");
  command.list("--null", "LIST",
               "degrees (the default), uniform, fitness, distance,\nfitness+distance or a saved "
               "model; several with commas",
               a->nulls);
  command.count("--rounds", "N", "The length of the chains of degrees; the default suffices",
                a->test.rounds);
  declare_space_options(command, a->test.fit);
  a->samples.declare(command, "graphs");
  declare_statistics(command, a->test.statistics, "Write each node's z, p-values and q-value");
  command.real("--false-discovery-rate", "Q", "Count the nodes with q at most this (default 0.05)",
               a->false_discovery_rate);
  command.path("--per-sample", "Write each sample's statistics", a->test.statistics.per_sample);
  command.hardware_options();
  command.action([a](Run& run) { return run_test(*a, run); });
}

void add_merge(Command& program) {
  Command command =
      program.subcommand("merge", "Join results drawn over different sample ranges", R"(
  fermigraph test friends.txt --seed 7 --samples 5000 --json > a.json
  fermigraph test friends.txt --seed 7 --samples 5000 --first-sample 5000 --json > b.json
  fermigraph merge a.json b.json)");
  const auto paths = std::make_shared<std::vector<std::string>>();
  command.positional("RESULT", "What sample, test or urn simulate printed with --json", *paths);
  command.action([paths](Run& /*run*/) {
    std::vector<SavedResult> results;
    std::ranges::transform(*paths, std::back_inserter(results), read_result);
    return merge_reports(results);
  });
}

}  // namespace

void add_test_commands(Command& program) {
  add_test(program);
  add_merge(program);
}

}  // namespace fermigraph::cli
