#include "host/expect/percolation.hpp"

#include <algorithm>
#include <boost/math/tools/toms748_solve.hpp>
#include <cmath>
#include <numeric>

#include "host/expect/pair_totals.hpp"

namespace fermigraph {
namespace {

constexpr double most_couplings = 4e6;
constexpr std::size_t fitness_bins = 600;

/// A node of class `from` has `partners` of class `to`, at this height above mu.
struct Coupling {
  std::uint32_t from;
  std::uint32_t to;
  double partners;
  double gap;
};

class Eigenvalue {
 public:
  Eigenvalue(std::vector<Coupling> couplings, std::size_t classes)
      : couplings_(std::move(couplings)), vector_(classes, 1) {}

  /// Power iteration from the last eigenvector, shifted so that it cannot cycle.
  double at(double temperature) {
    std::vector<double> entries(couplings_.size());
    std::ranges::transform(couplings_, entries.begin(), [&](const Coupling& c) {
      return c.partners * logistic(-c.gap / temperature);
    });
    std::vector<double> image(vector_.size());
    double value = 0;
    residual_ = 1;
    for (std::size_t work = 0; residual_ > 1e-12 && work < 200'000'000;
         work += entries.size() + image.size() + 1000) {
      std::ranges::fill(image, 0);
      for (std::size_t i = 0; i < entries.size(); ++i)
        image[couplings_[i].from] += entries[i] * vector_[couplings_[i].to];
      const double size = dot(vector_, vector_);
      value = dot(vector_, image) / size;
      if (value < 1e-100) return 1e-100;
      double misfit = 0;
      for (std::size_t i = 0; i < image.size(); ++i) {
        const double scaled = image[i] / value;
        misfit += (scaled - vector_[i]) * (scaled - vector_[i]);
        vector_[i] = (scaled + vector_[i] / 4) / std::sqrt(size) + 1e-100;
      }
      residual_ = std::sqrt(misfit / size);
    }
    return value;
  }

  /// Infinite if the eigenvalue stays below 1.
  Estimate critical_temperature(double first_guess) {
    if (at(INFINITY) <= 1) return {INFINITY};
    boost::uintmax_t steps = 200;
    const auto [low, high] = boost::math::tools::bracket_and_solve_root(
        [&](double t) { return portable::log(at(t)); }, first_guess, 2.0, true,
        boost::math::tools::eps_tolerance<double>(36), steps);
    const double root = std::midpoint(low, high);
    const double slope = portable::log(at(1.01 * root) / at(root)) / 0.01;
    return {root, residual_ < 1e-11 ? 0 : root * residual_ / std::abs(slope)};
  }

 private:
  static double dot(const std::vector<double>& a, const std::vector<double>& b) {
    return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
  }

  std::vector<Coupling> couplings_;
  std::vector<double> vector_;
  double residual_ = 0;
};

std::optional<Estimate> solve(std::vector<Coupling> couplings, std::size_t classes) {
  std::erase_if(couplings, [](const Coupling& c) { return c.partners == 0; });
  if (couplings.empty()) return Estimate{INFINITY};
  const double gap = std::ranges::min(couplings, {}, &Coupling::gap).gap;
  if (gap <= 0) return std::nullopt;
  return Eigenvalue(std::move(couplings), classes).critical_temperature(gap / 4);
}

/// Nodes of nearly equal fitness form a class. Giving them their greatest fitness, rather than
/// their mean, bounds the error. The fittest node is a class of its own.
std::optional<Estimate> by_fitness(std::vector<double> fitness, double mu) {
  std::ranges::sort(fitness, std::greater());
  const double width = (fitness.front() - fitness.back()) / fitness_bins;
  std::vector<std::span<const double>> classes;
  for (auto first = fitness.begin(), last = first + 1; first != fitness.end(); first = last) {
    if (!classes.empty())
      last = std::find_if(first, fitness.end(), [&](double phi) { return phi < *first - width; });
    classes.emplace_back(first, last);
  }
  const auto with = [&](bool greatest) {
    std::vector<double> phi;
    phi.reserve(classes.size());
    for (const auto nodes : classes) {
      const bool single = greatest || nodes.front() == nodes.back();
      phi.push_back(single ? nodes.front()
                           : std::accumulate(nodes.begin(), nodes.end(), 0.0) /
                                 static_cast<double>(nodes.size()));
    }
    std::vector<Coupling> couplings;
    for (std::uint32_t a = 0; a < phi.size(); ++a) {
      for (std::uint32_t b = 0; b < phi.size(); ++b) {
        couplings.push_back({a, b, static_cast<double>(classes[b].size() - (a == b ? 1 : 0)),
                             -(phi[a] + phi[b]) - mu});
      }
    }
    return solve(std::move(couplings), phi.size());
  };
  const std::optional<Estimate> bound = with(true);
  const std::optional<Estimate> central = with(false);
  if (!bound || !central || std::isinf(central->value)) return bound;
  return Estimate{central->value, central->error + std::abs(central->value - bound->value)};
}

std::optional<Estimate> by_pairs(const Energies& energies, double mu) {
  const Plan all = plan_of(energies, {INFINITY, 1, 0});
  std::vector<Coupling> couplings;
  for (std::size_t part = 0; part < Survey::parts; ++part) {
    Survey{&all}.run(part, [&](const SurveyedPair& pair) {
      couplings.push_back({pair.source, pair.target, 1, pair.energy - mu});
      if (!energies.directed())
        couplings.push_back({pair.target, pair.source, 1, pair.energy - mu});
    });
  }
  return solve(std::move(couplings), energies.nodes());
}

/// Returns the reason if there is none.
std::string_view find_critical_temperature(const Model& model, Estimate& found) {
  const Energies& energies = *model.data().energies;
  const double mu = model.mu().value_or(NAN);
  if (!std::isfinite(mu)) return "it needs a finite mu";
  constexpr std::string_view linked = "some pairs have eps <= mu, and link even at T = 0";
  const PairSums* sums = energies.sums();
  if (sums != nullptr && sums->pairs_up_to(mu) > 0) return linked;
  std::optional<Estimate> result;
  if (energies.homogeneous()) {
    std::vector<Coupling> couplings;
    // Between two layers, the eigenvalue is the geometric mean of their mean degrees.
    const LayerSizes layers = model.layer_sizes();
    const double per_pair = layers ? 1 / std::sqrt(energies.all_pair_count())
                                   : (model.directed() ? 1.0 : 2.0) / model.nodes();
    for (const Shell& shell : energies.spectrum()->shells())
      couplings.push_back({0, 0, shell.pairs * per_pair, shell.energy - mu});
    result = solve(std::move(couplings), 1);
  } else if (model.name() == fitness_model.name && energies.pair_block().folded &&
             energies.pairs() > 1e5) {
    result = by_fitness(energies.arrays().at("fitness"), mu);
  } else if (energies.pairs() <= most_couplings) {
    result = by_pairs(energies, mu);
  } else {
    return "this model is solved for it only up to 4 million pairs";
  }
  if (!result) return linked;
  if (std::isinf(result->value)) return "the model does not percolate even at T = inf";
  found = *result;
  return "";
}

}  // namespace

void add_critical_temperature(const Model& model, Expectation& result) {
  Estimate found{NAN};
  const std::string_view reason = find_critical_temperature(model, found);
  result.values.push_back({"critical_temperature", found.value, found.error});
  if (!reason.empty())
    result.notes.push_back("critical_temperature is undefined: " + std::string(reason));
}

}  // namespace fermigraph
