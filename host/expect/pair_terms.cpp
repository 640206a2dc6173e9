#include "host/expect/pair_terms.hpp"

#include <algorithm>

#include "host/fit/pair_moments.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "host/expect/pair_terms.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace fermigraph::HWY_NAMESPACE {
namespace {

/// Short loops let the processor overlap their long chains.
HWY_FLATTEN Totals sum_batch(const PairBatch& batch, const FermiLaw& law) {
  SumParts edges{}, variance{}, energy{};          // NOLINT(readability-isolate-declaration)
  SumParts entropy{}, log_partition{}, binding{};  // NOLINT(readability-isolate-declaration)
  SumParts small;
  SumParts remainder;
  const double level = law.level;
  const double side = law.beta < 0 ? -1 : 1;
  for (std::size_t first = 0; first < batch.size; first += SumParts::count) {
    const std::size_t count = std::min(SumParts::count, batch.size - first);
    const double* x = &batch.log_odds[first];
    const double* eps = &batch.energy[first];
    const double* pairs = &batch.pairs[first];
#pragma omp simd
    for (std::size_t k = 0; k < count; ++k) small[k] = small_odds(x[k]);
#pragma omp simd
    for (std::size_t k = 0; k < count; ++k) remainder[k] = portable::log1p(small[k]);
#pragma omp simd
    for (std::size_t k = 0; k < count; ++k) {
      const PairMoments pair = moments_at(x[k], small[k]);
      const double surprise = small[k] == 0 ? 0 : std::abs(x[k]);
      const double depth = level - eps[k];
      edges[k] += pairs[k] * pair.probability;
      variance[k] += pairs[k] * pair.variance;
      energy[k] += pairs[k] * pair.probability * eps[k];
      entropy[k] += pairs[k] * (remainder[k] + surprise * pair.variance * (1 + small[k]));
      log_partition[k] += pairs[k] * (pair.linear + remainder[k]);
      binding[k] += pairs[k] * (side * depth > 0 ? depth : 0);
    }
  }
  return {edges.total(),   variance.total(),      energy.total(),
          entropy.total(), log_partition.total(), binding.total()};
}

}  // namespace
}  // namespace fermigraph::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fermigraph {

HWY_EXPORT(sum_batch);

Totals totals_of(const PairBatch& batch, const FermiLaw& law) {
  return HWY_DYNAMIC_DISPATCH(sum_batch)(batch, law);
}

}  // namespace fermigraph
#endif
