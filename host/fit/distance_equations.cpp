#include "host/fit/distance_equations.hpp"

#include <numeric>

#include "host/fit/sketch.hpp"

namespace fermigraph {
namespace {

/// Sums over the free pairs, for each node as a source, then from `first_target` for each as a
/// target, and last for the slope.
class NodeSums {
 public:
  NodeSums(const PairSweep& sweep, const CostSurvey& costs, const Fitnesses& fixing)
      : sweep_(sweep),
        first_target_(sweep.energies().directed() ? sweep.energies().nodes() : 0),
        levels_(first_target_ + sweep.energies().nodes() + 1) {
    for (Node node = 0; node < sweep.energies().nodes(); ++node) {
      levels_[node] = static_cast<double>(fixing.row_strata().level(node));
      levels_[first_target_ + node] = static_cast<double>(fixing.column_strata().level(node));
    }
    const Interval range = costs.range();
    base_.centre = std::accumulate(costs.of_edges.begin(), costs.of_edges.end(), 0.0) /
                   static_cast<double>(costs.of_edges.size());
    base_.scale = 1 / (range.high - range.low);
  }

  [[nodiscard]] std::size_t unknowns() const { return levels_.size(); }
  [[nodiscard]] std::size_t first_target() const { return first_target_; }
  [[nodiscard]] double length(double cost) const { return (cost - base_.centre) * base_.scale; }

  /// Returns the sums over all pairs. It fills `sketch` too, if there is one.
  RowSums moments(const Vector& theta, Sketch* sketch, Vector& expected, Vector& variance) const {
    std::vector<RowSums> totals(sweep_.parts());
    std::vector p(sweep_.parts(), Vector(unknowns()));
    std::vector v = p;
    const PairSieve closed{at(levels_, 0), at(levels_, 0)};
    sweep_.run([&](std::size_t part, Node source, Span targets, const double* costs) {
      const RowSums row = add_row_moments(row_at(theta, source, targets, costs),
                                          sketch != nullptr ? sketch->sieve(part, source) : closed,
                                          &p[part][first_target_], &v[part][first_target_]);
      p[part][source] += row.p;
      v[part][source] += row.v;
      add(totals[part], row);
    });
    RowSums total;
    for (const RowSums& part : totals) add(total, part);
    (expected = sum_of(p)).back() = total.pz;
    (variance = sum_of(v)).back() = total.vzz;
    return total;
  }

  [[nodiscard]] Vector covariance_times(const Vector& theta, const Vector& x) const {
    std::vector products(sweep_.parts(), Vector(unknowns()));
    sweep_.run([&](std::size_t part, Node source, Span targets, const double* costs) {
      const auto [plain, by_length] =
          add_row_products(row_at(theta, source, targets, costs), at(x, source), x.back(),
                           &products[part][first_target_]);
      products[part][source] += plain;
      products[part].back() += by_length;
    });
    return sum_of(products);
  }

  [[nodiscard]] DistanceSolution solve(Likelihood& likelihood, Vector start) const {
    return {maximise(likelihood, std::move(start)), likelihood.observed, base_.centre, base_.scale};
  }

 private:
  [[nodiscard]] RowAndColumns at(const Vector& values, Node source) const {
    return {values[source], &values[first_target_]};
  }

  [[nodiscard]] PairRow row_at(const Vector& theta, Node source, Span targets,
                               const double* costs) const {
    return {source,
            targets,
            costs,
            base_.centre,
            base_.scale,
            theta.back(),
            at(theta, source),
            at(levels_, source)};
  }

  static void add(RowSums& to, const RowSums& row) {
    to = {to.p + row.p,   to.v + row.v,     to.pz + row.pz,
          to.vz + row.vz, to.vzz + row.vzz, to.log_partition + row.log_partition};
  }

  static Vector sum_of(const std::vector<Vector>& parts) {
    Vector sum(parts.front().size());
    for (const Vector& part : parts) add_scaled(sum.data(), 1, part.data(), sum.size());
    return sum;
  }

  const PairSweep& sweep_;
  std::size_t first_target_;
  Vector levels_;
  PairRow base_;  ///< Holds the centre and the scale.
};

/// Adds an edge to an observed sum, and to its tolerance the rounding that it brings.
void observe(Likelihood& likelihood, std::size_t unknown, double term) {
  likelihood.observed[unknown] += term;
  likelihood.tolerance[unknown] += 1e-12 * std::abs(term);
}

void clear_observed(Likelihood& likelihood, std::size_t unknowns) {
  likelihood.observed.assign(unknowns, 0);
  likelihood.tolerance.assign(unknowns, 1e-10);
  likelihood.tolerance.back() = 1e-12;
}

class DistanceEquations final : public Likelihood {
 public:
  DistanceEquations(const NodeSums& sums, const CostSurvey& costs) : sums_(sums) {
    clear_observed(*this, 2);
    for (const double cost : costs.of_edges) {
      observe(*this, 0, 1);
      observe(*this, 1, sums.length(cost));
    }
  }

  double move_to(const Vector& theta) override {
    Vector of_nodes(sums_.unknowns(), theta[0] / 2);
    of_nodes.back() = theta[1];
    totals_ = sums_.moments(of_nodes, nullptr, expected, variance);
    expected = {totals_.p, totals_.pz};
    variance = {totals_.v, totals_.vzz};
    return totals_.log_partition;
  }

  [[nodiscard]] Vector covariance_times(const Vector& x) override {
    return {totals_.v * x[0] + totals_.vz * x[1], totals_.vz * x[0] + totals_.vzz * x[1]};
  }

 private:
  const NodeSums& sums_;
  RowSums totals_;
};

class FitnessDistanceEquations final : public Likelihood {
 public:
  FitnessDistanceEquations(const NodeSums& sums, std::size_t parts)
      : sums_(sums), sketch_(sums.unknowns(), sums.first_target(), parts) {
    clear_observed(*this, sums.unknowns());
  }

  double move_to(const Vector& theta) override {
    theta_ = theta;
    // At first the degrees stand in for their variances.
    sketch_.begin(variance.empty() ? observed : variance);
    const double log_partition = sums_.moments(theta, &sketch_, expected, variance).log_partition;
    sketch_.end(variance);
    return log_partition;
  }

  [[nodiscard]] Vector covariance_times(const Vector& x) override {
    return sums_.covariance_times(theta_, x);
  }
  [[nodiscard]] bool has_sketch() const override { return true; }
  [[nodiscard]] Vector sketch_times(const Vector& x) override { return sketch_.times(x); }

 private:
  const NodeSums& sums_;
  Sketch sketch_;
  Vector theta_;
};

}  // namespace

DistanceSolution solve_distance(const PairSweep& sweep, const CostSurvey& costs, double log_odds) {
  const NodeSums sums(sweep, costs, {});
  DistanceEquations equations(sums, costs);
  return sums.solve(equations, {log_odds, 0});
}

DistanceSolution solve_fitness_and_distance(const Network& network, const PairSweep& sweep,
                                            const CostSurvey& costs, const Fitnesses& start,
                                            double first_slope) {
  const NodeSums sums(sweep, costs, start);
  FitnessDistanceEquations equations(sums, sweep.parts());
  for (std::size_t i = 0; i < network.edges.size(); ++i) {
    const auto [source, target] = network.edges[i];
    if (start.level(source, target) != 0) continue;
    observe(equations, source, 1);
    observe(equations, sums.first_target() + target, 1);
    observe(equations, sums.unknowns() - 1, sums.length(costs.of_edges[i]));
  }
  Vector theta = start.out;
  theta.insert(theta.end(), start.in.begin(), start.in.end());
  theta.push_back(first_slope);
  return sums.solve(equations, std::move(theta));
}

}  // namespace fermigraph
