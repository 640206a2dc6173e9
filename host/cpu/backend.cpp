// The CPU back end. Threads share out the samples of a small model, and the chunks of a large one.
#include "host/backend/backend.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <optional>
#include <utility>

#include "host/cpu/chain.hpp"
#include "host/cpu/draw.hpp"
#include "host/cpu/graph_counter.hpp"
#include "host/support/memory.hpp"
#include "host/support/stopwatch.hpp"

namespace fermigraph {
namespace {

/// A thread draws this many edges at a time, so that they are still in its cache when it moves
/// them.
constexpr double edges_in_task = 1 << 14;
constexpr std::size_t tasks_per_thread = 4;

/// With more nodes and edges than this, all threads work on one graph, and memory holds only that.
constexpr double large_graph = 1 << 21;

class CpuBackend final : public Backend {
 public:
  explicit CpuBackend(const Job& job) : job_(job), plan_(job.plan), census_(job.census) {
    if (plan_ != nullptr) view_ = job.plan_view();
  }

  [[nodiscard]] std::string name() const override { return "cpu"; }

  [[nodiscard]] Capacity capacity() const override {
    const auto threads = static_cast<double>(threads_);
    const double records = 2 * job_.record_bytes();
    const double per_edge = census_.bipartite ? 56 : 24;
    const double per_node = census_.directed ? 42 : 24;
    if (job_.chains == nullptr) {
      return {memory_limit(), std::max(0x1p24, large_graph * 2 * threads), per_edge,
              12 + per_node * threads + records};
    }
    // Each thread runs chains of its own, and a batch takes some tenths of a second.
    const double graph = static_cast<double>(job_.chains->edges()) + 8.0 * census_.nodes + 1000;
    return {memory_limit(), threads * std::max(graph, 0x1p26 / (job_.chains->rounds + 8)),
            per_edge + 2 * sizeof(Stub), 16 + per_node + records};
  }

  std::vector<std::uint64_t> draw(const Slice& slice, Buffer<Edge>* edges) override {
    std::vector<std::uint64_t> totals(slice.samples);
    if (slice.items() == 0) return totals;
    const auto task_items = static_cast<std::size_t>(
        std::ceil(edges_in_task / (plan_->most_edges / plan_->chunks + 64)));
    const std::size_t tasks = threads_ == 1 ? 1 : divide_up<std::size_t>(slice.items(), task_items);
    const auto run = [&](std::size_t task, Buffer<Edge>* out) {
      const IndexRange items = part_of(slice.items(), tasks, task);
      const std::size_t first = items.begin / slice.chunks;
      std::vector<std::uint64_t> sizes((items.end - 1) / slice.chunks + 1 - first);
      draw_items(view_, plan_->energy, slice, items, out, sizes);
      for (std::size_t i = 0; i < sizes.size(); ++i) std::atomic_ref(totals[first + i]) += sizes[i];
    };
    if (edges == nullptr || tasks == 1) {
      parallel_for(tasks, [&](std::size_t task) { run(task, edges); });
    } else {
      draw_in_waves(tasks, run, *edges);
    }
    return totals;
  }

  std::uint64_t draw_in_place(const Slice& slice) override {
    Buffer<Edge>& edges = worker_at(0, threads_).edges;
    edges.resize(0);
    edges.reserve(static_cast<std::size_t>(plan_->edge_bound(static_cast<double>(slice.samples))) +
                  draw_slack);
    draw(slice, &edges);
    return edges.size();
  }

  double measure(const Slice& slice, GraphTaker& taker) override {
    const Chains* chains = job_.chains;
    const double size =
        census_.nodes + (chains == nullptr ? plan_->most_edges
                                           : static_cast<double>(chains->edges()) * chains->rounds);
    const bool together = chains == nullptr && size > large_graph;
    const auto tasks = static_cast<std::size_t>(
        std::min(1.0, (size + 64) / edges_in_task) * static_cast<double>(slice.samples - 1) + 1);
    const std::size_t workers = together ? 1 : std::min(threads_, tasks);
    parallel_for(tasks, workers, [&](std::size_t thread, std::size_t task) {
      Worker& worker = worker_at(thread, together ? threads_ : 1);
      const IndexRange samples = part_of(slice.samples, tasks, task);
      for (std::size_t sample = samples.begin; sample < samples.end; ++sample) {
        const Slice one{slice.seed, slice.first_sample + sample, 1, 0, slice.chunks};
        const Stopwatch watch;
        if (chains != nullptr) {
          worker.chain.draw(*chains, one.seed, one.first_sample, worker.edges);
        } else if (together) {
          draw_in_place(one);
        } else {
          worker.edges.resize(0);
          draw_items(view_, plan_->energy, one, {0, one.items()}, &worker.edges);
        }
        worker.draw_seconds += watch.seconds();
        if (taker.wants_edges()) taker.take_edges(sample, worker.edges);
        taker.take_counts(thread, sample, worker.counter.count(worker.edges));
      }
    });
    double draw_seconds = 0;
    for (auto& worker : workers_) {
      if (worker) draw_seconds += std::exchange(worker->draw_seconds, 0);
    }
    return draw_seconds / static_cast<double>(workers);
  }

  void measure(std::span<const Edge> graph, GraphTaker& taker) override {
    Worker& worker = worker_at(0, graph.size() > 1 << 17 ? threads_ : 1);
    worker.edges.reset(graph.size());
    std::ranges::copy(graph, worker.edges.begin());
    taker.take_counts(0, 0, worker.counter.count(worker.edges));
  }

  NodeRecords node_records() override {
    std::optional<NodeRecords> all;
    for (const auto& worker : workers_) {
      if (!worker) continue;
      if (all) {
        all->add(worker->counter.node_records());
      } else {
        all = worker->counter.node_records();
      }
    }
    return std::move(all).value_or(NodeRecords());
  }

 private:
  struct alignas(64) Worker {
    GraphCounter counter;
    ChainRunner chain;
    Buffer<Edge> edges;
    double draw_seconds = 0;
  };

  struct alignas(64) Staged {
    Buffer<Edge> edges;
    std::size_t offset = 0;
  };

  Worker& worker_at(std::size_t index, std::size_t threads) {
    auto& worker = workers_[index];
    if (!worker) {
      worker = std::make_unique<Worker>(
          Worker{{census_, job_.records == nullptr ? NodeRecords() : *job_.records, threads}});
    }
    return *worker;
  }

  /// A task's place in the output is known only once those before it are drawn. So each wave
  /// moves the edges of the last one into place, and draws its own aside.
  template <class Run>
  void draw_in_waves(std::size_t tasks, const Run& run, Buffer<Edge>& edges) {
    staged_.resize(threads_ * tasks_per_thread);
    for (std::size_t first = 0; first < tasks + staged_.size(); first += staged_.size()) {
      for (Staged& staged : staged_) {
        staged.offset = edges.size();
        edges.resize(staged.offset + staged.edges.size());
      }
      parallel_for(staged_.size(), [&](std::size_t slot) {
        Staged& staged = staged_[slot];
        std::ranges::copy(staged.edges, edges.begin() + staged.offset);
        staged.edges.resize(0);
        if (first + slot < tasks) run(first + slot, &staged.edges);
      });
    }
  }

  Job job_;
  const Plan* plan_;
  PlanView view_;
  Census census_;
  std::size_t threads_ = thread_count();
  std::vector<std::unique_ptr<Worker>> workers_{threads_};
  std::vector<Staged> staged_;
};

}  // namespace

std::unique_ptr<Backend> make_cpu_backend(const Job& job) {
  return std::make_unique<CpuBackend>(job);
}

}  // namespace fermigraph
