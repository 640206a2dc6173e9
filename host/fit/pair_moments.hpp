#pragma once

#include <array>
#include <numeric>

#include "kernels/portable.hpp"

namespace fermigraph {

/// A sum is kept in these parts, whatever the width of a vector, and so has the same bits.
struct alignas(64) SumParts : std::array<double, 32> {
  static constexpr std::size_t count = 32;

  [[nodiscard]] double total() const { return std::accumulate(begin(), end(), 0.0); }
};

/// What a pair adds to the sums of a fit. Its part of ln Z is linear + ln(1 + small).
struct PairMoments {
  double probability;
  double variance;
  double linear;
  double small;
};

/// The odds of the rarer outcome, at the log-odds x.
HOST_DEVICE double small_odds(double x) { return portable::exp_negative(x < 0 ? x : -x); }

/// `small` is `small_odds(x)`.
HOST_DEVICE PairMoments moments_at(double x, double small) {
  const double likelier = 1 / (1 + small);
  const double rarer = small * likelier;
  return {x < 0 ? rarer : likelier, rarer * likelier, portable::max(x, 0.0), small};
}

}  // namespace fermigraph
