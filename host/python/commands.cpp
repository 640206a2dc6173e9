// The commands on graphs, each of which returns the command line's report.
#include "fermigraph/files.hpp"
#include "fermigraph/sweep.hpp"
#include "fermigraph/temperature.hpp"
#include "host/python/bindings.hpp"

namespace fermigraph::python {
namespace {

nb::tuple run_statistics(Job& job, const Model& model, const nb::dict& given) {
  const Keywords k(given);
  const Samples samples = k.samples();
  const StatisticsOptions options = job.statistics(k);
  const auto output = k.get<std::filesystem::path>("output");
  auto files = k.get<std::vector<std::filesystem::path>>("inputs");
  files.insert(files.end(), {options.per_sample, options.per_node});
  return tuple_of(job.run("sampling", k, [=](Run& run) {
    const SampleWriter write =
        output.empty() ? nullptr : check_sample_files(model, samples, output, files);
    const Summary summary = statistics(model, samples, options, run.execution);
    if (write) {
      const Stopwatch watch;
      write(run.execution);
      run.known.write_seconds = watch.seconds();
    }
    return sample_report(model, samples, summary, run.record());
  }));
}

nb::tuple run_expect(Job& job, const Model& model, const nb::dict& given) {
  const Keywords k(given);
  ExpectOptions options;
  k.read("statistics", options.names);
  k.read("per_node", options.per_node);
  return tuple_of(job.run("summing", k, [model, options](Run& run) {
    const Expectation expectation = expect(model, options, run.execution);
    return expect_report(model, expectation, run.record());
  }));
}

nb::tuple run_sweep(Job& job, const Model& model, const nb::dict& given) {
  const Keywords k(given);
  using Reals = std::vector<double>;
  const std::vector<LawOptions> laws = sweep_laws(model, k.get<Reals>("temperature"),
                                                  k.get<Reals>("mu"), k.get<Reals>("mean_degree"));
  SweepOptions options{{}, job.statistics(k), k.get<std::filesystem::path>("output")};
  if (!k["samples"].is_none()) options.samples = k.samples();
  return tuple_of(job.run("sweeping", k, [model, laws, options](Run& run) {
    const Sweep result = sweep(model, laws, options, run.execution);
    return sweep_report(model, result, run.record());
  }));
}

nb::tuple run_stats(Job& job, const SharedNetwork& shared, const nb::dict& given) {
  const Keywords k(given);
  return tuple_of(job.run("counting", k, [shared, options = job.statistics(k)](Run& run) {
    const Summary summary = statistics(*shared.network, options, run.execution);
    return stats_report(*shared.network, summary, run.record());
  }));
}

/// The model, and the report.
nb::tuple run_fit(Job& job, const SharedNetwork& shared, const nb::dict& given) {
  const Keywords k(given);
  FitOptions options = k.fit();
  k.read("null", options.null);
  const auto [model, report] = job.run("fitting", k, [shared, options](Run& run) {
    const Network& network = *shared.network;
    const Stopwatch watch;
    const Fit fitted = fit(network, options, run.execution);
    run.known.fit_seconds = watch.seconds();
    if (!run.known.output.empty()) save_model(fitted.model, run.known.output);
    return std::pair(fitted.model, fit_report(network, fitted, run.record()));
  });
  return nb::make_tuple(model, tuple_of(report));
}

/// From a network, else from a table, else from numbers.
nb::tuple run_temperature(Job& job, const nb::dict& given) {
  const Keywords k(given);
  const auto from = static_cast<Quantity>(k.choice("from_", {"degrees", "weights", "fitness"}));
  const auto network = network_in(k);
  const auto table = k.get<std::filesystem::path>("table");
  const auto column = k.get<std::string>("column");
  const auto numbers = k.get<std::vector<double>>("numbers");
  const auto xmin = k.get<std::optional<double>>("xmin");
  return tuple_of(job.run("fitting", k, [=](Run& run) {
    const Thermometer reading =
        network
            ? measure_temperature(*network, from, xmin)
            : measure_temperature(table.empty() ? numbers : read_values(table, column), from, xmin);
    return temperature_report(reading, run.record());
  }));
}

nb::tuple run_devices(Job& job, const nb::dict& given) {
  return tuple_of(job.run("looking", Keywords(given),
                          [](Run& /*run*/) { return devices_report(find_devices()); }));
}

nb::tuple run_bench(Job& job, const nb::dict& given) {
  return tuple_of(job.run("timing", Keywords(given), [](Run& run) {
    const std::vector<BenchmarkRow> rows = run_benchmark(run.execution);
    return benchmark_report(find_devices(), rows, run.record());
  }));
}

}  // namespace

void bind_commands(nb::module_& module) {
  module.def("statistics", run_statistics);
  module.def("expect", run_expect);
  module.def("sweep", run_sweep);
  module.def("stats", run_stats);
  module.def("fit", run_fit);
  module.def("temperature", run_temperature);
  module.def("devices", run_devices);
  module.def("bench", run_bench);
}

}  // namespace fermigraph::python
