// Summaries of a stream of values that do not depend on its order, or on how it was divided.
#pragma once

#include <array>
#include <boost/multiprecision/cpp_int.hpp>
#include <cmath>
#include <cstdint>
#include <optional>
#include <vector>

#include "fermigraph/statistics.hpp"

namespace fermigraph {

/// Holds a sum of 2^53 squares of fixed-point values, times 2^53.
using ExactSum = boost::multiprecision::int512_t;

/// `value`, which is below 2^63 in size, in units of 2^-64, rounded towards 0.
inline __int128 fixed_point(double value) {
  // The compiler's own conversion is a slow call.
  const auto whole = static_cast<std::int64_t>(value);
  const double rest = (value - static_cast<double>(whole)) * 0x1p32;
  const auto upper = static_cast<std::int64_t>(rest);
  const auto lower = static_cast<std::int64_t>((rest - static_cast<double>(upper)) * 0x1p32);
  return (__int128{whole} << 64) + (__int128{upper} << 32) + lower;
}

/// A sum of 128-bit terms. It is several times as quick to add to as an `ExactSum`.
class WideSum {
 public:
  void add(unsigned __int128 term) {
    carries_ += __builtin_add_overflow(low_, term, &low_) ? 1 : 0;
  }
  void add(__int128 term) {
    add(static_cast<unsigned __int128>(term));
    carries_ -= term < 0 ? 1 : 0;
  }
  [[nodiscard]] ExactSum value() const;

 private:
  unsigned __int128 low_ = 0;
  std::int64_t carries_ = 0;
};

/// A sum of fixed-point values, divided by `count`.
double fixed_point_mean(const ExactSum& sum, const ExactSum& count);

/// The standard deviation of `count` values, in their units, with n - 1 in the denominator.
double exact_sd(const ExactSum& sum, const ExactSum& squares, std::uint64_t count);

class Accumulator {
 public:
  /// With an observed value, it counts the tails too.
  explicit Accumulator(bool integer, std::optional<double> observed = std::nullopt);

  /// Passes over NaN. Only a `comparable` value counts in the tails.
  void add(double value, bool comparable = true);
  /// Adds the values that another one has summarised.
  void add(const Distribution& part);

  /// Leaves the name and the reason empty.
  [[nodiscard]] Distribution distribution() const;

 private:
  /// Makes the histogram span these values too, in bins no narrower than 2^`least_shift`.
  void widen(double least, double most, int least_shift);

  bool integer_;
  std::uint64_t count_ = 0;
  WideSum sum_;
  std::array<WideSum, 3>
      squares_;  ///< Products of the low halves, of both, and of the high halves.
  ExactSum added_sum_;
  ExactSum added_squares_;
  std::optional<Tails> tails_;
  double tie_width_ = 0;
  double min_ = INFINITY;
  double max_ = -INFINITY;
  /// Bins are the narrowest, in powers of two, of which few enough span the values.
  int shift_;
  __int128 first_bin_ = 0;
  std::vector<std::uint64_t> bins_;
};

/// Throws `std::out_of_range` unless an accumulator could have made it; it may come from a file.
void check_distribution(const Distribution& d);

/// The summary of the values of both. It keeps the name of the first.
Distribution join(const Distribution& a, const Distribution& b);

/// An interval that holds at least the central 95% of the values: their quantiles, rounded outwards
/// to the histogram's bins.
std::array<double, 2> central_band(const Distribution& values);

}  // namespace fermigraph
