#include "host/fit/distance_equations.hpp"

#include <functional>
#include <numeric>

#include "host/fit/pair_moments.hpp"
#include "host/fit/sketch.hpp"

namespace fermigraph {
namespace {

/// Sums over the free pairs, for each node as a source, then from `first_target` for each as a
/// target, and last for the slope.
class NodeSums {
 public:
  NodeSums(const Network& network, const PairSweep& sweep, const CostSurvey& costs,
           const Fitnesses& fixing)
      : network_(network),
        costs_(costs),
        sweep_(sweep),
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
  [[nodiscard]] std::size_t parts() const { return sweep_.parts(); }
  [[nodiscard]] Block pairs() const { return sweep_.energies().pair_block(); }

  /// Calls `visit(edge, z)` for each edge that is free.
  template <class Visit>
  void for_each_edge(const Visit& visit) const {
    for (std::size_t i = 0; i < network_.edges.size(); ++i) {
      const Edge edge = network_.edges[i];
      if (levels_[edge.source] + levels_[first_target_ + edge.target] == 0)
        visit(edge, (costs_.of_edges[i] - base_.centre) * base_.scale);
    }
  }

  /// Returns the sums over the pairs of every `stride`-th source. It fills `sketch` too, if there
  /// is one.
  RowSums moments(const Vector& theta, Sketch* sketch, Vector& expected, Vector& variance,
                  std::size_t stride = 1) const {
    std::vector<RowSums> totals(sweep_.parts());
    std::vector p(sweep_.parts(), Vector(unknowns()));
    std::vector v = p;
    const PairSieve closed{at(levels_, 0), at(levels_, 0)};
    sweep_.run(
        [&](std::size_t part, Node source, Span targets, const double* costs) {
          const RowSums row =
              add_row_moments(row_at(theta, source, targets, costs),
                              sketch != nullptr ? sketch->sieve(part, source) : closed,
                              &p[part][first_target_], &v[part][first_target_]);
          p[part][source] += row.p;
          v[part][source] += row.v;
          add(totals[part], row);
        },
        stride);
    RowSums total;
    for (const RowSums& part : totals) add(total, part);
    (expected = sum_of(p)).back() = total.pz;
    (variance = sum_of(v)).back() = total.vzz;
    return total;
  }

  /// The sums over all pairs where the costs are listed, and the nodes are alike.
  [[nodiscard]] RowSums moments(const Spectrum& spectrum, double log_odds, double slope) const {
    RowSums total;
    for (const Shell& shell : spectrum.shells()) {
      const double z = (shell.energy - base_.centre) * base_.scale;
      const double x = log_odds + slope * z;
      const PairMoments pair = moments_at(x, small_odds(x));
      const double p = shell.pairs * pair.probability;
      const double v = shell.pairs * pair.variance;
      add(total, {p, v, p * z, v * z, v * z * z,
                  shell.pairs * (pair.linear + portable::log1p(pair.small))});
    }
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

  const Network& network_;
  const CostSurvey& costs_;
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

/// Adds a log-odds, which the two ends of a pair share, and a slope to those of the nodes.
Vector shifted(Vector of_nodes, const Vector& change) {
  const double slope = of_nodes.back() + change[1];
  for (double& theta : of_nodes) theta += change[0] / 2;
  of_nodes.back() = slope;
  return of_nodes;
}

/// The two unknowns are a log-odds and a slope. Only the edges of every `stride`-th source count.
class DistanceEquations final : public Likelihood {
 public:
  using Moments = std::function<RowSums(const Vector& theta)>;

  /// The unknowns are a change to `base`.
  DistanceEquations(const NodeSums& sums, const Vector& base, std::size_t stride)
      : DistanceEquations(sums, stride, [&sums, base, stride](const Vector& theta) {
          Vector node_expected;
          Vector node_variance;
          return sums.moments(shifted(base, theta), nullptr, node_expected, node_variance, stride);
        }) {}

  DistanceEquations(const NodeSums& sums, std::size_t stride, Moments moments)
      : moments_(std::move(moments)) {
    clear_observed(*this, 2);
    sums.for_each_edge([&](Edge edge, double z) {
      if (edge.source % stride != 0) return;
      observe(*this, 0, 1);
      observe(*this, 1, z);
    });
  }

  double move_to(const Vector& theta) override {
    totals_ = moments_(theta);
    expected = {totals_.p, totals_.pz};
    variance = {totals_.v, totals_.vzz};
    return totals_.log_partition;
  }

  [[nodiscard]] Vector covariance_times(const Vector& x) override {
    return {totals_.v * x[0] + totals_.vz * x[1], totals_.vz * x[0] + totals_.vzz * x[1]};
  }

 private:
  Moments moments_;
  RowSums totals_;
};

class FitnessDistanceEquations final : public Likelihood {
 public:
  explicit FitnessDistanceEquations(const NodeSums& sums)
      : sums_(sums), sketch_(sums.unknowns(), sums.first_target(), sums.parts()) {
    clear_observed(*this, sums.unknowns());
    sums.for_each_edge([&](Edge edge, double z) {
      observe(*this, edge.source, 1);
      observe(*this, sums.first_target() + edge.target, 1);
      observe(*this, sums.unknowns() - 1, z);
    });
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

/// From a slope of 0, each step can do little more than double it. In a large network, those steps
/// are taken on a few of the sources. Returns `start` if that is not worth it or finds no maximum.
Vector head_start(const NodeSums& sums, const Vector& base, const Vector& start) {
  constexpr std::size_t stride = 16;
  if (sums.pairs().rows.size() < 64 * stride) return start;
  DistanceEquations few(sums, base, stride);
  if (few.observed[0] < 100) return start;
  const DistanceSolution found = sums.solve(few, start);
  return found.frozen() ? start : found.maximum.theta;
}

}  // namespace

DistanceSolution solve_distance(const Network& network, const PairSweep& sweep,
                                const CostSurvey& costs, double log_odds) {
  const NodeSums sums(network, sweep, costs, {});
  if (const Spectrum* spectrum = sweep.energies().spectrum()) {
    DistanceEquations equations(
        sums, 1, [&](const Vector& theta) { return sums.moments(*spectrum, theta[0], theta[1]); });
    return sums.solve(equations, {log_odds, 0});
  }
  const Vector zeros(sums.unknowns());
  DistanceEquations equations(sums, zeros, 1);
  return sums.solve(equations, head_start(sums, zeros, {log_odds, 0}));
}

DistanceSolution solve_fitness_and_distance(const Network& network, const PairSweep& sweep,
                                            const CostSurvey& costs, const Fitnesses& start,
                                            double first_slope) {
  const NodeSums sums(network, sweep, costs, start);
  FitnessDistanceEquations equations(sums);
  Vector theta = start.out;
  theta.insert(theta.end(), start.in.begin(), start.in.end());
  theta.push_back(first_slope);
  if (first_slope == 0) {
    // A slope that the degrees leave open must stay at 0, so only a clear surplus moves it.
    equations.move_to(theta);
    const double surplus = equations.observed.back() - equations.expected.back();
    if (surplus * surplus > 100 * equations.variance.back())
      theta = shifted(theta, head_start(sums, theta, {0, 0}));
  }
  return sums.solve(equations, std::move(theta));
}

}  // namespace fermigraph
