#include "host/expect/pair_totals.hpp"

#include <fmt/core.h>

#include <array>
#include <cmath>

namespace fermigraph {
namespace {

constexpr std::size_t replicates = 16;
constexpr double visits_per_replicate = 1 << 22;

enum Term : std::uint8_t { edges, variance, energy, entropy, log_partition, binding, term_count };
using Totals = std::array<double, term_count>;

void add_terms(Totals& totals, const FermiLaw& law, double eps, double x, double weight) {
  if (x == -INFINITY) return;
  const double size = std::abs(x);
  const double small = portable::exp_negative(-size);
  const double rarer = small / (1 + small);
  const double p = x < 0 ? rarer : 1 - rarer;
  const double remainder = portable::log1p(small);
  totals[edges] += weight * p;
  totals[variance] += weight * rarer * (1 - rarer);
  totals[energy] += weight * p * eps;
  totals[entropy] += weight * (remainder + (small == 0 ? 0 : size * rarer));
  totals[log_partition] += weight * (std::max(x, 0.0) + remainder);
  const bool bound = law.beta < 0 ? eps > law.level : eps < law.level;
  totals[binding] += bound ? weight * (law.level - eps) : 0;
}

double log_odds_of(const ModelData& model, const SurveyedPair& pair) {
  return model.has_fitted_fitnesses() && pair.certain ? INFINITY : model.law.log_odds(pair.energy);
}

Totals survey_totals(const ModelData& model, const Survey& survey) {
  std::array<Totals, Survey::parts> parts{};
  parallel_for(parts.size(), [&](std::size_t part) {
    Totals own{};
    survey.run(part, [&](const SurveyedPair& pair) {
      add_terms(own, model.law, pair.energy, log_odds_of(model, pair), pair.weight);
    });
    parts.at(part) = own;
  });
  Totals totals{};
  for (const Totals& part : parts) {
    for (std::size_t i = 0; i < totals.size(); ++i) totals.at(i) += part.at(i);
  }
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

/// Welford's running mean.
class Replicated {
 public:
  void add(double value) {
    if (++count_ == 1 || !std::isfinite(value)) {
      mean_ = value;
    } else if (std::isfinite(mean_)) {
      const double step = value - mean_;
      mean_ += step / count_;
      squares_ += step * (value - mean_);
    }
  }

  [[nodiscard]] Estimate estimate() const {
    return {mean_, count_ < 2 ? 0 : std::sqrt(squares_ / (count_ * (count_ - 1)))};
  }

 private:
  double count_ = 0;
  double mean_ = 0;
  double squares_ = 0;
};

std::array<Replicated, term_count> all_totals(const ModelData& model,
                                              std::vector<std::string>& notes) {
  std::array<Replicated, term_count> results;
  const auto add = [&](const Totals& totals) {
    for (std::size_t i = 0; i < totals.size(); ++i) results.at(i).add(totals.at(i));
  };
  if (const Spectrum* spectrum = model.energies->spectrum()) {
    Totals totals{};
    for (const Shell& shell : spectrum->shells())
      add_terms(totals, model.law, shell.energy, model.law.log_odds(shell.energy), shell.pairs);
    add(totals);
    return results;
  }
  const std::vector<Survey> surveys = surveys_of(model.plan);
  for (const Survey& survey : surveys) add(survey_totals(model, survey));
  if (surveys.size() > 1) {
    notes.push_back(fmt::format(
        "sums over pairs are means of {} weighted samples of the pairs, with their standard errors",
        replicates));
  }
  return results;
}

}  // namespace

double probability_of(const ModelData& model, const SurveyedPair& pair) {
  return logistic(log_odds_of(model, pair));
}

void add_pair_totals(const Model& model, Expectation& result) {
  const ModelData& data = model.data();
  const auto totals = all_totals(data, result.notes);
  const auto add = [&](const char* name, Term term, double scale = 1) {
    const Estimate sum = totals.at(term).estimate();
    const auto scaled = [](double value, double factor) {
      return value == 0 && !std::isnan(factor) ? 0 : value * factor;
    };
    result.values.push_back({name, scaled(sum.value, scale), scaled(sum.error, std::abs(scale))});
  };
  const bool has_law = data.temperature && !data.has_fitted_fitnesses();
  const double defined = has_law ? 1 : NAN;
  add("edges", edges);
  add("mean_degree", edges, (model.directed() ? 1.0 : 2.0) / model.nodes());
  add("edges_variance", variance);
  add("energy", energy, defined);
  add("entropy", entropy);
  add("log_partition", log_partition, defined);
  if (std::isinf(data.law.beta)) {
    add("grand_potential", binding, -1);
  } else {
    add("grand_potential", log_partition, -data.temperature.value_or(NAN) * defined);
  }
  if (!has_law) {
    result.notes.emplace_back(
        "energy, log_partition and grand_potential are undefined: the model has probabilities "
        "alone");
  }
}

std::vector<Estimate> expected_degrees(const Model& model, double edge_count) {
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
        const double links = pair.weight * probability_of(data, pair);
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
