// Does one job of survey.py through the public C++ interface, and prints its times and its report.
#include <fmt/core.h>

#include <functional>
#include <sstream>

#include "fermigraph/fermigraph.hpp"
#include "host/support/json.hpp"
#include "host/support/stopwatch.hpp"

namespace fermigraph::bench {
namespace {

class Job {
 public:
  explicit Job(const Json& job)
      : command(job.at("command")), subject(job.at("subject")), keywords_(job.at("keywords")) {
    read("samples", samples.count);
    read("seed", samples.seed);
    read("device", execution.device);
    read("output", output);
  }

  /// Leaves `value` as it is if the job has no such keyword.
  template <class T>
  void read(const char* name, T& value) const {
    if (has(name)) value = keywords_[name].get<T>();
  }
  template <class T>
  void read(const char* name, std::optional<T>& value) const {
    if (has(name)) read(name, value.emplace());
  }

  [[nodiscard]] bool has(const char* name) const { return keywords_.contains(name); }

  /// Those between the commas of a keyword's text.
  [[nodiscard]] std::vector<std::string> words(const char* name) const {
    std::vector<std::string> words;
    std::istringstream text(keywords_.value(name, ""));
    for (std::string word; std::getline(text, word, ',');) words.push_back(word);
    return words;
  }

  /// None, one or several.
  [[nodiscard]] std::vector<double> temperatures() const {
    std::vector<double> values;
    for (const Json& value : keywords_.value("temperature", Json())) {
      values.push_back(real_of(value));
    }
    return values;
  }

  std::string command;
  std::string subject;  ///< A model or a file.
  Samples samples;
  Execution execution;
  std::filesystem::path output;

 private:
  Json keywords_;
};

ModelOptions space_of(const Job& job) {
  ModelOptions options;
  job.read("positions", options.positions_file);
  job.read("metric", options.metric);
  job.read("cost", options.cost);
  job.read("tree", options.tree_file);
  return options;
}

Model model_of(const Job& job) {
  if (job.subject.ends_with(".json")) return load_model(job.subject);
  ModelOptions options = space_of(job);
  options.seed = job.samples.seed;
  options.exponential_fitness = job.has("fitness");
  if (job.has("temperature")) options.temperature = job.temperatures().front();
  job.read("nodes", options.nodes);
  job.read("layers", options.layers);
  job.read("mean_degree", options.mean_degree);
  job.read("probability", options.probability);
  job.read("directed", options.directed);
  job.read("shape", options.shape);
  job.read("open", options.open);
  job.read("dimensions", options.dimensions);
  job.read("network", options.network_file);
  return make_model(job.subject, options);
}

StatisticsOptions statistics_of(const Job& job) {
  StatisticsOptions options{.names = job.words("statistics")};
  job.read("per_node", options.per_node);
  return options;
}

Report run_on_model(const Job& job) {
  const Model model = model_of(job);
  if (job.command == "expect") return expect_report(model, expect(model));
  if (job.command == "sweep") {
    const std::vector<LawOptions> laws = sweep_laws(model, job.temperatures(), {}, {});
    return sweep_report(model, sweep(model, laws, {job.samples}, job.execution));
  }
  const Summary summary = statistics(model, job.samples, statistics_of(job), job.execution);
  if (!job.output.empty()) write_samples(model, job.samples, job.output, job.execution);
  return sample_report(model, job.samples, summary);
}

Report run_test(const Job& job, Network network) {
  TestOptions options{.statistics = statistics_of(job)};
  if (job.has("null")) options.nulls.clear();
  for (const std::string& name : job.words("null")) options.nulls.push_back({name});
  Samples samples = job.samples;
  if (!job.has("samples")) samples.count = default_test_samples;
  return test_report(test_network(std::move(network), samples, options, job.execution));
}

Report run_on_network(const Job& job) {
  ReadOptions reading;
  job.read("directed", reading.directed);
  Network network = read_network(job.subject, reading);
  if (job.command == "test") return run_test(job, std::move(network));
  if (job.command == "stats") {
    return stats_report(network, statistics(network, statistics_of(job), job.execution));
  }
  if (job.command == "temperature") {
    return temperature_report(measure_temperature(network, Quantity::degrees));
  }
  FitOptions options{.space = space_of(job)};
  job.read("null", options.null);
  const Fit fitted = fit(network, options);
  if (!job.output.empty()) save_model(fitted.model, job.output);
  return fit_report(network, fitted);
}

Report run_on_urn(const Job& job) {
  if (job.command == "urn_detect") {
    DominanceOptions options;
    job.read("top", options.top);
    const EventLog log = read_event_log(job.subject);
    const Dominance result = analyze(log, options, job.samples.seed, job.execution);
    return dominance_report(log, result, {.detect = true});
  }
  std::string law;
  job.read("weights", law);
  UrnParameters parameters{.weights = WeightLaw(law)};
  job.read("edges", parameters.edges);
  job.read("nodes", parameters.nodes);
  UrnOptions options;
  job.read("steps", options.steps);
  job.read("events", options.events);
  const Urn urn = make_urn(parameters);
  return urn_simulate_report(urn, job.samples, simulate(urn, job.samples, options, job.execution));
}

std::size_t count_edges(const Job& job, const Model& model) {
  if (job.command == "hold") return sample(model, job.samples, job.execution).edges().size();
  std::size_t edges = 0;
  const auto count = [&](std::span<const GraphPiece> pieces) {
    for (const GraphPiece& piece : pieces) edges += piece.edges.size();
  };
  stream(model, job.samples, count, job.execution);
  return edges;
}

/// What to time. It returns the JSON of its report.
std::function<std::string()> prepare(const Job& job) {
  const std::string& command = job.command;
  if (command == "hold" || command == "stream") {
    return [&job, model = model_of(job)] {
      return fmt::format(R"({{"edges": {}}})", count_edges(job, model));
    };
  }
  if (command.starts_with("urn")) return [&job] { return run_on_urn(job).json; };
  if (command == "sample" || command == "expect" || command == "sweep") {
    return [&job] { return run_on_model(job).json; };
  }
  return [&job] { return run_on_network(job).json; };
}

Json time_job(const Json& given) {
  const Job job(given);
  const auto work = prepare(job);
  const double least_seconds = given.at("least_seconds");
  std::vector<double> times;
  std::string report;
  for (const Stopwatch total; total.seconds() < least_seconds;) {
    const Stopwatch watch;
    report = work();
    times.push_back(watch.seconds());
  }
  return {{"times", times}, {"report", Json::parse(report)}};
}

}  // namespace
}  // namespace fermigraph::bench

int main(int argc, char** argv) try {
  if (argc != 2) throw std::invalid_argument("bench/survey.py runs this program");
  fmt::print("{}\n", fermigraph::bench::time_job(fermigraph::Json::parse(argv[1])).dump());
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
