#include "host/fit/sketch.hpp"

#include <algorithm>
#include <cmath>

#include "host/model/random_values.hpp"
#include "host/support/parallel.hpp"

namespace fermigraph {

Sketch::Sketch(std::size_t unknowns, std::size_t first_target, std::size_t parts)
    : first_target_(first_target),
      pairs_for_each_(std::max(48.0, 0x1p17 / static_cast<double>(unknowns))),
      rates_(unknowns),
      parts_(parts) {}

void Sketch::begin(const Vector& variance) {
  for (std::size_t i = 0; i < rates_.size(); ++i)
    rates_[i] = pairs_for_each_ / std::max(variance[i], 1e-16);
  offsets_ = random_uniforms(rates_.size(), 0, Purpose::pair_estimate, samples_++);
  for (Part& part : parts_) part.pairs.clear();
}

PairSieve Sketch::sieve(std::size_t part, Node source) {
  // The rates come from the last step, and may be far too high.
  const auto most = 4 * static_cast<std::size_t>(pairs_for_each_) * rates_.size() / parts_.size();
  return {{rates_[source], &rates_[first_target_]},
          {offsets_[source], &offsets_[first_target_]},
          &parts_[part].pairs,
          most};
}

void Sketch::end(const Vector& variance) {
  Vector rest = variance;  // Of the pairs that were not sure to be kept.
  Vector sampled(variance.size());
  for (Part& part : parts_) {
    for (KeptPair& pair : part.pairs) {
      Vector& sums = pair.weight < 0 ? rest : sampled;
      sums[pair.source] += pair.weight;
      sums[first_target_ + pair.target] += pair.weight;
      sums.back() += double{pair.weight} * pair.z * pair.z;
      pair.weight = std::abs(pair.weight);
    }
  }
  // An island's weak ties to the mainland are seldom sampled, yet they alone hold it in place.
  diagonal_.resize(variance.size());
  for (std::size_t i = 0; i < variance.size(); ++i)
    diagonal_[i] = 1e-9 * variance[i] + (sampled[i] < rest[i] / 2 ? rest[i] - sampled[i] : 0);
}

Vector Sketch::times(const Vector& x) const {
  std::vector sums(std::min<std::size_t>(parts_.size(), 8), Vector(x.size()));
  parallel_for(sums.size(), [&](std::size_t group) {
    double* sum = sums[group].data();
    const double x_slope = x.back();
    double by_length = 0;
    for (std::size_t part = group; part < parts_.size(); part += sums.size()) {
      for (const KeptPair& pair : parts_[part].pairs) {
        const std::size_t target = first_target_ + pair.target;
        const double y = pair.weight * (x[pair.source] + x[target] + x_slope * pair.z);
        sum[pair.source] += y;
        sum[target] += y;
        by_length += y * pair.z;
      }
    }
    sums[group].back() = by_length;
  });
  Vector product(x.size());
  for (std::size_t i = 0; i < x.size(); ++i) product[i] = diagonal_[i] * x[i];
  for (const Vector& sum : sums) add_scaled(product.data(), 1, sum.data(), sum.size());
  return product;
}

}  // namespace fermigraph
