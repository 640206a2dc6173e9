// Solves for mu in a model whose energies have no formula, from surveys of its pairs.
//
// Each survey plans at a mu known to be a little too high, samples the tiles, and makes a histogram
// of the energies in a window. The histogram gives a lower mu and a narrower window for the next.
// The last is large; at T = 0 it visits every pair that could link, so the edge count is exact.
#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "host/model/calibrate.hpp"
#include "host/plan/pair_survey.hpp"

namespace fermigraph {
namespace {

constexpr double first_visits = 1 << 17;
constexpr double last_visits = 1 << 24;
/// A model is surveyed in full if it has no more pairs than this or, at T = 0, candidates.
constexpr double exact_visits = 1 << 25;
constexpr double exact_frozen_visits = 1 << 28;

/// Its ends are kept exactly, since mu may have to fall on or between them.
struct Bin {
  Shell least{INFINITY, 0};
  Shell most{-INFINITY, 0};
  double pairs = 0;
  double summed_energy = 0;
  double noise = 0;  ///< The variance of `pairs`, were pairs picked independently.

  void add(const Bin& other) {
    pairs += other.pairs;
    summed_energy += other.summed_energy;
    noise += other.noise;
    if (other.least.energy <= least.energy) {
      least = {other.least.energy,
               other.least.pairs + (other.least.energy == least.energy ? least.pairs : 0)};
    }
    if (other.most.energy >= most.energy) {
      most = {other.most.energy,
              other.most.pairs + (other.most.energy == most.energy ? most.pairs : 0)};
    }
  }

  /// The pairs strictly between the ends, at their mean energy.
  [[nodiscard]] Shell inside() const {
    const double rest = pairs - least.pairs - most.pairs;
    if (rest < 0.5) return {least.energy, 0};
    const double mean =
        (summed_energy - least.pairs * least.energy - most.pairs * most.energy) / rest;
    return {std::clamp(mean, std::nextafter(least.energy, most.energy),
                       std::nextafter(most.energy, least.energy)),
            rest};
  }
};

class Histogram {
 public:
  Histogram(const Survey& survey, Interval window) : bins_(bin_count + 2) {
    std::vector<std::vector<Bin>> parts(Survey::parts);
    const double scale = std::min(1e300, bin_count / (window.high - window.low));
    parallel_for(Survey::parts, [&](std::size_t part) {
      parts[part].resize(bins_.size());
      Bin* bins = parts[part].data();
      survey.run(part, [&](const SurveyedPair& pair) {
        if (std::isinf(pair.energy)) return;
        const double place = portable::min(
            portable::max((pair.energy - window.low) * scale + 1, 0.0), bin_count + 1.0);
        const Shell shell{pair.energy, pair.weight};
        bins[static_cast<std::int32_t>(place)].add({shell, shell, pair.weight,
                                                    pair.weight * pair.energy,
                                                    pair.weight * (pair.weight - 1)});
      });
    });
    for (const auto& part : parts) {
      for (std::size_t i = 0; i < bins_.size(); ++i) bins_[i].add(part[i]);
    }
    std::erase_if(bins_, [](const Bin& bin) { return bin.pairs == 0; });
  }

  [[nodiscard]] std::vector<Shell> shells() const {
    std::vector<Shell> shells;
    for (const Bin& bin : bins_) {
      shells.push_back(bin.least);
      if (bin.most.energy != bin.least.energy)
        shells.insert(shells.end(), {bin.inside(), bin.most});
    }
    return shells;
  }

  /// The stretch round an energy within which the histogram cannot tell where the pairs lie.
  [[nodiscard]] Interval blur(double energy) const {
    const auto bin =
        std::ranges::find_if(bins_, [&](const Bin& b) { return b.most.energy >= energy; });
    if (bin == bins_.end() || energy <= bin->least.energy || bin->inside().pairs == 0)
      return {energy, energy};
    return {bin->least.energy, bin->most.energy};
  }

  /// A bound on the edges gained or lost by putting the pairs inside each bin at their mean.
  [[nodiscard]] double binning_error(const FermiLaw& law) const {
    double error = 0;
    for (const Bin& bin : bins_) {
      const double pairs = bin.inside().pairs;
      if (pairs == 0) continue;
      const double high = law.probability(std::nextafter(bin.least.energy, INFINITY));
      const double low = law.probability(std::nextafter(bin.most.energy, -INFINITY));
      const double width = std::min(3.0, (bin.most.energy - bin.least.energy) * law.beta);
      error += pairs * std::min(high - low, high * width * width / 8);
    }
    return error;
  }

  [[nodiscard]] double standard_error(const FermiLaw& law) const {
    double variance = 0;
    for (const Bin& bin : bins_) {
      const double p = law.probability(bin.summed_energy / bin.pairs);
      variance += bin.noise * p * p;
    }
    return std::sqrt(variance);
  }

 private:
  static constexpr int bin_count = 4096;

  std::vector<Bin> bins_;
};

class Search {
 public:
  Search(const Energies& energies, double edges, double temperature)
      : energies_(energies),
        edges_(edges),
        temperature_(temperature),
        beta_(law_of_mu(0, temperature).beta),
        frozen_(std::isinf(beta_)),
        spread_(1 / beta_),
        range_(energies.range()),
        window_(range_) {}

  /// One survey. Returns the law once it is known well enough.
  std::optional<SolvedLaw> step(std::uint64_t round) {
    const bool last = visits_ >= last_visits;
    PlanOptions options;
    if (round > 0 && !(frozen_ && last)) options.tile_slack *= std::max(1.0, 16 * edges_ / visits_);
    const Plan plan = plan_of(energies_, reference_, options);
    const bool full = energies_.pairs() <= (last ? exact_visits : first_visits) ||
                      (frozen_ && plan.candidates <= (last ? exact_frozen_visits : visits_));
    const Survey survey{&plan, full ? INFINITY : visits_ / plan.candidates, round};
    const Histogram histogram(survey, window_);
    const Spectrum spectrum(completed(histogram.shells()));
    const auto solve = [&](double target) {
      return solve_law(spectrum, target, temperature_, 1e-7);
    };

    const FermiLaw law = solve(edges_);
    if (frozen_ && law.level > reference_.level) {
      start_again();
      return std::nullopt;
    }
    const double error = histogram.standard_error(law);
    const double allowed = std::max(error / 4, frozen_ ? 0 : 5e-5 * edges_);
    if ((last || full) && histogram.binning_error(law) <= allowed) return SolvedLaw{law, error};

    const double margin = full ? 0 : caution_ * (error + 4 / survey.boost);
    const double high = histogram.blur(mu_of(solve(edges_ + margin))).high;
    window_ = around({histogram.blur(mu_of(solve(edges_ - margin))).low, high}, 20, 40);
    reference_ =
        frozen_ ? FermiLaw{high, INFINITY, certain_log_odds} : law_of_mu(high, temperature_);
    if (margin < edges_ / 2 || round >= 8)
      visits_ = std::min(last_visits, visits_ * (visits_ == first_visits ? 8 : 16));
    return std::nullopt;
  }

 private:
  [[nodiscard]] double mu_of(const FermiLaw& law) const { return law.level + law.bias / beta_; }

  /// Widened by multiples of T, within the model's energies.
  [[nodiscard]] Interval around(Interval energies, double below, double above) const {
    return {std::clamp(energies.low - below * spread_, range_.low, range_.high),
            std::clamp(energies.high + above * spread_, range_.low, range_.high)};
  }

  /// Adds the pairs that always link, and those that the survey did not reach.
  [[nodiscard]] std::vector<Shell> completed(std::vector<Shell> shells) const {
    shells.push_back({-INFINITY, energies_.forced_pairs()});
    double found = 0;
    for (const Shell& shell : shells) found += shell.pairs;
    // At T = 0, the tiles leave out pairs whose energies are above the reference.
    const double beyond =
        frozen_ ? std::min(std::nextafter(reference_.level, INFINITY), range_.high) : range_.high;
    shells.push_back({beyond, energies_.pairs() - found});
    return shells;
  }

  /// An earlier survey was unlucky, so the margins must be wider.
  void start_again() {
    window_ = range_;
    reference_ = law_of_mu(INFINITY, 1);
    visits_ = first_visits;
    caution_ *= 2;
  }

  const Energies& energies_;
  double edges_;
  double temperature_;
  double beta_;
  bool frozen_;
  double spread_;  ///< T, or 0 if it is too small to invert.
  Interval range_;
  Interval window_;
  FermiLaw reference_ = law_of_mu(INFINITY, 1);
  double visits_ = first_visits;
  double caution_ = 6;
};

}  // namespace

SolvedLaw surveyed_law(const Energies& energies, double edges, double temperature) {
  Search search(energies, edges, temperature);
  for (std::uint64_t round = 0; round < 200; ++round) {
    if (const std::optional<SolvedLaw> solved = search.step(round)) return *solved;
  }
  throw std::runtime_error("solving for mu did not converge; give --mu");
}

}  // namespace fermigraph
