#include "host/expect/fitness_classes.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "host/plan/fitness_order.hpp"

namespace fermigraph {
namespace {

/// A fitness over T is rounded to about 1e-16 of its size, and so is the log-odds of its pairs.
constexpr double largest_log_odds = 1e4;
constexpr double most_class_pairs = 1e8;

double largest_size(const Fitnesses& values) {
  double largest = 0;
  for (const auto* side : {&values.out, &values.in}) {
    for (const double fitness : *side) largest = std::max(largest, std::abs(fitness));
  }
  return largest;
}

}  // namespace

ClassSide::ClassSide(const std::vector<double>& fitness, const Strata& strata, double scale)
    : scaled_(fitness.size()), stratum_of_(fitness.size()) {
  std::map<std::pair<bool, std::int64_t>, std::vector<Node>> members;
  for (Node node = 0; node < fitness.size(); ++node) {
    scaled_[node] = fitness[node] * scale;
    members[{strata.first_layer != 0 && node >= strata.first_layer, strata.level(node)}].push_back(
        node);
  }
  for (const auto& [key, nodes] : members) {
    Vector values;
    values.reserve(nodes.size());
    for (const Node node : nodes) {
      values.push_back(scaled_[node]);
      stratum_of_[node] = static_cast<std::uint32_t>(strata_.size());
    }
    const ProxyPoints& proxies =
        strata_.emplace_back(Stratum{ProxyPoints(values), classes_.size()}).points;
    Vector sizes(proxies.points().size());
    for (const double value : values) proxies.share_of(value).add_mass(1, sizes);
    for (std::size_t i = 0; i < sizes.size(); ++i)
      classes_.push_back({proxies.points()[i] / scale, key.second, key.first, sizes[i]});
  }
}

Share ClassSide::share_of(Node node) const {
  const Stratum& stratum = strata_[stratum_of_[node]];
  Share share = stratum.points.share_of(scaled_[node]);
  share.first += stratum.first_class;
  return share;
}

FitnessClasses::FitnessClasses(Fitnesses values, const FermiLaw& law, double scale)
    : values_(std::move(values)), law_(law), sources_(values_.out, values_.row_strata(), scale) {
  if (!values_.in.empty()) targets_.emplace(values_.in, values_.column_strata(), scale);
}

std::optional<FitnessClasses> FitnessClasses::of(const ModelData& model) {
  const Energies& energies = *model.energies;
  const FermiLaw& law = model.law;
  if (model.name != fitness_model.name || !std::isfinite(law.level)) return std::nullopt;
  NamedArrays arrays = energies.arrays();
  Fitnesses values = Fitnesses::load(arrays, energies.nodes(), energies.directed());
  const double largest = std::max(largest_size(values), 1 / max_magnitude);
  if (largest * std::abs(law.beta) > largest_log_odds) return std::nullopt;
  // However hot the model is, the classes stay among the fitnesses.
  FitnessClasses classes(std::move(values), law, std::max(std::abs(law.beta), 1 / largest));
  const double pairs = static_cast<double>(classes.sources().classes().size()) *
                       static_cast<double>(classes.targets().classes().size());
  if (pairs > std::min(most_class_pairs, energies.pairs())) return std::nullopt;
  return classes;
}

double FitnessClasses::energy(std::size_t source, std::size_t target) const {
  return fitness_energy(sources().classes()[source].fitness, targets().classes()[target].fitness);
}

double FitnessClasses::log_odds(std::size_t source, std::size_t target) const {
  return log_odds_at(sources().classes()[source].level + targets().classes()[target].level,
                     energy(source, target));
}

double FitnessClasses::partners(std::size_t source, std::size_t target) const {
  const ClassSide::Class& to = targets().classes()[target];
  if (values_.layers && sources().classes()[source].second_layer == to.second_layer) return 0;
  return to.nodes - (symmetric() && source == target ? 1 : 0);
}

double FitnessClasses::loop_energy(Node node) const {
  return fitness_energy(values_.out[node], values_.in[node]);
}

double FitnessClasses::loop_log_odds(Node node) const {
  return log_odds_at(values_.level(node, node), loop_energy(node));
}

double FitnessClasses::log_odds_at(std::int64_t level, double energy) const {
  if (level != 0) return level > 0 ? INFINITY : -INFINITY;
  return law_.log_odds(energy);
}

}  // namespace fermigraph
