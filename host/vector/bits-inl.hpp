// Rows of bits in vectors. Highway includes this file once for each instruction set, which is why
// its guard toggles.
#if defined(FERMIGRAPH_VECTOR_BITS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FERMIGRAPH_VECTOR_BITS_INL
#undef FERMIGRAPH_VECTOR_BITS_INL
#else
#define FERMIGRAPH_VECTOR_BITS_INL
#endif

#include <hwy/highway.h>

#include <cstddef>
#include <cstdint>

HWY_BEFORE_NAMESPACE();
namespace fermigraph::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

/// A bit for each lane of a mask, lane 0 the lowest.
template <class Tag>
HWY_INLINE std::uint64_t bits_of(Tag d, hn::Mask<Tag> mask) {
  std::uint64_t bits = 0;
  hn::StoreMaskBits(d, mask, reinterpret_cast<std::uint8_t*>(&bits));
  return bits;
}

/// Like `SharedWords` in kernels/bit_graph.hpp, with a sum in each lane until the end. Rows are
/// aligned to their size.
template <std::uint32_t Words>
class SharedVectors {
 public:
  SharedVectors() : sums_(hn::Zero(Tag())) {}

  void add(const std::uint64_t* a, const std::uint64_t* b) {
    const Tag d;
    for (std::size_t i = 0; i < Words; i += hn::Lanes(d)) {
      sums_ = hn::Add(sums_, hn::PopulationCount(hn::And(hn::Load(d, a + i), hn::Load(d, b + i))));
    }
  }

  [[nodiscard]] std::uint64_t total() const { return hn::GetLane(hn::SumOfLanes(Tag(), sums_)); }

 private:
  using Tag = hn::CappedTag<std::uint64_t, Words>;
  hn::Vec<Tag> sums_;
};

}  // namespace fermigraph::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
