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
#include "host/cpu/rough_space.hpp"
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
    if (plan_ == nullptr) return;
    view_ = job.plan_view();
    rough_ = rough_space_of(*plan_);
  }

  [[nodiscard]] std::string name() const override { return "cpu"; }

  [[nodiscard]] Capacity capacity() const override {
    const auto threads = static_cast<double>(threads_);
    const double records = 2 * job_.record_bytes();
    const double per_edge = census_.directed ? 28 : 24;
    const double per_node = census_.directed ? 42 : 24;
    if (job_.chains == nullptr) {
      return {memory_limit(), std::max(0x1p24, large_graph * 2 * threads), per_edge,
              44 + per_node * threads + records};
    }
    // Each thread runs chains of its own, and a batch takes some tenths of a second.
    const double graph = static_cast<double>(job_.chains->edges()) + 8.0 * census_.nodes + 1000;
    const std::uint32_t width = ChainRunner::best_width(*job_.chains);
    return {memory_limit(), threads * std::max(width * graph, 0x1p26 / (job_.chains->rounds + 8)),
            per_edge + 2 * sizeof(Stub), 48 + per_node + records, threads_ * width};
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
      draw_items(view_, plan_->energy, slice, items, out, sizes, rough_.get());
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
    const std::size_t workers =
        job_.chains == nullptr ? measure_samples(slice, taker) : measure_chains(slice, taker);
    double draw_seconds = 0;
    for (auto& worker : workers_) {
      if (worker) draw_seconds += std::exchange(worker->draw_seconds, 0);
    }
    return draw_seconds / static_cast<double>(workers);
  }

  void measure(std::span<const Edge> graph, GraphTaker& taker) override {
    Worker& worker = worker_at(0, graph.size() > 1 << 17 ? threads_ : 1);
    taker.take_counts(0, 0, worker.counter.count(graph));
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

  /// Cuts `count` things, each as much work as `size` edges, into tasks for at most `threads`
  /// threads. Calls `body(thread, i)` for each thing, and returns the number of threads used.
  template <class Body>
  static std::size_t share_out(std::size_t count, double size, std::size_t threads,
                               const Body& body) {
    const auto tasks = static_cast<std::size_t>(
        std::min(1.0, (size + 64) / edges_in_task) * static_cast<double>(count - 1) + 1);
    parallel_for(tasks, threads, [&](std::size_t thread, std::size_t task) {
      const IndexRange part = part_of(count, tasks, task);
      for (std::size_t i = part.begin; i < part.end; ++i) body(thread, i);
    });
    return std::min(threads, tasks);
  }

  /// `draw` leaves graph `index` of a batch in the worker's edges.
  template <class Draw>
  static void measure_graph(Worker& worker, std::size_t thread, std::size_t index,
                            GraphTaker& taker, const Draw& draw) {
    const Stopwatch watch;
    draw();
    worker.draw_seconds += watch.seconds();
    if (taker.wants_edges()) taker.take_edges(index, worker.edges);
    taker.take_counts(thread, index, worker.counter.count(worker.edges));
  }

  /// Returns the number of workers, like the next.
  std::size_t measure_samples(const Slice& slice, GraphTaker& taker) {
    const double size = census_.nodes + plan_->most_edges;
    const bool together = size > large_graph;
    const auto measure_sample = [&](std::size_t thread, std::size_t index) {
      Worker& worker = worker_at(thread, together ? threads_ : 1);
      const Slice one{slice.seed, slice.first_sample + index, 1, 0, slice.chunks};
      measure_graph(worker, thread, index, taker, [&] {
        if (together) {
          draw_in_place(one);
        } else {
          worker.edges.resize(0);
          draw_items(view_, plan_->energy, one, {0, one.items()}, &worker.edges, {}, rough_.get());
        }
      });
    };
    return share_out(slice.samples, size, together ? 1 : threads_, measure_sample);
  }

  std::size_t measure_chains(const Slice& slice, GraphTaker& taker) {
    const Chains& chains = *job_.chains;
    // Chains that run abreast take half the time each, so half of their places must be filled.
    std::uint64_t width = ChainRunner::best_width(chains);
    if (2 * slice.samples < width * threads_) width = 1;
    const auto measure_group = [&](std::size_t thread, std::size_t group) {
      Worker& worker = worker_at(thread, 1);
      const std::uint64_t first = group * width;
      const auto count = static_cast<std::uint32_t>(std::min(width, slice.samples - first));
      for (std::uint32_t chain = 0; chain < count; ++chain) {
        measure_graph(worker, thread, first + chain, taker, [&] {
          if (chain == 0) worker.chain.run(chains, slice.seed, slice.first_sample + first, count);
          worker.chain.take(chains, chain, worker.edges);
        });
      }
    };
    const auto size = static_cast<double>(width * (census_.nodes + chains.edges() * chains.rounds));
    return share_out(divide_up(slice.samples, width), size, threads_, measure_group);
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
  std::unique_ptr<const RoughSpace> rough_;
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
