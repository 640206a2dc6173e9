// Logarithm and exponential with the same bits on every CPU and GPU.
//
// Standard libraries differ in the last place, and one such bit can change an edge. These use only
// IEEE addition, multiplication and division, without branches, so they also vectorise. Both are
// within a few units in the last place.
#pragma once

#include <bit>
#include <cstdint>
#include <limits>
#include <numbers>
#include <type_traits>

#ifdef __CUDACC__
#define HOST_DEVICE __host__ __device__ __forceinline__
#else
#define HOST_DEVICE __attribute__((always_inline)) inline
#endif

#ifdef __CUDA_ARCH__
#define PRAGMA_OF(words) _Pragma(#words)
#define UNROLL_ON_GPU(times) PRAGMA_OF(unroll times)
#else
#define UNROLL_ON_GPU(times)
#endif

namespace fermigraph::portable {

template <class Real>
struct Format {
  static constexpr bool single = std::is_same_v<Real, float>;
  using Bits = std::conditional_t<single, std::int32_t, std::int64_t>;
  static constexpr int fraction_bits = std::numeric_limits<Real>::digits - 1;
  static constexpr Bits exponent_bias = std::numeric_limits<Real>::max_exponent - 1;
  /// exp is a normal number for arguments up to this size.
  static constexpr Real exp_limit = single ? 87 : 708;
};

template <class T>
HOST_DEVICE T min(T a, T b) {
  return b < a ? b : a;
}

template <class T>
HOST_DEVICE T max(T a, T b) {
  return a < b ? b : a;
}

/// Sum over k = First..Last of x^(k - First) / (2k + 1): the tail of the series for atanh.
template <int First, int Last, class Real>
HOST_DEVICE Real atanh_series(Real x) {
  constexpr auto coefficient = static_cast<Real>(1.0 / (2 * First + 1));
  if constexpr (First == Last) {
    return coefficient;
  } else {
    return coefficient + x * atanh_series<First + 1, Last>(x);
  }
}

/// Sum over k = First..Last of x^(k - First) / k!, where Factorial is First!.
template <int First, int Last, std::int64_t Factorial, class Real>
HOST_DEVICE Real exp_series(Real x) {
  constexpr auto coefficient = static_cast<Real>(1.0 / Factorial);
  if constexpr (First == Last) {
    return coefficient;
  } else {
    return coefficient + x * exp_series<First + 1, Last, Factorial*(First + 1)>(x);
  }
}

/// Base-2 logarithm of a positive normal number.
template <class Real>
HOST_DEVICE Real log2(Real x) {
  using F = Format<Real>;
  using Bits = typename F::Bits;
  // x = m * 2^exponent with m in [1/sqrt(2), sqrt(2)), and ln(m) = 2 atanh((m - 1)/(m + 1)).
  constexpr auto least = std::bit_cast<Bits>(std::numbers::sqrt2_v<Real> / 2);
  const auto bits = std::bit_cast<Bits>(x);
  const Bits exponent = (bits - least) >> F::fraction_bits;
  const auto m = std::bit_cast<Real>(bits - (exponent << F::fraction_bits));
  const Real s = (m - 1) / (m + 1);
  const Real series = atanh_series<0, (F::single ? 4 : 10)>(s * s);
  // AVX2 converts 32-bit integers only.
  return static_cast<Real>(static_cast<std::int32_t>(exponent)) +
         (2 * std::numbers::log2e_v<Real> * s) * series;
}

/// Natural logarithm of a positive normal number.
HOST_DEVICE double log(double x) { return std::numbers::ln2 * log2(x); }

/// ln(1 + x) for x > -1, accurate near 0 (Kahan's correction for the rounding of 1 + x).
HOST_DEVICE double log1p(double x) {
  const double sum = 1 + x;
  return sum == 1 ? x : log(sum) * (x / (sum - 1));
}

/// exp(x) for x <= 0; 0 where the result would be subnormal.
template <class Real>
HOST_DEVICE Real exp_negative(Real x) {
  using F = Format<Real>;
  using Bits = typename F::Bits;
  // Adding this rounds to an integer, which lands in the low bits.
  constexpr auto rounder = static_cast<Real>(Bits{3} << (F::fraction_bits - 1));
  // ln 2 in two parts, the first short enough that its product with n is exact (Cody and Waite).
  constexpr Real ln2_head = F::single ? 0x1.62e4p-1 : 0x1.62e42feep-1;
  constexpr Real ln2_tail = F::single ? 0x1.7f7d1cp-20 : 0x1.a39ef35793c76p-33;
  const Real clamped = max(x, -F::exp_limit);
  const Real shifted = clamped * std::numbers::log2e_v<Real> + rounder;
  const Real n = shifted - rounder;
  const Real r = (clamped - n * ln2_head) - n * ln2_tail;
  const Bits power = std::bit_cast<Bits>(shifted) - std::bit_cast<Bits>(rounder);
  const auto scale = std::bit_cast<Real>((power + F::exponent_bias) << F::fraction_bits);
  const Real value = scale * exp_series<0, (F::single ? 7 : 13), 1>(r);
  return x < -F::exp_limit ? 0 : value;
}

}  // namespace fermigraph::portable
