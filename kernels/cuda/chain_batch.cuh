// Runs a batch of degree-preserving chains on the device.
#pragma once

#include <cstdint>
#include <deque>

#include "kernels/cuda/device_array.cuh"
#include "kernels/plan.hpp"
#include "kernels/schedule.hpp"

namespace fermigraph::cuda {

struct ChainMemory {
  DeviceArray<Stub> stubs;
  DeviceArray<std::uint32_t> scratch;
};

class DeviceChains {
 public:
  /// Copies `chains`, which must outlive it.
  explicit DeviceChains(const Chains& chains);

  [[nodiscard]] std::uint64_t edges() const { return chains_.edges(); }

  /// Stores the last graphs of the slice's chains end to end.
  void draw(const Slice& slice, ChainMemory& memory, Edge* edges) const;

 private:
  struct DeviceRound {
    DeviceArray<Dealer> dealers;
    DeviceArray<Partner> partners;
    DeviceArray<std::uint8_t> steps;
  };

  const Chains& chains_;
  DeviceArray<std::uint32_t> starts_;
  DeviceArray<Node> nodes_;
  DeviceArray<std::uint32_t> mirrors_;
  DeviceArray<Triple> triples_;
  DeviceArray<Stub> origin_;
  std::deque<DeviceRound> schedule_;
  std::uint32_t most_stubs_in_step_ = 0;
};

}  // namespace fermigraph::cuda
