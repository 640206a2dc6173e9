// stats and fit.
#include <array>
#include <memory>

#include "fermigraph/errors.hpp"
#include "fermigraph/files.hpp"
#include "host/cli/commands.hpp"
#include "host/cli/fit_arguments.hpp"
#include "host/cli/read_arguments.hpp"
#include "host/cli/shared_options.hpp"
#include "host/support/parallel.hpp"

namespace fermigraph::cli {
namespace {

struct Arguments {
  std::string network;
  ReadOptions read;
  StatisticsOptions statistics;
  FitOptions fit;
  std::filesystem::path output;
};

void declare_reading(Command& command, Arguments& a) {
  command.positional("NETWORK",
                     "An edge list, matrix, Matrix Market, GraphML, GML, Pajek or METIS\nfile, "
                     "perhaps gzipped; - is standard input",
                     a.network);
  declare_read_options(command, a.read);
}

Network read(const Arguments& a, Run& run, RunRecord& record) {
  std::vector<std::filesystem::path> inputs = space_inputs(a.fit);
  inputs.emplace_back(a.network);
  check_outputs(std::array{a.output, a.statistics.per_node}, inputs);
  run.watcher.update("reading");
  const Stopwatch watch;
  Network network;
  with_threads(run.execution.threads, [&] { network = read_network(a.network, a.read); });
  record.input = a.network;
  record.output = a.output;
  record.read_seconds = watch.seconds();
  return network;
}

Report run_stats(const Arguments& a, Run& run) {
  RunRecord record;
  const Network network = read(a, run, record);
  run.watcher.update("counting");
  const Summary summary = statistics(network, a.statistics, run.execution);
  record.show_curves = !a.statistics.names.empty();
  record.total_seconds = run.total.seconds();
  return stats_report(network, summary, record);
}

Report run_fit(const Arguments& a, Run& run) {
  if (run.execution.device != "auto" && run.execution.device != "cpu") {
    throw InputError("--device is '" + run.execution.device +
                     "', but fit runs on the CPU; leave it out");
  }
  RunRecord record;
  const Network network = read(a, run, record);
  run.watcher.update("fitting");
  const Stopwatch watch;
  const Fit fitted = fit(network, a.fit, run.execution);
  record.fit_seconds = watch.seconds();
  run.watcher.update("writing");
  if (!a.output.empty()) save_model(fitted.model, a.output);
  record.total_seconds = run.total.seconds();
  return fit_report(network, fitted, record);
}

void add_stats(Command& program) {
  Command command = program.subcommand("stats", "Statistics of one network", R"(
  fermigraph stats friends.txt
  fermigraph stats flights.csv --directed --columns origin,dest --per-node airports.csv
  fermigraph stats edges.csv --pick 3 --statistics triangles,clustering_by_degree)");
  const auto a = std::make_shared<Arguments>();
  declare_reading(command, *a);
  declare_statistics(command, a->statistics);
  command.hardware_options();
  command.action([a](Run& run) { return run_stats(*a, run); });
}

void add_fit(Command& program) {
  Command command = program.subcommand("fit", "Fit a model to a network", R"(
  fermigraph fit votes.txt --undirected --output null.json
  fermigraph fit flights.csv --directed --null fitness+distance --positions airports.csv
  fermigraph sample null.json --samples 1000)");
  const auto a = std::make_shared<Arguments>();
  declare_reading(command, *a);
  command.heading("Fit");
  command.choice("--null",
                 "What the model expects as observed:\nuniform: the number of edges\nfitness (the "
                 "default): every degree\ndistance: the edges and their total length\n"
                 "fitness+distance: every degree and the total length",
                 fit_names(), [a](const std::string& name) { a->fit.null = name; });
  command.path("--output", "Save the model as JSON, for `fermigraph sample`", a->output);
  declare_space_options(command, a->fit);
  command.hardware_options();
  command.action([a](Run& run) { return run_fit(*a, run); });
}

}  // namespace

void add_network_commands(Command& program) {
  add_stats(program);
  add_fit(program);
}

}  // namespace fermigraph::cli
