// devices, bench and plot.
#include <algorithm>

#include "fermigraph/errors.hpp"
#include "host/cli/commands.hpp"

namespace fermigraph::cli {
namespace {

Report run_bench(Run& run) {
  run.watcher.update("timing");
  const std::vector<BenchmarkRow> rows = run_benchmark(run.execution);
  if (!std::ranges::all_of(rows, &BenchmarkRow::correct)) {
    run.failure = "a workload gave a wrong answer; do not trust this build on that device";
  }
  RunRecord record;
  record.total_seconds = run.total.seconds();
  return benchmark_report(find_devices(), rows, record);
}

}  // namespace

void add_machine_commands(Command& program) {
  program.subcommand("devices", "List the CPU and the GPUs").action([](Run& /*run*/) {
    return devices_report(find_devices());
  });
  Command bench = program.subcommand("bench", "Time this machine on fixed workloads", R"(
  fermigraph bench
  fermigraph bench --device cpu --threads 1 --json)");
  bench.hardware_options();
  bench.action(run_bench);
  // The Python package's `fermigraph` takes this command before it gets here.
  Command plot = program.subcommand("plot", "Draw a result that --json printed");
  plot.take_any_arguments();
  plot.action([](Run& /*run*/) -> Report {
    throw InputError(
        "plot comes with the Python package; run `pip install '.[plot]'` in the source folder, and "
        "use the fermigraph command that it installs");
  });
}

}  // namespace fermigraph::cli
