#include "host/expect/pair_totals.hpp"

#include <fmt/core.h>

#include <array>
#include <cmath>

#include "host/expect/pair_terms.hpp"

namespace fermigraph {
namespace {

constexpr std::size_t replicates = 16;
constexpr double visits_per_replicate = 1 << 22;

Totals survey_totals(const ModelData& model, const Survey& survey) {
  std::array<Totals, Survey::parts> parts{};
  parallel_for(parts.size(), [&](std::size_t part) {
    TermSum sum(model.law);
    survey.run(part, [&](const SurveyedPair& pair) {
      sum.add(pair.energy, log_odds_of(model, pair), pair.weight);
    });
    parts.at(part) = sum.finish();
  });
  Totals totals;
  for (const Totals& part : parts) totals.add(part);
  return totals;
}

Totals spectrum_totals(const Spectrum& spectrum, const FermiLaw& law) {
  TermSum sum(law);
  for (const Shell& shell : spectrum.shells())
    sum.add(shell.energy, law.log_odds(shell.energy), shell.pairs);
  return sum.finish();
}

/// Nothing if loops so outweigh the pairs that taking them out would cost digits.
std::optional<Totals> class_totals(const ModelData& model, const FitnessClasses& classes) {
  const auto& sources = classes.sources().classes();
  const double each_way = model.energies->directed() ? 1 : 0.5;
  TermSum pairs(model.law);
  for (std::size_t a = 0; a < sources.size(); ++a) {
    for (std::size_t b = 0; b < classes.targets().classes().size(); ++b) {
      const double count = each_way * sources[a].nodes * classes.partners(a, b);
      if (count != 0) pairs.add(classes.energy(a, b), classes.log_odds(a, b), count);
    }
  }
  Totals totals = pairs.finish();
  if (classes.symmetric()) return totals;
  TermSum loops(model.law);
  for (Node node = 0; node < model.energies->nodes(); ++node)
    loops.add(classes.loop_energy(node), classes.loop_log_odds(node), 1);
  const Totals excess = loops.finish();
  totals.add(excess, -1);
  if (excess.edges > totals.edges || excess.variance > totals.variance) return std::nullopt;
  return totals;
}

/// The surveys whose mean estimates a sum; one alone if it is exact.
std::vector<Survey> surveys_of(const Plan& plan) {
  if (Survey{&plan}.covered_pairs() <= exact_pairs) return {Survey{&plan}};
  std::vector<Survey> surveys;
  surveys.reserve(replicates);
  // These numbers keep clear of the surveys that solved for mu.
  for (std::size_t i = 0; i < replicates; ++i)
    surveys.push_back({&plan, visits_per_replicate / plan.candidates, 1000 + i});
  return surveys;
}

/// One set of exact totals, or several whose mean estimates them.
std::vector<Totals> replicated_totals(const ModelData& model,
                                      const std::optional<FitnessClasses>& classes) {
  if (const Spectrum* spectrum = model.energies->spectrum())
    return {spectrum_totals(*spectrum, model.law)};
  if (const auto totals = classes ? class_totals(model, *classes) : std::nullopt) return {*totals};
  std::vector<Totals> totals;
  for (const Survey& survey : surveys_of(model.plan))
    totals.push_back(survey_totals(model, survey));
  return totals;
}

std::vector<Estimate> class_degrees(const Model& model, const FitnessClasses& classes) {
  const auto& sources = classes.sources().classes();
  Vector out(sources.size());
  Vector in(classes.targets().classes().size());
  for (std::size_t a = 0; a < out.size(); ++a) {
    for (std::size_t b = 0; b < in.size(); ++b) {
      const double p = logistic(classes.log_odds(a, b));
      out[a] += classes.partners(a, b) * p;
      in[b] += sources[a].nodes * p;
    }
  }
  std::vector<Estimate> degrees(model.nodes());
  for (Node node = 0; node < model.nodes(); ++node) {
    const double own = classes.sources().share_of(node).interpolate(out);
    if (classes.symmetric()) {
      degrees[node].value = model.directed() ? 2 * own : own;
    } else {
      const double loop = logistic(classes.loop_log_odds(node));
      degrees[node].value =
          std::max(0.0, own + classes.targets().share_of(node).interpolate(in) - 2 * loop);
    }
  }
  return degrees;
}

}  // namespace

void add_pair_totals(const Model& model, const std::optional<FitnessClasses>& classes,
                     Expectation& result) {
  const ModelData& data = model.data();
  const std::vector<Totals> totals = replicated_totals(data, classes);
  if (totals.size() > 1) {
    result.notes.push_back(fmt::format(
        "sums over pairs are means of {} weighted samples of the pairs, with their standard errors",
        totals.size()));
  }
  const auto add = [&](const char* name, double Totals::* term, double scale = 1) {
    Replicated mean;
    for (const Totals& one : totals) mean.add(one.*term);
    const Estimate sum = mean.estimate();
    const auto scaled = [](double value, double factor) {
      return value == 0 && !std::isnan(factor) ? 0 : value * factor;
    };
    result.values.push_back({name, scaled(sum.value, scale), scaled(sum.error, std::abs(scale))});
  };
  const bool has_law = data.temperature && !data.has_fitted_fitnesses();
  const double defined = has_law ? 1 : NAN;
  add("edges", &Totals::edges);
  add("mean_degree", &Totals::edges, (model.directed() ? 1.0 : 2.0) / model.nodes());
  add("edges_variance", &Totals::variance);
  add("energy", &Totals::energy, defined);
  add("entropy", &Totals::entropy);
  add("log_partition", &Totals::log_partition, defined);
  if (std::isinf(data.law.beta)) {
    add("grand_potential", &Totals::binding, -1);
  } else {
    add("grand_potential", &Totals::log_partition, -data.temperature.value_or(NAN) * defined);
  }
  if (!has_law) {
    result.notes.emplace_back(
        "energy, log_partition and grand_potential are undefined: the model has probabilities "
        "alone");
  }
}

std::vector<Estimate> expected_degrees(const Model& model,
                                       const std::optional<FitnessClasses>& classes,
                                       double edge_count) {
  if (classes) return class_degrees(model, *classes);
  const ModelData& data = model.data();
  if (data.energies->homogeneous()) {
    const LayerSizes layers = model.layer_sizes();
    if (!layers) return std::vector(model.nodes(), Estimate{2 * edge_count / model.nodes()});
    std::vector<Estimate> alike;
    for (const Node size : *layers) alike.insert(alike.end(), size, {edge_count / size});
    return alike;
  }
  std::vector<Replicated> sums(model.nodes());
  std::vector<double> degrees;
  for (const Survey& survey : surveys_of(data.plan)) {
    degrees.assign(model.nodes(), 0);
    for (std::size_t part = 0; part < Survey::parts; ++part) {
      survey.run(part, [&](const SurveyedPair& pair) {
        const double links = pair.weight * logistic(log_odds_of(data, pair));
        degrees[pair.source] += links;
        degrees[pair.target] += links;
      });
    }
    for (Node node = 0; node < model.nodes(); ++node) sums[node].add(degrees[node]);
  }
  std::vector<Estimate> estimates(sums.size());
  std::ranges::transform(sums, estimates.begin(), &Replicated::estimate);
  return estimates;
}

}  // namespace fermigraph
