// The fitness model, equation (16) of the paper: eps_ij = -phi_i - phi_j. Unless they are given,
// the fitnesses are exponential with mean 1.
#include "host/model/fitness.hpp"

#include <algorithm>
#include <cmath>

#include "fermigraph/errors.hpp"
#include "host/model/fitness_sums.hpp"

namespace fermigraph {
namespace {

class FitnessEnergies final : public Energies, public PairSums {
 public:
  FitnessEnergies(Fitnesses fitnesses, bool directed)
      : Energies(static_cast<Node>(fitnesses.out.size()), directed, fitnesses.layers),
        values_(std::move(fitnesses)),
        rows_(values_.out, values_.row_strata()),
        columns_(values_.in.empty() ? rows_ : FitnessOrder(values_.in, values_.column_strata())) {}

  [[nodiscard]] double probability(const FermiLaw& law, Node source, Node target) const override {
    return levelled_probability(law, values_.level(source, target), energy(source, target));
  }

  [[nodiscard]] double energy(Node source, Node target) const override {
    return fitness_energy(values_.out[source], in()[target]);
  }

  [[nodiscard]] const PairSums* sums() const override { return this; }

  [[nodiscard]] Interval range() const override {
    const Block all = pair_block();
    return {fitness_energy(rows_.fitness(0), columns_.fitness(all.columns.begin)),
            fitness_energy(rows_.fitness(all.rows.end - 1), columns_.fitness(nodes() - 1))};
  }

  [[nodiscard]] double pairs_up_to(double most) const override {
    const double loops = sum_over_loops([=](double loop) { return loop <= most ? 1.0 : 0.0; });
    return static_cast<double>(fitness_pairs_up_to(rows_, columns_, pair_block(), most)) - loops;
  }

  [[nodiscard]] EdgeExpectation expectation(double target, double tolerance) const override {
    return [=, this,
            sum = FitnessEdgeSum(rows_, columns_, pair_block())](const FermiLaw& law) mutable {
      const double loops = sum_over_loops([&](double loop) { return law.probability(loop); });
      for (double block_error = pairs();;) {
        const auto [value, error] = sum.estimate(law, block_error);
        const double allowed = tolerance + std::abs(value - loops - target) / 21;
        if (error <= allowed) return value - loops;
        block_error = std::min(block_error, error) / 16;
      }
    };
  }

  void cover(Plan& plan) const override { cover_by_fitness(rows_, columns_, pair_block(), plan); }

  [[nodiscard]] NamedArrays arrays() const override {
    NamedArrays saved;
    values_.save(saved);
    return saved;
  }

 private:
  [[nodiscard]] const std::vector<double>& in() const {
    return values_.in.empty() ? values_.out : values_.in;
  }

  /// Sums over rows and columns take in the loops of a directed model, which must come out again.
  template <class Term>
  [[nodiscard]] double sum_over_loops(const Term& term) const {
    if (!directed()) return 0;
    const std::vector<double>& targets = in();
    double sum = 0;
    for (Node i = 0; i < nodes(); ++i) sum += term(fitness_energy(values_.out[i], targets[i]));
    return sum;
  }

  Fitnesses values_;
  FitnessOrder rows_;
  FitnessOrder columns_;
};

void make(ModelOptions& options, ModelData& model) {
  options.exponential_fitness = options.fitness_file.empty() && options.fitness.empty();
  Fitnesses values = resolve_fitnesses(options, std::nullopt, model);
  model.energies = fitness_energies(std::move(values), options.directed);
}

std::shared_ptr<const Energies> load(Node nodes, bool directed, NamedArrays arrays) {
  Fitnesses values = Fitnesses::load(arrays, nodes, directed);
  if (values.out.empty()) throw InputError("it has no fitnesses");
  return fitness_energies(std::move(values), directed);
}

}  // namespace

std::shared_ptr<const Energies> fitness_energies(Fitnesses fitnesses, bool directed) {
  return std::make_shared<FitnessEnergies>(std::move(fitnesses), directed);
}

const ModelKind fitness_model{"fitness", "--nodes --layers --fitness", make, load};

}  // namespace fermigraph
