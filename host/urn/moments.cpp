#include "host/urn/moments.hpp"

#include <algorithm>
#include <boost/math/special_functions/erf.hpp>
#include <numeric>

#include "fermigraph/urn_analysis.hpp"

namespace fermigraph {

Moments moments_of(const Events& events) {
  Moments moments(events.edge_count);
  for (std::size_t i = 0; i < events.size(); ++i) {
    moments[events.edges[i]].draws += 1;
    moments[events.edges[i]].total += events.weights[i];
  }
  // The second pass also sums the deviations, which takes out the rounding of the mean.
  std::vector<double> deviations(events.edge_count);
  for (std::size_t i = 0; i < events.size(); ++i) {
    EdgeMoments& edge = moments[events.edges[i]];
    const double deviation = events.weights[i] - edge.mean();
    edge.squares += deviation * deviation;
    deviations[events.edges[i]] += deviation;
  }
  for (std::size_t i = 0; i < moments.size(); ++i) {
    EdgeMoments& edge = moments[i];
    edge.squares -= deviations[i] * deviations[i] / std::max(edge.draws, 1.0);
    if (edge.variance() <= 1e-24 * edge.mean() * edge.mean()) edge.squares = 0;
  }
  return moments;
}

std::vector<std::uint32_t> rank_edges(const Moments& moments) {
  std::vector<std::uint32_t> rank(moments.size());
  std::ranges::iota(rank, 0);
  std::ranges::sort(rank, {}, [&](std::uint32_t e) { return std::pair(-moments[e].total, e); });
  return rank;
}

EdgeMoments pool(const Moments& moments, std::span<const std::uint32_t> edges) {
  EdgeMoments all;
  for (const std::uint32_t edge : edges) {
    all.draws += moments[edge].draws;
    all.total += moments[edge].total;
  }
  for (const std::uint32_t edge : edges) {
    const double offset = moments[edge].mean() - all.mean();
    all.squares += moments[edge].squares + moments[edge].draws * offset * offset;
  }
  return all;
}

std::vector<bool> membership(std::uint32_t edge_count, std::span<const std::uint32_t> edges) {
  std::vector<bool> inside(edge_count);
  for (const std::uint32_t edge : edges) inside[edge] = true;
  return inside;
}

WeightsByEdge::WeightsByEdge(const Events& events)
    : weights(events.size()), starts(std::size_t{events.edge_count} + 1) {
  for (const std::uint32_t edge : events.edges) ++starts[edge + 1];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<std::size_t> next = starts;
  for (std::size_t i = 0; i < events.size(); ++i)
    weights[next[events.edges[i]]++] = events.weights[i];
}

double upper_tail(double z) {
  return std::max(std::erfc(z / std::numbers::sqrt2) / 2, least_p_value);
}

double upper_quantile(double tail) { return std::numbers::sqrt2 * boost::math::erfc_inv(2 * tail); }

}  // namespace fermigraph
