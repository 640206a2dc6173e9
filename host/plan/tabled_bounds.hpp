// Bounds on the logarithm and the logistic function, each from one look-up in a table. A plan needs
// millions of bounds, and loses little if they are wide by 1%.
#pragma once

#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numbers>

#include "kernels/fermi.hpp"

namespace fermigraph {

/// Within 0.004 of ln x, which counts as -inf below the least normal number.
class LogBounds {
 public:
  static const LogBounds& table() {
    static const LogBounds bounds;
    return bounds;
  }

  /// The margin covers the rounding here and in `portable::log`.
  [[nodiscard]] double below(double x) const { return at(step_of(x)) - 0x1p-36; }
  [[nodiscard]] double above(double x) const { return at(step_of(x) + 1) + 0x1p-36; }

 private:
  static constexpr int step_bits = 8;
  static constexpr std::size_t steps = 1 << step_bits;  ///< In each octave.

  LogBounds() {
    for (std::size_t i = 0; i < steps; ++i)
      fractions_[i] = portable::log(1 + static_cast<double>(i) / steps);
    octaves_[0] = -static_cast<double>(INFINITY);
    for (std::size_t i = 1; i < octaves_.size(); ++i)
      octaves_[i] = (static_cast<double>(i) - 1023) * std::numbers::ln2;
  }

  static std::size_t step_of(double x) {
    return std::bit_cast<std::uint64_t>(x) << 1 >> (53 - step_bits);
  }

  [[nodiscard]] double at(std::size_t step) const {
    return octaves_[step / steps] + fractions_[step % steps];
  }

  std::array<double, steps> fractions_{};
  std::array<double, 2049> octaves_{};
};

/// The logistic function at the multiples of 1/64 on either side of x, in single precision. Beyond
/// the table, that is 0 or 1.
class LogisticBounds {
 public:
  static const LogisticBounds& table() {
    static const LogisticBounds bounds;
    return bounds;
  }

  [[nodiscard]] float below(double x) const { return values_[step_of(x)]; }
  [[nodiscard]] float above(double x) const { return values_[step_of(x) + 1]; }

 private:
  static constexpr int least = -105;
  static constexpr int most = 18;
  static constexpr int steps = 64;  ///< In each unit.

  LogisticBounds() {
    for (std::size_t i = 0; i < values_.size(); ++i)
      values_[i] = static_cast<float>(logistic(least + static_cast<double>(i) / steps));
  }

  [[nodiscard]] std::size_t step_of(double x) const {
    return static_cast<std::int32_t>(
        portable::min(portable::max((x - least) * steps, first_), last_));
  }

  /// As constants, these would tempt compilers to branch.
  double first_ = 0;
  double last_ = (most - least) * steps;
  std::array<float, (most - least) * steps + 2> values_{};
};

}  // namespace fermigraph
