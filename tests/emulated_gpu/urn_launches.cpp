// Host versions of kernels/cuda/urn_launches.cu. Groups run last to first, as they may on a GPU.
#include "kernels/cuda/urn_launches.cuh"

#include "host/vector/lanes-inl.hpp"

namespace fermigraph::cuda {

void launch_advance(const UrnBatch& batch) {
  for (std::uint64_t group = batch.groups(); group-- > 0;) {
    advance_group<HWY_NAMESPACE::VectorLanes>(batch, group);
  }
}

void launch_shuffle(const ShuffleBatch& batch) {
  for (std::uint64_t slot = batch.groups; slot-- > 0;) {
    shuffle_group<HWY_NAMESPACE::VectorLanes>(batch, slot);
  }
}

}  // namespace fermigraph::cuda
