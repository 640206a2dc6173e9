// Counts degrees and short cycles in one graph after another, reusing its memory.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "host/cpu/adjacency.hpp"
#include "host/cpu/arcs.hpp"
#include "host/cpu/class_table.hpp"
#include "host/cpu/four_cycles.hpp"
#include "host/cpu/hubs.hpp"
#include "host/cpu/node_tally.hpp"
#include "host/cpu/small_graph.hpp"
#include "host/cpu/triangles.hpp"
#include "kernels/node_records.hpp"

namespace fermigraph {

class GraphCounter {
 public:
  GraphCounter(const Census& census, NodeRecords records, std::size_t threads);

  /// `edges` is a simple graph. The result lasts until the next call.
  GraphCounts count(std::span<const Edge> edges);

  /// With all the graphs so far added.
  [[nodiscard]] const NodeRecords& node_records() const { return records_; }

 private:
  void count_degrees(std::span<const Edge> edges);
  void sum_neighbor_degrees(std::span<const Edge> edges);
  void rank_nodes();
  void count_cycles(std::span<const Edge> edges);
  [[nodiscard]] NodeCounts counts_at(Node node) const;
  template <class CountsAt>
  std::span<const DegreeClass> sum_by_class(std::size_t threads, const CountsAt& counts_at);

  Census census_;
  std::size_t threads_;
  NodeTally<std::uint32_t> degree_;
  NodeTally<std::uint64_t> neighbor_degrees_;
  ArcJoiner arcs_;
  Buffer<Node> rank_;  ///< Numbers the nodes in ascending order of degree.
  HubCounter hubs_;
  bool around_hubs_ = false;  ///< Whether `hubs_` has counted a part of this graph.
  Adjacency lists_;
  TriangleCounter triangles_;
  FourCycleCounter four_cycles_;
  SmallGraphCounter small_;
  std::vector<ClassTable> tables_;
  NodeRecords records_;
};

}  // namespace fermigraph
