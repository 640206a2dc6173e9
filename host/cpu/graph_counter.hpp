// Counts degrees and short cycles in one graph after another, reusing its memory.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "host/cpu/adjacency.hpp"
#include "host/cpu/class_table.hpp"
#include "host/cpu/four_cycles.hpp"
#include "host/cpu/node_tally.hpp"
#include "host/cpu/small_graph.hpp"
#include "host/cpu/triangles.hpp"
#include "kernels/node_records.hpp"

namespace fermigraph {

class GraphCounter {
 public:
  GraphCounter(const Census& census, NodeRecords records, std::size_t threads);

  /// `edges` is a simple graph. It is used as working memory. The result lasts until the next call.
  GraphCounts count(std::span<Edge> edges);

  /// With all the graphs so far added.
  [[nodiscard]] const NodeRecords& node_records() const { return records_; }

 private:
  template <class Body>
  void for_each_part(std::span<Edge> edges, const Body& body) const;

  std::span<Edge> join_arcs(std::span<Edge> arcs);
  void count_degrees(std::span<Edge> edges);
  void count_cycles(std::span<Edge> edges);
  [[nodiscard]] NodeCounts counts_at(Node node) const;
  template <class CountsAt>
  std::span<const DegreeClass> sum_by_class(std::size_t threads, const CountsAt& counts_at);

  Census census_;
  std::size_t threads_;
  NodeTally<std::uint32_t> degree_;
  NodeTally<std::uint32_t> out_degree_;
  NodeTally<std::uint32_t> in_degree_;
  NodeTally<std::uint64_t> neighbor_degrees_;
  NodeTally<std::uint8_t> arcs_to_;
  Buffer<Node> rank_;
  Adjacency lists_;
  TriangleCounter triangles_;
  FourCycleCounter four_cycles_;
  SmallGraphCounter small_;
  std::vector<ClassTable> tables_;
  NodeRecords records_;
};

}  // namespace fermigraph
