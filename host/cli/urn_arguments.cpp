#include "host/cli/urn_arguments.hpp"

#include "fermigraph/errors.hpp"
#include "fermigraph/files.hpp"

namespace fermigraph::cli {

void UrnArguments::declare(Command& command) {
  command.heading("Urn");
  command.count("--edges", "L", "The number of edges", parameters.edges);
  command.count("--nodes", "N", "Instead, an edge for each pair of N nodes", parameters.nodes);
  command.flag("--directed", "Pairs of nodes are ordered", parameters.directed);
  command.count("--steps", "T", "Draws in each urn", steps);
  command.real("--initial", "A", "Each edge's initial weight (default 1)", parameters.initial);
  command.text("--weights", "LAW",
               "constant:W (the default is constant:1), uniform:LOW,HIGH,\n"
               "gaussian:MEAN,SD,LOW,HIGH, lognormal:MU,SIGMA or empirical:FILE",
               [this](const std::string& text) { parameters.weights.emplace(text); });
  command.count("--dominant", "K", "The first K edges have another law", parameters.dominant);
  command.text("--dominant-weights", "LAW", "That law",
               [this](const std::string& text) { parameters.dominant_weights.emplace(text); });
  command.path("--urn", "Instead, any classes of edges, as JSON", parameters.file);
}

Urn UrnArguments::build(std::span<const std::filesystem::path> outputs) const {
  Urn urn = make_urn(parameters);
  check_outputs(outputs, files_of(parameters, urn));
  return urn;
}

std::uint64_t UrnArguments::step_count() const {
  if (!steps) throw InputError("give --steps, the number of draws in each urn");
  return *steps;
}

void AnalysisArguments::declare(Command& command, const std::string& top_help) {
  command.heading("Analysis");
  command.count("--top", "M", top_help, top);
  command.real("--alpha", "LEVEL", "Default 0.05", alpha);
  command.count("--resamples", "B", "Shuffles in the permutation test (default 999)", resamples);
  command.real("--gap", "SHARE", "Dominated means are smaller by this at least (default 0.25)",
               gap);
  command.count("--step", "N", "Between the sizes of Delta_f (by default, usually 50)", step);
}

DominanceOptions AnalysisArguments::resolve() const {
  DominanceOptions options;
  options.top = top.value_or(options.top);
  options.alpha = alpha.value_or(options.alpha);
  options.gap = gap.value_or(options.gap);
  options.resamples = resamples.value_or(options.resamples);
  options.step = step.value_or(options.step);
  return options;
}

}  // namespace fermigraph::cli
