#include "host/model/distance_energies.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "fermigraph/errors.hpp"
#include "host/support/memory.hpp"
#include "host/support/sort.hpp"

namespace fermigraph {
namespace {

void check_positive(std::string_view name, double value) {
  if (value >= 1e-50 && value <= 1e50) return;
  throw InputError(fmt::format("{} is {}; it must be above 0, from 1e-50 to 1e50", name, value));
}

/// The unordered pairs of equal points.
double coincident_pairs(std::span<const double> coordinates, std::size_t dimensions) {
  const auto point = [&](const WideKey& key) { return coordinates.subspan(key.low, dimensions); };
  Buffer<WideKey> keys(coordinates.size() / dimensions);
  for (std::size_t i = 0; i < keys.size(); ++i) {
    keys[i] = {i * dimensions, ordinal_of(coordinates[i * dimensions] + 0.0)};
  }
  sort_keys(keys);
  double pairs = 0;
  for (WideKey* first = keys.begin(); first != keys.end();) {
    WideKey* end = std::find_if(first, keys.end(),
                                [&](const WideKey& key) { return key.high != first->high; });
    std::ranges::sort(first, end, std::ranges::lexicographical_compare, point);
    for (double earlier = 0; ++first != end; pairs += earlier) {
      earlier = std::ranges::equal(point(first[-1]), point(*first)) ? earlier + 1 : 0;
    }
  }
  return pairs;
}

}  // namespace

Costing Costing::of(const ModelOptions& options) {
  if (!options.cost.empty() && options.cost != "linear" && options.cost != "log") {
    throw InputError(fmt::format("--cost is '{}'; use linear or log", options.cost));
  }
  check_positive("--distance-weight", options.distance_weight.value_or(1));
  return {options.distance_weight.value_or(1), options.cost == "log"};
}

Costing Costing::load(NamedArrays& arrays) {
  Costing costing{saved_number(arrays, "distance_weight"),
                  saved_number(arrays, "logarithmic") != 0};
  check_positive("its distance weight", costing.weight);
  costing.normalize(saved_number(arrays, "distance_unit"));
  return costing;
}

void Costing::normalize(double mean_distance) {
  check_positive("the mean distance, by which --normalize divides,", mean_distance);
  unit = mean_distance;
}

SpatialEnergy Costing::spatial(std::uint32_t dimensions, double exponent, bool sphere) const {
  if (!logarithmic) return {dimensions, sphere, false, weight / unit, 0};
  return {dimensions, sphere, true, weight * exponent / 2,
          -weight * exponent * portable::log(unit)};
}

DistanceEnergies::DistanceEnergies(Parts parts, bool directed)
    : Energies(static_cast<Node>(parts.coordinates.size() / parts.geometry->dimensions()), directed,
               parts.fitnesses.layers),
      parts_(std::move(parts)) {
  const Fitnesses& fitness = parts_.fitnesses;
  if (parts_.shells && fitness.out.empty() && !fitness.layers) {
    for (Shell& shell : *parts_.shells) shell.pairs *= directed ? 2 : 1;
    spectrum_ = std::make_unique<Spectrum>(std::move(*parts_.shells));
  }
  parts_.shells.reset();
}

const DistanceEnergies::Cells& DistanceEnergies::cells(bool inverted) const {
  Cells& trees = cells_.at(inverted ? 1 : 0);
  std::call_once(trees.built, [&] {
    const Fitnesses& fitness = parts_.fitnesses;
    const auto tree = [&](const std::vector<double>& values, const Strata& strata) {
      return std::make_shared<const CellTree>(*parts_.geometry, parts_.coordinates, values, strata,
                                              inverted);
    };
    trees.rows = tree(fitness.out, fitness.row_strata());
    trees.columns = fitness.in.empty() ? trees.rows : tree(fitness.in, fitness.column_strata());
  });
  return trees;
}

double DistanceEnergies::probability(const FermiLaw& law, Node source, Node target) const {
  return levelled_probability(law, parts_.fitnesses.level(source, target), energy(source, target));
}

/// The bounds between two single points are the cost itself.
double DistanceEnergies::energy(Node source, Node target) const {
  const std::size_t dimensions = parts_.geometry->dimensions();
  const double* a = parts_.coordinates.data() + source * dimensions;
  const double* b = parts_.coordinates.data() + target * dimensions;
  const double cost = parts_.geometry->cost_between({a, a}, {b, b}).low;
  const Fitnesses& fitness = parts_.fitnesses;
  if (fitness.out.empty()) return cost;
  return cost - (fitness.out[source] + (fitness.in.empty() ? fitness.out : fitness.in)[target]);
}

double DistanceEnergies::forced_pairs() const {
  if (!parts_.costing.logarithmic || !parts_.may_coincide) return 0;
  std::call_once(counted_, [&] {
    coincident_pairs_ = coincident_pairs(parts_.coordinates, parts_.geometry->dimensions());
  });
  return coincident_pairs_ * (directed() ? 2 : 1);
}

Interval DistanceEnergies::range() const {
  const CellTree& rows = *cells(false).rows;
  const CellTree& columns = *cells(false).columns;
  Interval range{INFINITY, -INFINITY};
  for (const Cell* a : rows.layers()) {
    for (const Cell* b : columns.layers()) {
      const double most = parts_.geometry->cost_between(rows.box(*a), columns.box(*b)).high;
      range = {std::min(range.low, parts_.least_cost - (a->fitness.high + b->fitness.high)),
               std::max(range.high, most - (a->fitness.low + b->fitness.low))};
    }
  }
  return range;
}

std::vector<Parameter> DistanceEnergies::parameters() const {
  std::vector<Parameter> all = parts_.parameters;
  all.emplace_back("cost", parts_.costing.logarithmic ? "log" : "linear");
  all.emplace_back("distance_weight", parts_.costing.weight);
  if (parts_.costing.unit != 1) all.emplace_back("distance_unit", parts_.costing.unit);
  if (!parts_.fitnesses.out.empty()) all.emplace_back("fitness", "yes");
  return all;
}

void DistanceEnergies::cover(Plan& plan) const {
  const Cells& trees = cells(plan.law.beta < 0);
  cover_by_cells(*parts_.geometry, *trees.rows, *trees.columns, pair_block(), plan);
}

void DistanceEnergies::use_order(Buffer<Node> order, Plan& plan) const {
  const std::size_t dimensions = parts_.geometry->dimensions();
  auto axis = std::make_shared<Axis>(Axis{std::move(order)});
  axis->records.resize(nodes() * (dimensions + 1));
  double* record = axis->records.data();
  for (Node i = 0; i < nodes(); ++i) {
    const Node node = axis->nodes.size() == 0 ? i : axis->nodes[i];
    for (std::size_t k = 0; k < dimensions; ++k)
      *record++ = parts_.coordinates[node * dimensions + k];
    *record++ = 0;
  }
  plan.rows = plan.columns = std::move(axis);
  plan.energy = parts_.geometry->energy();
  plan.parameters = parts_.geometry->parameters();
}

NamedArrays DistanceEnergies::arrays() const {
  NamedArrays saved = parts_.arrays;
  saved["distance_weight"] = {parts_.costing.weight};
  saved["logarithmic"] = {parts_.costing.logarithmic ? 1.0 : 0.0};
  saved["distance_unit"] = {parts_.costing.unit};
  parts_.fitnesses.save(saved);
  return saved;
}

void require_room_to_plan(Node nodes, std::size_t dimensions, bool directed) {
  require_memory(nodes * (200 + 40.0 * static_cast<double>(dimensions)) * (directed ? 2 : 1),
                 fmt::format("planning {} nodes", nodes), "use fewer");
}

double saved_number(NamedArrays& arrays, const std::string& name) {
  if (arrays[name].size() != 1) throw InputError(fmt::format("its '{}' is not one number", name));
  return arrays[name].front();
}

double mean_of(std::span<const Shell> shells) {
  double pairs = 0;
  double sum = 0;
  for (const Shell& shell : shells) {
    pairs += shell.pairs;
    sum += shell.pairs * shell.energy;
  }
  return sum / pairs;
}

}  // namespace fermigraph
