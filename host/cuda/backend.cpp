// The CUDA back end.
#include "host/backend/backend.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "host/support/parallel.hpp"
#include "host/support/stopwatch.hpp"
#include "kernels/cuda/engine.hpp"
#include "kernels/cuda/runtime.hpp"

namespace fermigraph {
namespace {

/// Fills the largest GPUs, and keeps a batch's nodes below `max_nodes`.
constexpr double batch_edges = 1 << 29;
/// For drawing: enough that each launch lasts far longer than its slowest warp.
constexpr std::uint64_t most_working_bytes = std::uint64_t{1} << 31;

class CudaBackend final : public Backend {
 public:
  CudaBackend(Gpu gpu, const Job& job) : gpu_(std::move(gpu)), job_(job), engine_(job.census) {
    const std::uint64_t working_bytes =
        job.plan == nullptr ? 0 : std::min(most_working_bytes, cuda::free_memory() / 16);
    if (const Plan* plan = job.plan) {
      engine_.load_plan(job.plan_view(), plan->energy,
                        {plan->rows->nodes.size(), plan->rows->records.size(),
                         plan->parameters->size(), plan->corners.size()},
                        working_bytes);
    }
    if (job.chains != nullptr) engine_.load_chains(*job.chains);
    if (job.records != nullptr) engine_.load_records(*job.records);
    memory_ = std::max(cuda::free_memory(), working_bytes) - working_bytes;
  }

  [[nodiscard]] std::string name() const override {
    return fmt::format("cuda:{} ({})", gpu_.index, gpu_.name);
  }

  [[nodiscard]] Capacity capacity() const override {
    return {memory_, batch_edges, engine_.bytes_per_edge(), cuda::Engine::bytes_per_node};
  }

  std::vector<std::uint64_t> draw(const Slice& slice, Buffer<Edge>* edges) override {
    const auto sizes = on_gpu([&] { return engine_.draw(slice, edges != nullptr); });
    if (edges != nullptr) {
      const std::size_t before = edges->size();
      edges->resize(std::accumulate(sizes.begin(), sizes.end(), before));
      engine_.download_edges(std::span(*edges).subspan(before));
    }
    return sizes;
  }

  std::uint64_t draw_in_place(const Slice& slice) override {
    const auto sizes = on_gpu([&] { return engine_.draw(slice, true); });
    return std::accumulate(sizes.begin(), sizes.end(), std::uint64_t{0});
  }

  [[nodiscard]] std::optional<int> gpu() const override { return gpu_.index; }

  Ensemble draw_to_keep(const Slice& slice) override {
    const auto sizes = on_gpu([&] { return engine_.draw(slice, true); });
    Ensemble graphs{engine_.give_up_edges(), std::vector<std::uint64_t>(sizes.size() + 1)};
    std::partial_sum(sizes.begin(), sizes.end(), graphs.offsets.begin() + 1);
    return graphs;
  }

  double measure(const Slice& slice, GraphTaker& taker) override {
    const Stopwatch watch;
    const bool counting = job_.census.depth != Depth::edges;
    if (counting && !taker.wants_edges() && engine_.draws_bit_graphs()) {
      const auto classes = on_gpu([&] { return engine_.draw_and_count(slice); });
      const double seconds = watch.seconds();
      pass_on(classes, taker);
      return seconds;
    }
    edges_.resize(0);
    const std::vector<std::uint64_t> sizes =
        taker.wants_edges() ? draw(slice, &edges_)
                            : on_gpu([&] { return engine_.draw(slice, counting); });
    const double seconds = watch.seconds();
    std::vector<std::uint64_t> ends(sizes.size());
    std::partial_sum(sizes.begin(), sizes.end(), ends.begin());
    if (taker.wants_edges() || !counting) {
      parallel_for(sizes.size(), thread_count(), [&](std::size_t worker, std::size_t i) {
        if (taker.wants_edges())
          taker.take_edges(i, std::span(edges_).subspan(ends[i] - sizes[i], sizes[i]));
        if (!counting) taker.take_counts(worker, i, {sizes[i], {}});
      });
    }
    if (counting) pass_on(on_gpu([&] { return engine_.count(); }), taker);
    return seconds;
  }

  void measure(std::span<const Edge> graph, GraphTaker& taker) override {
    const auto classes = on_gpu([&] {
      engine_.load_graph(graph);
      return engine_.count();
    });
    pass_on(classes, taker);
  }

  NodeRecords node_records() override {
    NodeRecords records = job_.records == nullptr ? NodeRecords() : *job_.records;
    engine_.download_records(records);
    return records;
  }

 private:
  void pass_on(const cuda::BatchCounts& counts, GraphTaker& taker) const {
    const std::size_t graphs = counts.starts.size() - 1;
    const auto parts = divide_up<std::size_t>(graphs, 64);
    parallel_for(parts, thread_count(), [&](std::size_t worker, std::size_t part) {
      const IndexRange range = part_of(graphs, parts, part);
      for (std::size_t i = range.begin; i < range.end; ++i) {
        const auto classes =
            counts.classes.subspan(counts.starts[i], counts.starts[i + 1] - counts.starts[i]);
        std::uint64_t arc_ends = 0;
        for (const DegreeClass& c : classes) arc_ends += c.nodes * (c.degree + c.mutual);
        taker.take_counts(worker, i, {arc_ends / (job_.census.directed ? 2 : 4), classes});
      }
    });
  }

  template <class Work>
  std::invoke_result_t<Work> on_gpu(const Work& work) {
    // A caller's callback may have used another GPU since the last batch.
    cuda::select_gpu(gpu_.index);
    try {
      return work();
    } catch (const std::bad_alloc&) {
      engine_.release();
      throw BatchTooLarge(name() + " ran out of memory; free some, or use --device cpu");
    }
  }

  Gpu gpu_;
  Job job_;
  cuda::Engine engine_;
  Buffer<Edge> edges_;
  std::uint64_t memory_ = 0;
};

}  // namespace

std::unique_ptr<Backend> make_cuda_backend(const Gpu& gpu, const Job& job) {
  cuda::select_gpu(gpu.index);
  return std::make_unique<CudaBackend>(gpu, job);
}

void find_gpus(Devices& devices) { cuda::describe_gpus(devices); }

}  // namespace fermigraph
