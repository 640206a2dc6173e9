// The laws of the weight that a draw adds. Each turns one random word into a weight, by inversion.
#pragma once

#include <cmath>
#include <cstdint>

#include "kernels/portable.hpp"

namespace fermigraph {

enum class WeightFamily : std::uint8_t { affine, normal, lognormal, table };

/// With u uniform on (0, 1), a weight is
///   affine      shift + scale * u
///   normal      shift + scale * z within [low, high], where z is the normal quantile of p0 + dp*u
///   lognormal   the exponential of that
///   table       one of `size` listed values, from `first` on
struct WeightSampler {
  WeightFamily family = WeightFamily::affine;
  double shift = 0;
  double scale = 0;
  double p0 = 0;
  double dp = 1;
  double low = 0;
  double high = 0;
  std::uint32_t first = 0;
  std::uint32_t size = 0;
};

/// The midpoint of one of 2^32 equal cells of (0, 1). Every instruction set converts signed words.
HOST_DEVICE double word_uniform(std::uint32_t word) {
  return static_cast<double>(static_cast<std::int32_t>(word)) * 0x1p-32 + (0.5 + 0x1p-33);
}

/// Horner's rule; the coefficients start with the constant term.
template <class... Rest>
HOST_DEVICE double polynomial(double x, double constant, Rest... rest) {
  if constexpr (sizeof...(rest) == 0) {
    return constant;
  } else {
    return constant + x * polynomial(x, rest...);
  }
}

/// The standard normal quantile to a relative 1.2e-9, by Acklam's rational approximations.
HOST_DEVICE double normal_quantile(double p) {
  const double q = p - 0.5;
  const double r = q * q;
  const double tail = portable::max(portable::min(p, 1 - p), 1e-300);
  const double s = std::sqrt(-2 * portable::log(tail));
  const double inner = q * polynomial(r, 2.506628277459239, -30.66479806614716, 138.3577518672690,
                                      -275.9285104469687, 220.9460984245205, -39.69683028665376);
  const double inner_divisor =
      polynomial(r, 1.0, -13.28068155288572, 66.80131188771972, -155.6989798598866,
                 161.5858368580409, -54.47609879822406);
  const double outer = polynomial(s, 2.938163982698783, 4.374664141464968, -2.549732539343734,
                                  -2.400758277161838, -0.3223964580411365, -0.007784894002430293);
  const double outer_divisor = polynomial(s, 1.0, 3.754408661907416, 2.445134137142996,
                                          0.3224671290700398, 0.007784695709041462);
  const double signed_outer = q < 0 ? outer : -outer;
  const bool central = tail >= 0.02425;
  return (central ? inner : signed_outer) / (central ? inner_divisor : outer_divisor);
}

HOST_DEVICE double affine_weight(double shift, double scale, std::uint32_t word) {
  return shift + scale * word_uniform(word);
}

HOST_DEVICE double normal_weight(double shift, double scale, double p0, double dp, double low,
                                 double high, std::uint32_t word) {
  const double value = shift + scale * normal_quantile(affine_weight(p0, dp, word));
  return portable::min(portable::max(value, low), high);
}

HOST_DEVICE double exponential(double x) {
  const double small = portable::exp_negative(portable::min(x, -x));
  return (x < 0 ? small : 1.0) / (x < 0 ? 1.0 : small);
}

}  // namespace fermigraph
