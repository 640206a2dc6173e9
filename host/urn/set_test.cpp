// The default test: each edge's mean against the set's, and whether an edge's past predicts its
// next weight. Neither depends on the unit of the weights, or needs the initial ones.
#include <algorithm>
#include <atomic>
#include <numeric>

#include "host/support/parallel.hpp"
#include "host/urn/analysis.hpp"
#include "kernels/random.hpp"

namespace fermigraph {
namespace {

/// The edge's mean against that of the set's draws from other edges.
double edge_z(const EdgeMoments& edge, const EdgeMoments& set, bool inside) {
  const double others = set.draws - (inside ? edge.draws : 0);
  if (edge.draws < least_edge_draws || others < least_pooled_draws) return NAN;
  double difference = edge.mean() - set.mean();
  double squares = set.squares;
  if (inside) {
    squares -= edge.squares + difference * difference * edge.draws * set.draws / others;
    difference *= set.draws / others;
  }
  const double pooled = floored_variance(squares / (others - 1), set.mean());
  const double own = std::max(edge.variance() + difference * difference, pooled);
  return difference / std::sqrt(own / edge.draws + pooled / others);
}

/// Holm's step-down adjustment, in place, of the values that are not NaN.
void adjust(std::vector<double>& p) {
  std::vector<std::uint32_t> order;
  for (std::uint32_t i = 0; i < p.size(); ++i) {
    if (!std::isnan(p[i])) order.push_back(i);
  }
  std::ranges::sort(order, {}, [&](std::uint32_t i) { return p[i]; });
  double largest = 0;
  for (std::size_t i = 0; i < order.size(); ++i) {
    largest = std::max(largest, p[order[i]] * static_cast<double>(order.size() - i));
    p[order[i]] = std::min(largest, 1.0);
  }
}

template <class Real>
double forecast_of(const std::vector<Real>& values, const std::vector<Real>& factors) {
  double past = 0, sum = 0, squares = 0;
  for (std::size_t i = 0; i < values.size(); ++i)
    add_forecast(values[i], factors[i], past, sum, squares);
  return forecast_statistic(sum, squares);
}

double resampled_p(std::uint64_t hits, std::uint64_t resamples) {
  return static_cast<double>(hits + 1) / static_cast<double>(resamples + 1);
}

/// Shuffles the weights and draws an edge for each. Drawing in proportion to mass is drawing any
/// edge alike or, in proportion to its weight, the edge of an earlier event.
EventLog replay(const Study& study, double initial, std::uint32_t resample) {
  const RandomStream stream{study.seed, Purpose::urn_replay, study.sample, resample};
  const auto size = static_cast<std::uint32_t>(study.events.size());
  EventLog log{static_cast<std::uint32_t>(study.options.urn_edges),
               std::vector<std::uint32_t>(size),
               {study.events.weights.begin(), study.events.weights.end()}};
  const double start = initial * log.edge_count;
  std::vector<double> added(size);  // Before each event.
  for (std::uint32_t i = 0; i < size; ++i) {
    const RandomBlock bits = stream.block(i);
    std::swap(log.weights[i], log.weights[i + uniform_below(size - i, bits.x, bits.y)]);
    if (i > 0) added[i] = added[i - 1] + log.weights[i - 1];
    const double ball = open_uniform(bits.z, bits.w) * (start + added[i]);
    if (i == 0 || ball < start) {
      log.edges[i] = std::min(static_cast<std::uint32_t>(ball / initial), log.edge_count - 1);
    } else {
      const auto later = std::upper_bound(added.begin(), added.begin() + i, ball - start);
      log.edges[i] = log.edges[later - added.begin() - 1];
    }
  }
  return log;
}

}  // namespace

TestedSet select(const Events& events, const DominanceOptions& options) {
  if (!options.set.empty()) return {options.set, events};
  std::vector<std::uint32_t> top = rank_edges(moments_of(events.first_half()));
  top.resize(options.top);
  std::ranges::sort(top);
  return {std::move(top), events.second_half()};
}

double forecast(const TestedSet& tested, ShuffleInput* input) {
  const WeightsByEdge grouped(tested.events);
  std::vector<double> values, factors;
  for (const std::uint32_t edge : tested.set) {
    double earlier = 0;
    for (const double weight : grouped.of(edge)) {
      values.push_back(weight);
      factors.push_back(earlier == 0 ? 0 : 1 / std::sqrt(earlier));
      earlier += 1;
    }
  }
  if (values.empty()) return 0;
  const auto [low, high] = std::ranges::minmax(values);
  if (low == high) return 0;
  const double mean =
      std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
  // T has no unit, and these values fit single precision in any.
  for (double& value : values) value = (value - mean) / (high - low);
  if (input != nullptr) {
    input->values.assign(values.begin(), values.end());
    input->factors.assign(factors.begin(), factors.end());
  }
  return forecast_of(values, factors);
}

SetTest set_test(const Study& study, ShuffleInput& input) {
  const TestedSet tested = select(study.events, study.options);
  SetTest test{tested.set, tested.events.size()};
  input.sample = study.sample;
  test.statistic = forecast(tested, &input);
  if (study.options.initial) {
    test.p_resimulated = resimulation_test(study, *study.options.initial, test.statistic);
  }

  const Moments moments = moments_of(tested.events);
  const EdgeMoments set = pool(moments, test.set);
  const std::vector<bool> inside = membership(study.events.edge_count, test.set);
  test.p_lower = test.set.size() == moments.size() ? NAN : 0;
  for (std::uint32_t edge = 0; edge < moments.size(); ++edge) {
    const double z = edge_z(moments[edge], set, inside[edge]);
    test.z.push_back(z);
    if (std::isnan(z)) {
      test.p_adjusted.push_back(NAN);
    } else {
      test.p_adjusted.push_back(inside[edge] ? 2 * upper_tail(std::abs(z)) : upper_tail(z));
    }
    if (!inside[edge]) test.p_lower = std::max(test.p_lower, std::isnan(z) ? 1 : upper_tail(-z));
  }
  adjust(test.p_adjusted);
  for (const std::uint32_t edge : study.rank) {
    const double p = test.p_adjusted[edge];
    if (std::isnan(p)) {
      test.untestable.push_back(edge);
      continue;
    }
    if (p <= study.options.alpha) test.flagged.push_back(edge);
    test.p_edge = std::min(test.p_edge, p);
  }
  return test;
}

void permutation_tests(std::span<SetTest> tests, std::span<const ShuffleInput> inputs,
                       std::uint64_t seed, std::uint64_t resamples, const UrnBackend& backend,
                       const Execution& execution) {
  // The observed T is taken from the same rounded values as the resampled ones, so ties stay ties.
  std::vector<double> observed;
  for (const ShuffleInput& input : inputs)
    observed.push_back(forecast_of(input.values, input.factors));
  std::vector<std::uint64_t> hits(inputs.size());
  const auto count = [&](std::size_t i, std::uint64_t first, std::span<const double> values) {
    hits[i] +=
        std::ranges::count_if(values, [&](double t) { return t >= observed[i] - tie_tolerance; });
    if (!execution.progress) return;
    execution.progress("shuffling", static_cast<double>(i * resamples + first + values.size()) /
                                        static_cast<double>(inputs.size() * resamples));
    if (backend.select) backend.select();
  };
  backend.use().shuffle(inputs, seed, resamples, 2 * backend.batch_bytes(execution),
                        backend.shuffle_groups, count);
  for (std::size_t i = 0; i < tests.size(); ++i) {
    tests[i].p_perm = resampled_p(hits[i], resamples);
    tests[i].p_set = std::min(1.0, 2 * std::min(tests[i].p_perm, tests[i].p_edge));
  }
}

double resimulation_test(const Study& study, double initial, double observed) {
  std::atomic<std::uint64_t> hits = 0;
  parallel_for(study.options.resamples, [&](std::size_t resample) {
    const EventLog log = replay(study, initial, resample);
    if (forecast(select(Events::of(log), study.options), nullptr) >= observed - tie_tolerance)
      ++hits;
  });
  return resampled_p(hits, study.options.resamples);
}

}  // namespace fermigraph
