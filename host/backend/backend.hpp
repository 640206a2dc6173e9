// What the CPU and the GPU both do. Their results are identical.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "fermigraph/sampling.hpp"
#include "host/plan/plan.hpp"
#include "kernels/node_records.hpp"
#include "kernels/schedule.hpp"

namespace fermigraph {

/// What a back end can take on.
struct Capacity {
  std::uint64_t memory = 0;
  double batch_edges = 0;     ///< Enough to keep it busy, and few enough to show progress.
  double bytes_per_edge = 0;  ///< While counting degrees and triangles.
  double bytes_per_node = 0;
  std::uint64_t graphs_at_once = 1;  ///< A batch to be counted is best a multiple of this.

  [[nodiscard]] double bytes_to_count(double edges, double nodes) const {
    return edges * bytes_per_edge + nodes * bytes_per_node;
  }
};

/// Where graphs come from, and what is to be counted in them. What it points to outlives the back
/// end.
struct Job {
  Census census;
  const Plan* plan = nullptr;  ///< At most one of these two; neither if nothing is to be drawn.
  const Chains* chains = nullptr;
  /// If false, edges join rows and columns as the planner numbers them. Where both are one order of
  /// the nodes, that is the same graph, with the ends of consecutive edges close together in
  /// memory.
  bool original_numbers = true;
  const NodeRecords* records = nullptr;  ///< To start from; null if none are kept.

  [[nodiscard]] PlanView plan_view() const {
    PlanView view = plan->view();
    if (!original_numbers) view.rows.nodes = view.columns.nodes = nullptr;
    return view;
  }
  [[nodiscard]] double record_bytes() const { return records == nullptr ? 0 : records->bytes(); }
};

/// Takes the graphs of one batch, by their index in it, from several threads at once.
class GraphTaker {
 public:
  GraphTaker() = default;
  GraphTaker(const GraphTaker&) = delete;
  GraphTaker& operator=(const GraphTaker&) = delete;
  virtual ~GraphTaker() = default;

  [[nodiscard]] virtual bool wants_edges() const = 0;
  /// Comes first, if they are wanted. It may come again if a batch is retried.
  virtual void take_edges(std::size_t index, std::span<const Edge> edges) = 0;
  /// No two calls with the same `worker`, which is below `thread_count()`, overlap.
  virtual void take_counts(std::size_t worker, std::size_t index, const GraphCounts& counts) = 0;
};

/// Thrown by a back end that has done nothing with a slice, for want of device memory.
struct BatchTooLarge : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Serves one job.
class Backend {
 public:
  Backend() = default;
  Backend(const Backend&) = delete;
  Backend& operator=(const Backend&) = delete;
  virtual ~Backend() = default;

  [[nodiscard]] virtual std::string name() const = 0;
  [[nodiscard]] virtual Capacity capacity() const = 0;

  /// Returns the number of edges in each sample of the slice, and appends the edges to `edges`
  /// unless that is null.
  virtual std::vector<std::uint64_t> draw(const Slice& slice, Buffer<Edge>* edges) = 0;

  /// Draws into the back end's own memory, and returns the number of edges.
  virtual std::uint64_t draw_in_place(const Slice& slice) = 0;

  /// Empty for the CPU. A GPU can draw whole samples into its own memory, and give that away.
  [[nodiscard]] virtual std::optional<int> gpu() const { return std::nullopt; }
  virtual Ensemble draw_to_keep(const Slice& /*slice*/) { return {}; }

  /// Draws whole samples and counts in them. Returns the seconds spent drawing.
  virtual double measure(const Slice& slice, GraphTaker& taker) = 0;

  /// Counts in one graph, as a batch of its own, and gives `taker` its counts alone.
  virtual void measure(std::span<const Edge> graph, GraphTaker& taker) = 0;

  /// The job's records, with all that has been measured added.
  virtual NodeRecords node_records() = 0;
};

std::unique_ptr<Backend> make_cpu_backend(const Job& job);
std::unique_ptr<Backend> make_cuda_backend(const Gpu& gpu, const Job& job);

/// Fills in the part of `devices` that concerns GPUs.
void find_gpus(Devices& devices);

/// Under `auto`, jobs with less work than this never start CUDA, which takes some tenths of a
/// second. Work is counted in edges drawn; an edge whose triangles are counted is worth ten.
inline constexpr double least_gpu_work = 1e9;

/// The back end that `execution` asks for. `edges` is the size of one graph, and `work` of the job.
std::unique_ptr<Backend> choose_backend(const Execution& execution, const Job& job, double edges,
                                        double work);

}  // namespace fermigraph
