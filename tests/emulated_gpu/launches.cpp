// Host versions of kernels/cuda/launches.cu and runtime.cu. With these, and Thrust's host system,
// the rest of the GPU back end runs anywhere.
#include "kernels/cuda/launches.cuh"

#include <algorithm>
#include <new>
#include <numeric>

#include "kernels/bit_graph.hpp"
#include "kernels/cuda/runtime.hpp"
#include "tests/emulated_gpu/launches.hpp"

// The lanes of the instruction set that the compiler assumes.
#include "host/vector/lanes-inl.hpp"

namespace fermigraph::cuda {
namespace {

using Lanes = HWY_NAMESPACE::VectorLanes;

}  // namespace

std::uint64_t& emulated_edge_limit() {
  static std::uint64_t limit = UINT64_MAX;
  return limit;
}

/// Warps may run in any order, so these run backwards.
void launch_relay(const PlanView& plan, const Energy& energy, const Relay& relay) {
  const Piece& moved = relay.to_move;
  if (relay.offsets[moved.first + moved.items] > emulated_edge_limit()) throw std::bad_alloc();
  for (std::uint64_t warp = relay.warps(); warp-- > 0;) {
    std::visit([&](const auto& e) { relay.work<Lanes>(plan, e, warp); }, energy);
  }
}

void launch_draw_and_count(const PlanView& plan, const Energy& energy, const Slice& slice,
                           const NodeArrays& arrays) {
  std::vector<std::uint64_t> words(BitGraph::size_in_words(arrays.census), ~std::uint64_t{0});
  for (std::uint64_t graph = 0; graph < slice.samples; ++graph) {
    const auto store = [&](Node node, const NodeCounts& counts) {
      arrays.store(graph * arrays.census.nodes + node, counts);
    };
    std::visit(
        [&](const auto& e) {
          draw_and_count<Lanes>(plan, e, slice, graph, arrays.census, words.data(), store);
        },
        energy);
  }
}

void running_sum(std::uint64_t* values, std::uint64_t count, Workspace& /*workspace*/) {
  std::inclusive_scan(values, values + count, values);
}

/// Like CUB's, it looks at the given bits only, is stable, and spoils the buffer that it leaves.
void radix_sort(SortBuffers<std::uint64_t>& keys, SortBuffers<Node>* values, std::uint64_t count,
                int bits, Workspace& /*workspace*/) {
  std::vector<std::uint64_t> order(count);
  std::ranges::iota(order, 0);
  std::ranges::sort(order, {},
                    [&](std::uint64_t i) { return std::pair(keys.current[i] << (64 - bits), i); });
  const auto permute = [&](auto& buffers) {
    for (std::uint64_t i = 0; i < count; ++i) buffers.spare[i] = buffers.current[order[i]];
    std::fill_n(buffers.current, count, 0x7eadbeef);
    std::swap(buffers.current, buffers.spare);
  };
  permute(keys);
  if (values != nullptr) permute(*values);
}

void describe_gpus(Devices& devices) {
  devices.gpus = {{0, "emulated", "0.0", free_memory()}, {1, "emulated", "0.0", free_memory()}};
}
void select_gpu(int /*index*/) {}
std::shared_ptr<void> pinned_memory(std::size_t bytes) {
  return {::operator new(bytes), [](void* memory) { ::operator delete(memory); }};
}
std::uint64_t free_memory() { return std::uint64_t{1} << 28; }

}  // namespace fermigraph::cuda
