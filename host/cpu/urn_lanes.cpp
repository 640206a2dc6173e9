#include "host/cpu/urn_lanes.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "host/cpu/urn_lanes.cpp"
#include <hwy/foreach_target.h>

#include "host/vector/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace fermigraph::HWY_NAMESPACE {
namespace {

// Everything is inlined in these two, and so compiled for this instruction set.

HWY_FLATTEN void advance_groups(const UrnBatch& shared, IndexRange groups) {
  const UrnBatch batch = shared;
  for (std::size_t group = groups.begin; group < groups.end; ++group) {
    advance_group<VectorLanes>(batch, group);
  }
}

HWY_FLATTEN void shuffle_groups(const ShuffleBatch& shared, IndexRange slots) {
  const ShuffleBatch batch = shared;
  for (std::size_t slot = slots.begin; slot < slots.end; ++slot) {
    shuffle_group<VectorLanes>(batch, slot);
  }
}

}  // namespace
}  // namespace fermigraph::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fermigraph {

HWY_EXPORT(advance_groups);
HWY_EXPORT(shuffle_groups);

void advance_groups(const UrnBatch& batch, IndexRange groups) {
  HWY_DYNAMIC_DISPATCH(advance_groups)(batch, groups);
}

void shuffle_groups(const ShuffleBatch& batch, IndexRange slots) {
  HWY_DYNAMIC_DISPATCH(shuffle_groups)(batch, slots);
}

}  // namespace fermigraph
#endif
