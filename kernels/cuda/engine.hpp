// A plan or chains, a batch of graphs and their counts in the memory of the selected GPU, for plain
// C++.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "kernels/energy.hpp"
#include "kernels/node_records.hpp"
#include "kernels/plan.hpp"
#include "kernels/schedule.hpp"

namespace fermigraph::cuda {

/// The classes of one graph after another, in host memory that lasts until the next count.
struct BatchCounts {
  std::span<const DegreeClass> classes;
  std::span<const std::uint32_t> starts;  ///< Each graph's first class, and their number.
};

/// Any member throws `std::bad_alloc` if the GPU is short of memory, and the batch is then lost.
class Engine {
 public:
  /// Device memory for counting, in bytes, with room for growth and for CUB.
  [[nodiscard]] double bytes_per_edge() const;
  static constexpr double bytes_per_node = 152;

  explicit Engine(const Census& census);
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;
  ~Engine();

  /// The lengths of a plan's arrays; the two axes are alike.
  struct PlanSizes {
    std::size_t nodes;
    std::size_t records;
    std::size_t parameters;
    std::size_t corners;
  };

  /// Copies a plan, which must outlive the engine. Drawing takes up to `working_bytes` more.
  void load_plan(const PlanView& plan, const Energy& energy, PlanSizes sizes,
                 std::uint64_t working_bytes);
  /// Copies chains, which must outlive the engine, to draw from in place of a plan.
  void load_chains(const Chains& chains);
  void load_records(const NodeRecords& records);

  /// Returns the number of edges in each sample. If `keep`, the edges become the batch.
  std::vector<std::uint64_t> draw(const Slice& slice, bool keep);
  /// Makes one graph the batch.
  void load_graph(std::span<const Edge> edges);
  void download_edges(std::span<Edge> edges) const;
  /// Hands over the batch's edges, which stay on the GPU and may outlive the engine.
  std::shared_ptr<const Edge> give_up_edges();
  /// Counts in the batch, and uses it up.
  BatchCounts count();
  /// Whether `draw_and_count` serves: it does both for small graphs, without storing an edge.
  [[nodiscard]] bool draws_bit_graphs() const;
  BatchCounts draw_and_count(const Slice& slice);
  /// Those that were loaded, with all that has been counted added.
  void download_records(NodeRecords& records) const;

  /// Frees the batch and all working memory.
  void release();

 private:
  struct Memory;
  std::unique_ptr<Memory> memory_;
};

}  // namespace fermigraph::cuda
