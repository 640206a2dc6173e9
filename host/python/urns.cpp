// The urn commands, and urns' draws as arrays.
#include <array>

#include "fermigraph/errors.hpp"
#include "fermigraph/files.hpp"
#include "fermigraph/urn_analysis.hpp"
#include "host/python/arrays.hpp"
#include "host/python/bindings.hpp"

namespace fermigraph::python {
namespace {

using Path = std::filesystem::path;

/// A law's text, or the values of an empirical one.
std::optional<WeightLaw> weight_law(const Keywords& k, const char* name) {
  if (k[name].is_none()) return std::nullopt;
  return nb::isinstance<nb::str>(k[name]) ? WeightLaw(k.get<std::string>(name))
                                          : WeightLaw(k.get<std::vector<double>>(name));
}

/// Also checks that no output is a file that the urn reads.
Urn urn_of(const Keywords& k, std::span<const Path> outputs = {}) {
  UrnParameters p{.weights = weight_law(k, "weights"),
                  .dominant_weights = weight_law(k, "dominant_weights")};
  k.read("edges", p.edges);
  k.read("nodes", p.nodes);
  k.read("directed", p.directed);
  k.read("initial", p.initial);
  k.read("dominant", p.dominant);
  k.read("urn", p.file);
  Urn urn = make_urn(p);
  check_outputs(outputs, files_of(p, urn));
  return urn;
}

DominanceOptions analysis_of(const Keywords& k) {
  DominanceOptions options;
  k.read("top", options.top);
  k.read("alpha", options.alpha);
  k.read("gap", options.gap);
  k.read("resamples", options.resamples);
  k.read("step", options.step);
  return options;
}

nb::tuple simulate_urns(Job& job, const nb::dict& given) {
  const Keywords k(given);
  UrnOptions o;
  k.read("steps", o.steps);
  k.read("checkpoints", o.checkpoints);
  k.read("output", o.output);
  k.read("events", o.events);
  k.read("per_sample", o.per_sample);
  k.read("per_edge", o.per_edge);
  const Urn urn = urn_of(k, std::array{o.output, o.events, o.per_sample, o.per_edge});
  return tuple_of(job.run("sampling", k, [urn, o, samples = k.samples()](Run& run) {
    const UrnSummary summary = simulate(urn, samples, o, run.execution);
    return urn_simulate_report(urn, samples, summary, run.record());
  }));
}

/// The draws and the weights of every edge, sample after sample.
nb::tuple sample_urns(Job& job, const nb::dict& given) {
  const Keywords k(given);
  UrnEnsemble ensemble =
      job.run("sampling", k,
              [urn = urn_of(k), steps = k.get<std::uint64_t>("steps"), samples = k.samples()](
                  Run& run) { return sample(urn, steps, samples, run.execution); });
  return nb::make_tuple(array_of<std::int64_t>(std::move(ensemble.draws)),
                        array_of<double>(std::move(ensemble.weights)));
}

nb::tuple analyze_log(Job& job, const nb::dict& given) {
  const Keywords k(given);
  const ReadOptions read = k.reading();
  const EventLogOptions reading{read.directed.value_or(true), read.columns, read.header,
                                read.comments, read.pick};
  DominanceOptions options = analysis_of(k);
  k.read("initial", options.initial);
  k.read("edges", options.urn_edges);
  const bool resimulate = k.get<bool>("resimulate");
  if (resimulate != options.initial.has_value() || (options.urn_edges != 0 && !resimulate)) {
    throw InputError("resimulate and initial go together, and edges needs both");
  }
  const auto path = k.get<Path>("events");
  const auto set = k.get<Path>("set");
  const auto per_edge = k.get<Path>("per_edge");
  const auto seed = k.get<std::uint64_t>("seed");
  const DominanceView view{k.get<bool>("detect"), k.get<bool>("paper")};
  return tuple_of(job.run("reading", k, [=](Run& run) {
    EventLog log = read_event_log(path, reading);
    DominanceOptions chosen = options;
    if (!set.empty()) chosen.set = read_edge_set(set, log);
    run.known.read_seconds = run.total.seconds();
    run.begin("testing");
    const Dominance result = analyze(log, chosen, seed, run.execution);
    if (!per_edge.empty()) write_edge_table(log, result, per_edge);
    return dominance_report(log, result, view, run.record());
  }));
}

nb::tuple measure_urn_power(Job& job, const nb::dict& given) {
  const Keywords k(given);
  PowerOptions o{.analysis = analysis_of(k), .use_top = !k["top"].is_none()};
  k.read("steps", o.steps);
  k.read("subset", o.subset);
  k.read("swap", o.swap);
  k.read("paper", o.paper_only);
  k.read("resimulate", o.resimulate);
  k.read("per_sample", o.per_sample);
  const Urn urn = urn_of(k, std::array{o.per_sample});
  return tuple_of(job.run("sampling", k, [urn, o, samples = k.samples()](Run& run) {
    const PowerSummary summary = measure_power(urn, samples, o, run.execution);
    return urn_power_report(urn, samples, summary, run.record());
  }));
}

}  // namespace

void bind_urns(nb::module_& module) {
  module.def("urn_simulate", simulate_urns);
  module.def("urn_sample", sample_urns);
  module.def("urn_analyze", analyze_log);
  module.def("urn_power", measure_urn_power);
}

}  // namespace fermigraph::python
