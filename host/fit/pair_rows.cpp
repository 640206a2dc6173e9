#include "host/fit/pair_rows.hpp"

#include <algorithm>
#include <bit>

#include "host/fit/pair_moments.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "host/fit/pair_rows.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace fermigraph::HWY_NAMESPACE {
namespace {

constexpr std::size_t lanes = SumParts::count;

HWY_INLINE double length_of(const PairRow& row, std::size_t j) {
  return (row.costs[j] - row.centre) * row.scale;
}

/// For each group of lanes, calls `body(lane, target, moments)` as a vector loop, and then
/// `after(first target, count)`. Short loops let the processor overlap their long chains.
template <class Body, class After>
HWY_INLINE void in_lanes(const PairRow& row, const Body& body, const After& after) {
  SumParts x;
  SumParts small;
  for (std::size_t first = row.targets.begin; first < row.targets.end; first += lanes) {
    const std::size_t count = std::min(lanes, row.targets.end - first);
#pragma omp simd
    for (std::size_t k = 0; k < count; ++k) {
      const std::size_t j = first + k;
      const double free = row.theta.row + row.theta.columns[j] + row.slope * length_of(row, j);
      x[k] = row.level.row + row.level.columns[j] == 0 ? free : -1000;
    }
#pragma omp simd
    for (std::size_t k = 0; k < count; ++k) small[k] = small_odds(x[k]);
#pragma omp simd
    for (std::size_t k = 0; k < count; ++k) body(k, first + k, moments_at(x[k], small[k]));
    after(first, count);
  }
}

HWY_FLATTEN RowSums add_row_moments(const PairRow& shared, const PairSieve& shared_sieve,
                                    double* expected, double* variance) {
  const PairRow row = shared;
  const PairSieve sieve = shared_sieve;
  SumParts p{}, v{}, pz{}, vz{}, vzz{}, logs{};  // NOLINT(readability-isolate-declaration)
  SumParts excess{};  // A product of factors 1 + small, less 1. It saves a logarithm for each pair.
  SumParts own{};
  SumParts margin{};
  const auto take_logarithms = [&] {
    for (std::size_t k = 0; k < lanes; ++k) logs[k] += portable::log1p(excess[k]);
    excess = {};
  };
  const auto add = [&](std::size_t k, std::size_t j, const PairMoments& pair) {
    const double z = length_of(row, j);
    expected[j] += pair.probability;
    variance[j] += own[k] = pair.variance;
    p[k] += pair.probability;
    v[k] += pair.variance;
    pz[k] += pair.probability * z;
    vz[k] += pair.variance * z;
    vzz[k] += pair.variance * z * z;
    logs[k] += pair.linear;
    excess[k] += pair.small + excess[k] * pair.small;
    const double offset = sieve.offset.row + sieve.offset.columns[j];
    margin[k] = pair.variance * (sieve.rate.row + sieve.rate.columns[j]) -
                (offset < 1 ? offset : offset - 1);
  };
  in_lanes(row, add, [&](std::size_t first, std::size_t count) {
    if (first / lanes % 512 == 511) take_logarithms();
    if (sieve.kept == nullptr || sieve.kept->size() >= sieve.most) return;
    namespace hn = hwy::HWY_NAMESPACE;
    const hn::CappedTag<double, 8> tag;
    std::uint64_t hits = 0;
    for (std::size_t k = 0; k < lanes; k += hn::Lanes(tag)) {
      std::array<std::uint8_t, 8> bits{};
      hn::StoreMaskBits(tag, hn::Gt(hn::LoadU(tag, &margin[k]), hn::Zero(tag)), bits.data());
      hits |= std::uint64_t{bits[0]} << k;
    }
    for (hits &= (std::uint64_t{1} << count) - 1; hits != 0; hits &= hits - 1) {
      const std::size_t j = first + std::countr_zero(hits);
      const double least = 1 / (sieve.rate.row + sieve.rate.columns[j]);
      const double weight = own[j - first] >= least ? -own[j - first] : least;
      sieve.kept->push_back({row.source, static_cast<Node>(j), static_cast<float>(weight),
                             static_cast<float>(length_of(row, j))});
    }
  });
  take_logarithms();
  return {p.total(), v.total(), pz.total(), vz.total(), vzz.total(), logs.total()};
}

HWY_FLATTEN void add_row_products(const PairRow& shared, RowAndColumns x, double x_slope,
                                  double* products, std::array<double, 2>& sums) {
  const PairRow row = shared;
  SumParts plain{};
  SumParts by_length{};
  const auto add = [&](std::size_t k, std::size_t j, const PairMoments& pair) {
    const double z = length_of(row, j);
    const double y = pair.variance * (x.row + x.columns[j] + x_slope * z);
    products[j] += y;
    plain[k] += y;
    by_length[k] += y * z;
  };
  in_lanes(row, add, [](std::size_t /*first*/, std::size_t /*count*/) {});
  sums = {plain.total(), by_length.total()};
}

/// With the kind of cost known to the compiler, the loop has no branch.
template <bool Sphere, bool Logarithmic>
HWY_INLINE void turn_into_costs(const SpatialEnergy& shared, double* squares, std::size_t count) {
  const SpatialEnergy energy{0, Sphere, Logarithmic, shared.scale, shared.offset};
  for (std::size_t i = 0; i < count; ++i) squares[i] = energy.cost(squares[i]);
}

HWY_FLATTEN void fill_spatial_costs(const SpatialEnergy& energy, const double* periods,
                                    const double* axes, std::size_t nodes, Node source,
                                    Span targets, double* costs) {
  constexpr std::size_t strip = 1024;  // Stays in the first cache.
  for (std::size_t first = targets.begin; first < targets.end; first += strip) {
    const std::size_t count = std::min(strip, targets.end - first);
    double* values = costs + first;
    std::fill_n(values, count, 0);
    for (std::size_t axis = 0; axis < energy.dimensions; ++axis) {
      const double own = axes[axis * nodes + source];
      const double period = periods[axis];
      const double* others = axes + axis * nodes + first;
#pragma omp simd
      for (std::size_t i = 0; i < count; ++i) {
        const double gap = wrapped(own - others[i], period);
        values[i] += gap * gap;
      }
    }
    if (energy.sphere && energy.logarithmic) turn_into_costs<true, true>(energy, values, count);
    if (energy.sphere && !energy.logarithmic) turn_into_costs<true, false>(energy, values, count);
    if (!energy.sphere && energy.logarithmic) turn_into_costs<false, true>(energy, values, count);
    if (!energy.sphere && !energy.logarithmic) turn_into_costs<false, false>(energy, values, count);
  }
}

}  // namespace
}  // namespace fermigraph::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fermigraph {

HWY_EXPORT(add_row_moments);
HWY_EXPORT(add_row_products);
HWY_EXPORT(fill_spatial_costs);

RowSums add_row_moments(const PairRow& row, const PairSieve& sieve, double* expected,
                        double* variance) {
  return HWY_DYNAMIC_DISPATCH(add_row_moments)(row, sieve, expected, variance);
}

std::array<double, 2> add_row_products(const PairRow& row, RowAndColumns x, double x_slope,
                                       double* products) {
  std::array<double, 2> sums{};
  HWY_DYNAMIC_DISPATCH(add_row_products)(row, x, x_slope, products, sums);
  return sums;
}

void fill_spatial_costs(const SpatialEnergy& energy, const double* periods, const double* axes,
                        std::size_t nodes, Node source, Span targets, double* costs) {
  HWY_DYNAMIC_DISPATCH(fill_spatial_costs)(energy, periods, axes, nodes, source, targets, costs);
}

}  // namespace fermigraph
#endif
