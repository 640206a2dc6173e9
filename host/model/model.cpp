#include "fermigraph/model.hpp"

#include <fmt/core.h>

#include <array>
#include <cmath>
#include <numeric>

#include "fermigraph/errors.hpp"
#include "host/model/calibrate.hpp"
#include "host/model/given_options.hpp"
#include "host/model/model_data.hpp"
#include "host/plan/pair_survey.hpp"
#include "host/support/stopwatch.hpp"

namespace fermigraph {
namespace {

void check_law_options(std::string_view name, const ModelOptions& options) {
  const int given = static_cast<int>(options.mu.has_value()) +
                    static_cast<int>(options.mean_degree.has_value()) +
                    static_cast<int>(options.probability.has_value());
  if (given != 1) {
    throw InputError(name == uniform_model.name
                         ? "give exactly one of --mean-degree, --mu and --probability"
                         : "give exactly one of --mean-degree and --mu");
  }
  if (options.probability && options.temperature) {
    throw InputError("--probability takes the place of mu and T; leave out --temperature");
  }
  const auto check = [](const char* option, std::optional<double> value, Interval allowed) {
    if (value && (std::isnan(*value) || *value < allowed.low || *value > allowed.high)) {
      throw InputError(fmt::format("{} is {}; use a number from {} to {}", option, *value,
                                   allowed.low, allowed.high));
    }
  };
  check("--probability", options.probability, {0, 1});
  check("--temperature", options.temperature, {0, INFINITY});
  check("--mu", options.mu, {-INFINITY, INFINITY});
  check("--mean-degree", options.mean_degree, {0, INFINITY});
}

void set_law(ModelData& model, const ModelOptions& options) {
  check_law_options(model.name, options);
  model.temperature.reset();
  model.mean_degree = options.mean_degree;
  model.mean_degree_error = 0;
  if (options.probability) {
    model.law = law_of_probability(*options.probability);
    return;
  }
  const double temperature = std::abs(options.temperature.value_or(1));
  model.temperature = temperature;
  model.law = law_of_mu(options.mu.value_or(0), temperature);
  if (!options.mean_degree) return;
  const Energies& energies = *model.energies;
  const SolvedLaw solved = law_of_mean_degree(energies, *options.mean_degree, temperature);
  model.law = solved.law;
  model.mean_degree_error = solved.error * (energies.directed() ? 1 : 2) / energies.nodes();
}

/// Tiles in space have wide bounds, so a quick survey finds how many of their candidates link.
void estimate_edges(Plan& plan) {
  constexpr double visits = 1 << 16;
  if (plan.candidates < 1e6 || plan.candidates < 1.5 * plan.least_edges) return;
  const Survey survey{&plan, visits / plan.candidates};
  std::array<double, Survey::parts> sums{};
  parallel_for(sums.size(), [&](std::size_t part) {
    survey.run(part, [&](const SurveyedPair& pair) {
      sums.at(part) += pair.weight * (pair.certain ? 1 : plan.law.probability(pair.energy));
    });
  });
  // No term is above 1/boost, which bounds the variance.
  const double edges = std::accumulate(sums.begin(), sums.end(), 0.0);
  const double margin = 6 * std::sqrt(edges / survey.boost) + 36 / survey.boost;
  plan.least_edges = std::max(plan.least_edges, edges - margin);
  plan.most_edges = std::min(plan.candidates, edges + margin);
}

}  // namespace

void check_applicable(const ModelKind& kind, const ModelOptions& o) {
  const std::string taken = fmt::format("{} ", kind.options);
  for (const std::string_view option : given_options(o)) {
    if (!taken.contains(fmt::format("{} ", option))) {
      throw InputError(fmt::format("the {} model takes no {}; its own options are {}", kind.name,
                                   option, kind.options));
    }
  }
}

double Energies::probability(const FermiLaw& law, Node source, Node target) const {
  const double value = energy(source, target);
  return value == INFINITY ? 0 : law.probability(value);
}

Plan plan_of(const Energies& energies, const FermiLaw& law, const PlanOptions& options) {
  Plan plan;
  plan.nodes = energies.nodes();
  plan.directed = energies.directed();
  plan.law = law;
  plan.options = options;
  energies.cover(plan);
  plan.most_edges = plan.candidates;
  return plan;
}

Node checked_nodes(const std::optional<std::uint64_t>& nodes) {
  if (!nodes) throw InputError("give the number of nodes with --nodes");
  if (*nodes < 1 || *nodes > max_nodes) {
    throw InputError(fmt::format("--nodes is {}; use 1 to {}", *nodes, max_nodes));
  }
  return static_cast<Node>(*nodes);
}

Model plan_model(ModelData model, const PlanOptions& options) {
  const Stopwatch watch;
  model.plan = plan_of(*model.energies, model.law, options);
  estimate_edges(model.plan);
  model.plan_seconds += watch.seconds();
  return Model(std::make_shared<const ModelData>(std::move(model)));
}

Model make_model(std::string_view name, const ModelOptions& options) {
  const Stopwatch watch;
  const ModelKind& kind = model_kind(name);
  check_applicable(kind, options);
  ModelData model;
  model.name = kind.name;
  ModelOptions resolved = options;
  kind.make(resolved, model);
  if (!model.fixed_law) set_law(model, resolved);
  model.plan_seconds = watch.seconds();
  return plan_model(std::move(model));
}

Model with_law(const Model& model, const LawOptions& law) {
  const Stopwatch watch;
  if (model.data().fit && model.temperature()) {
    throw InputError(
        "a fitted model keeps its temperature and mu; to vary them, name points or tree as the "
        "model");
  }
  if (model.data().fixed_law || model.data().fit) {
    throw InputError("this model has probabilities alone, and no temperature or mu to vary");
  }
  ModelOptions options;
  options.temperature = law.temperature;
  options.mu = law.mu;
  options.mean_degree = law.mean_degree;
  ModelData data = model.data();
  set_law(data, options);
  data.plan_seconds = watch.seconds();
  return plan_model(std::move(data));
}

std::string_view Model::name() const { return data_->name; }
Node Model::nodes() const { return data_->plan.nodes; }
bool Model::directed() const { return data_->plan.directed; }
LayerSizes Model::layer_sizes() const { return data_->energies->layer_sizes(); }
const std::vector<std::string>& Model::labels() const { return data_->labels; }
std::optional<double> Model::temperature() const { return data_->temperature; }

std::optional<double> Model::mu() const {
  const FermiLaw& law = data_->law;
  const std::optional<double> t = temperature();
  if (!t || data_->has_fitted_fitnesses()) return std::nullopt;
  if (std::isinf(law.level)) return law.level;
  if (std::isfinite(*t)) return law.level + *t * law.bias;
  if (data_->mean_degree || data_->fit) return std::nullopt;
  return law.level;
}

std::string_view undefined_law_note(const Model& model) {
  const ModelData& data = model.data();
  if (model.mu()) return "";
  if (data.temperature) {
    return data.has_fitted_fitnesses() ? "mu is undefined: degrees identify only phi + mu/2"
                                       : "mu is undefined: at T = inf, only mu/T is finite";
  }
  if (!data.fit) return "mu and temperature are undefined: the probabilities were given directly";
  return data.has_fitted_fitnesses()
             ? "mu and temperature are undefined: degrees identify only (phi + mu/2)/T"
             : "mu and temperature are undefined: the number of edges identifies only one "
               "probability";
}

double Model::probability(Node source, Node target) const {
  if (source >= nodes() || target >= nodes()) {
    throw InputError(fmt::format("there is no pair ({}, {}); nodes go from 0 to {}", source, target,
                                 nodes() - 1));
  }
  const LayerSizes layers = layer_sizes();
  const bool apart = layers ? (source < (*layers)[0]) != (target < (*layers)[0]) : source != target;
  return !apart ? 0 : data_->energies->probability(data_->law, source, target);
}

}  // namespace fermigraph
