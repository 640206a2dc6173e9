#include <array>
#include <memory>

#include "fermigraph/files.hpp"
#include "host/cli/commands.hpp"
#include "host/cli/model_arguments.hpp"
#include "host/cli/shared_options.hpp"

namespace fermigraph::cli {
namespace {

struct Arguments {
  ModelArguments model;
  SampleOptions samples;
  StatisticsOptions statistics;
  std::filesystem::path output;
  std::filesystem::path save_model;
};

Report run_sample(const Arguments& a, Run& run) {
  const Samples samples = a.samples.resolve();
  RunRecord record;
  record.output = a.output;
  record.show_curves = !a.statistics.names.empty();
  std::vector<std::filesystem::path> files = a.model.inputs();
  if (!files.empty()) record.input = files.front();
  files.push_back(a.statistics.groups_file);
  const std::array outputs{a.save_model, a.statistics.per_sample, a.statistics.per_node};
  check_outputs(outputs, files);
  files.insert(files.end(), outputs.begin(), outputs.end());

  const Model model = a.model.build(samples.seed, run);
  const SampleWriter write =
      a.output.empty() ? nullptr : check_sample_files(model, samples, a.output, files);
  run.watcher.update("sampling");
  const Summary summary = statistics(model, samples, a.statistics, run.execution);
  run.watcher.update("writing");
  if (!a.save_model.empty()) save_model(model, a.save_model);
  if (write) {
    // Drawing the same graphs again costs far less than holding them.
    const Stopwatch watch;
    write(run.execution);
    record.write_seconds = watch.seconds();
  }
  record.total_seconds = run.total.seconds();
  return sample_report(model, samples, summary, record);
}

}  // namespace

void add_sample_command(Command& program) {
  Command command =
      program.subcommand("sample", "Draw an ensemble, report its statistics, write its graphs", R"(
  fermigraph sample fitness --nodes 1e6 --temperature 1.5 --mean-degree 20 --samples 100
  fermigraph sample uniform --nodes 1000 --probability 0.01 --seed 7 --output edges.csv
  fermigraph sample fitness --layers 1000x500 --mean-degree 6 --output 'g{}.mtx'
  fermigraph sample points --nodes 1e6 --fitness exponential --cost log --temperature 0.5 --mean-degree 20
  fermigraph sample tree --tree birds.nwk --temperature 5 --mean-degree 10 --statistics all
  fermigraph sample null.json --samples 1000 --output 'out/g{}.tsv')");
  const auto a = std::make_shared<Arguments>();
  a->model.declare(command);
  a->samples.declare(command, "graphs");
  declare_statistics(command, a->statistics);
  command.heading("Files");
  command.path("--output",
               "Write the graphs as .csv, .tsv, .txt, .npz, .mtx or .graphml;\nwith {} in the "
               "name, a file for each",
               a->output);
  command.path("--per-sample", "Write each sample's statistics", a->statistics.per_sample);
  command.path("--save-model", "Save the model as JSON", a->save_model);
  command.hardware_options();
  command.action([a](Run& run) { return run_sample(*a, run); });
}

}  // namespace fermigraph::cli
