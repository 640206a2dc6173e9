// Counts degrees and short cycles in a batch of graphs on the device. Only sums by degree come
// back.
#pragma once

#include <cstdint>

#include "kernels/cuda/engine.hpp"
#include "kernels/cuda/four_cycles.cuh"
#include "kernels/node_records.hpp"

namespace fermigraph::cuda {

/// Graphs end to end in device memory. Together they have at most `max_nodes` nodes.
struct DeviceBatch {
  Edge* edges = nullptr;
  const std::uint64_t* offsets = nullptr;  ///< One for each graph, and the total.
  std::uint64_t graphs = 0;
  std::uint64_t total_edges = 0;
};

struct CounterMemory {
  DeviceArray<std::uint64_t> edge_keys;
  DeviceArray<std::uint64_t> node_keys;
  DeviceArray<Node> order;
  DeviceArray<Node> rank;
  DeviceArray<std::uint32_t> degrees;  ///< Neighbours, out and in: a third each.
  DeviceArray<std::uint64_t> sums;     ///< Neighbour degrees, cycles and arc triangles.
  DeviceArray<std::uint64_t> list_starts;
  DeviceArray<std::uint32_t> lists;
  DeviceArray<DegreeClass> classes;
  DeviceArray<std::uint32_t> class_starts;
  Inbox<DegreeClass> host_classes;
  Inbox<std::uint32_t> host_starts;
  FourCycleMemory four_cycles;
  Workspace workspace;
};

/// Uses the batch's edges as working memory. `records` grow only once nothing can run out of memory
/// any more.
BatchCounts count_batch(const Census& census, const DeviceBatch& batch, CounterMemory& memory,
                        NodeRecordsView records);

/// Draws graphs that fit a `BitGraph` and counts in them, storing no edge.
BatchCounts count_small_graphs(const Census& census, const PlanView& plan, const Energy& energy,
                               const Slice& slice, CounterMemory& memory, NodeRecordsView records);

}  // namespace fermigraph::cuda
