// urn simulate, test, detect and power.
#include <array>
#include <memory>

#include "fermigraph/errors.hpp"
#include "fermigraph/files.hpp"
#include "host/cli/commands.hpp"
#include "host/cli/shared_options.hpp"
#include "host/cli/urn_arguments.hpp"
#include "host/files/text.hpp"

namespace fermigraph::cli {
namespace {

struct SimulateArguments {
  UrnArguments urn;
  SampleOptions samples;
  std::vector<std::string> checkpoints;
  UrnOptions options;
};

Report run_simulate(const SimulateArguments& a, Run& run) {
  UrnOptions options = a.options;
  const Urn urn =
      a.urn.build(std::array{options.output, options.events, options.per_sample, options.per_edge});
  options.steps = a.urn.step_count();
  for (const std::string& text : a.checkpoints) {
    const std::optional<std::uint64_t> step = parse_count(text);
    if (!step) {
      throw InputError("--checkpoints has " + excerpt(text) +
                       "; use whole numbers, such as 1000,1e4");
    }
    options.checkpoints.push_back(*step);
  }
  const Samples samples = a.samples.resolve();
  run.watcher.update("sampling");
  const UrnSummary summary = simulate(urn, samples, options, run.execution);
  return urn_simulate_report(urn, samples, summary,
                             {.input = a.urn.parameters.file,
                              .output = options.output,
                              .total_seconds = run.total.seconds()});
}

void add_simulate(Command& parent) {
  Command command = parent.subcommand("simulate", "Run an ensemble of urns", R"(
  fermigraph urn simulate --edges 2500 --steps 1e6 --initial 12 --weights uniform:0,1.3 \
      --dominant 1250 --dominant-weights uniform:0,2 --samples 1000
  fermigraph urn simulate --nodes 50 --steps 1e5 --weights lognormal:0,1 --output network.csv)");
  const auto a = std::make_shared<SimulateArguments>();
  a->urn.declare(command);
  command.list("--checkpoints", "LIST", "Earlier steps at which to report too", a->checkpoints);
  a->samples.declare(command, "urns");
  command.heading("Files");
  command.path("--output", "Write each edge's draws and weight", a->options.output);
  command.path("--events", "Write every draw", a->options.events);
  command.path("--per-sample", "Write each sample's statistics", a->options.per_sample);
  command.path("--per-edge", "Write each edge's mean draws, weight and Z", a->options.per_edge);
  command.hardware_options();
  command.action([a](Run& run) { return run_simulate(*a, run); });
}

struct LogArguments {
  std::string log;
  EventLogOptions read;
  std::optional<bool> directed;
  AnalysisArguments analysis;
  std::filesystem::path set, per_edge;
  std::optional<std::uint64_t> seed, edges;
  std::optional<double> initial;
  bool resimulate = false;
  DominanceView view;
};

Report run_analysis(const LogArguments& a, Run& run) {
  if (a.resimulate != a.initial.has_value() || (a.edges && !a.resimulate)) {
    throw InputError("--resimulate and --initial go together, and --edges needs both");
  }
  check_outputs(std::array{a.per_edge}, std::array{std::filesystem::path(a.log), a.set});
  run.watcher.update("reading");
  EventLogOptions read = a.read;
  read.directed = a.directed.value_or(true);
  EventLog log = read_event_log(a.log, read);
  DominanceOptions options = a.analysis.resolve();
  if (!a.set.empty()) options.set = read_edge_set(a.set, log);
  options.initial = a.initial;
  options.urn_edges = a.edges.value_or(0);
  RunRecord record{.input = a.log, .read_seconds = run.total.seconds()};
  run.watcher.update("testing");
  const Dominance result = analyze(log, options, a.seed ? *a.seed : random_seed(), run.execution);
  if (!a.per_edge.empty()) write_edge_table(log, result, a.per_edge);
  record.total_seconds = run.total.seconds();
  return dominance_report(log, result, a.view, record);
}

void add_analysis(Command command, bool detect) {
  const auto a = std::make_shared<LogArguments>();
  a->view.detect = detect;
  command.positional("LOG", "Rows of time, source, target and weight; - is standard input", a->log);
  command.heading("Reading");
  command.either("--directed", "The default", "--undirected", "A pair is one edge either way round",
                 a->directed);
  command.list("--columns", "LIST", "TIME,SOURCE,TARGET,WEIGHT by name, or by position from 1",
               a->read.columns);
  command.either("--header", "The first row names the columns", "--no-header",
                 "The first row is an event", a->read.header);
  command.either("--comments", "Rows that start with # or % are comments", "--no-comments",
                 "Labels may start with # or %", a->read.comments);
  command.count("--pick", "K", "Read sample K of a history of several", a->read.pick);
  a->analysis.declare(command, "Test the M heaviest edges (default 2000)");
  command.path("--set", "Instead, test these edges, chosen before seeing the data", a->set);
  command.flag("--paper", "Lead with the published statistic", a->view.paper);
  command.count("--seed", "SEED", "Default: random, and reported", a->seed);
  command.path("--per-edge", "Write each edge's statistics", a->per_edge);
  command.heading("Replaying the urn");
  command.flag("--resimulate", "Also test that all edges share one law", a->resimulate);
  command.real("--initial", "A", "The true initial weight; never guess it", a->initial);
  command.count("--edges", "L", "The urn's edges, if some were never drawn", a->edges);
  command.hardware_options();
  command.action([a](Run& run) { return run_analysis(*a, run); });
}

struct PowerArguments {
  UrnArguments urn;
  SampleOptions samples;
  AnalysisArguments analysis;
  std::optional<std::uint64_t> swap;
  PowerOptions options;
};

Report run_power(const PowerArguments& a, Run& run) {
  PowerOptions options = a.options;
  const Urn urn = a.urn.build(std::array{options.per_sample});
  options.steps = a.urn.step_count();
  options.analysis = a.analysis.resolve();
  options.use_top = a.analysis.top.has_value();
  options.swap = a.swap.value_or(0);
  const Samples samples = a.samples.resolve();
  run.watcher.update("sampling");
  const PowerSummary summary = measure_power(urn, samples, options, run.execution);
  return urn_power_report(urn, samples, summary,
                          {.input = a.urn.parameters.file, .total_seconds = run.total.seconds()});
}

void add_power(Command& parent) {
  Command command =
      parent.subcommand("power", "Measure the tests' size and power on simulated urns", R"(
  fermigraph urn power --edges 100 --steps 1e4 --weights lognormal:0,1 --samples 1000
  fermigraph urn power --urn urn.json --steps 1e5 --swap 1 --samples 200)");
  const auto a = std::make_shared<PowerArguments>();
  a->urn.declare(command);
  a->samples.declare(command, "urns");
  a->analysis.declare(command, "Test each history's M heaviest edges, not the dominant ones");
  command.count("--subset", "K", "Test only K of the dominant edges", a->options.subset);
  command.count("--swap", "K", "Exchange K of them for dominated edges", a->swap);
  command.flag("--paper", "Only the published statistic, which is faster", a->options.paper_only);
  command.flag("--resimulate", "Also the test by replayed urns", a->options.resimulate);
  command.path("--per-sample", "Write each sample's results", a->options.per_sample);
  command.hardware_options();
  command.action([a](Run& run) { return run_power(*a, run); });
}

}  // namespace

void add_urn_commands(Command& program) {
  Command urn = program.subcommand("urn", "Reinforced urns: simulate, test, detect and power");
  add_simulate(urn);
  add_analysis(
      urn.subcommand("test", "Test whether some edges of an event log are the dominant ones", R"(
  fermigraph urn test trade.csv --top 500
  fermigraph urn test history.csv --set core.csv --paper)"),
      false);
  add_analysis(urn.subcommand("detect", "Find the dominant edges of an event log", R"(
  fermigraph urn detect trade.csv --top 2000 --per-edge edges.csv)"),
               true);
  add_power(urn);
}

}  // namespace fermigraph::cli
