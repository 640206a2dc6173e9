#include "host/run/measuring.hpp"

#include <fmt/core.h>

#include "host/run/batches.hpp"
#include "host/support/memory.hpp"
#include "host/support/stopwatch.hpp"

namespace fermigraph {
namespace {

constexpr std::string_view way_out =
    "use --statistics edges, which holds no graph, or a smaller or sparser model";

Job job_for(const Tally& tally, const Extras& extras) {
  Job job{tally.census()};
  job.census.depth = std::max(job.census.depth, extras.least_depth);
  if (extras.records.bytes() != 0) {
    job.census.depth = Depth::cycles;
    job.records = &extras.records;
  }
  return job;
}

/// `edges` bounds the size of one graph, and `work` is that of drawing all `graphs`.
std::unique_ptr<Backend> open_backend(const Execution& execution, const Job& job, double edges,
                                      double work, double graphs) {
  const Census& census = job.census;
  // Counting triangles takes about ten times as long as drawing.
  if (census.depth != Depth::edges) work = 10 * (work + graphs * census.nodes);
  auto backend = choose_backend(execution, job, edges, work);
  if (census.depth == Depth::edges) return backend;
  const Capacity capacity = backend->capacity();
  require_memory(
      capacity.bytes_to_count(edges, census.nodes),
      fmt::format("a graph has about {:.2g} edges on {} nodes; holding it on {} to count {}", edges,
                  census.nodes, backend->name(),
                  census.depth == Depth::degrees ? "degrees" : "triangles"),
      way_out, capacity.memory);
  return backend;
}

/// Returns the seconds spent drawing.
double measure_batches(Backend& backend, const GraphSize& graph, const Samples& samples,
                       Tally& tally, const Execution& execution) {
  double draw_seconds = 0;
  for_each_slice(graph, samples, counting_batches(backend, execution), execution, "sampling",
                 [&](const Slice& slice) {
                   tally.begin_batch(slice);
                   draw_seconds += backend.measure(slice, tally);
                   tally.end_batch();
                 });
  return draw_seconds;
}

/// The same where the edges need only be counted, so that a graph may be larger than memory.
double count_edges(Backend& backend, const Plan& plan, const Samples& samples, Tally& tally,
                   const Execution& execution) {
  double draw_seconds = 0;
  std::uint64_t so_far = 0;
  for_each_slice(plan, samples, drawing_batches(backend, execution), execution, "sampling",
                 [&](const Slice& slice) {
                   const Stopwatch watch;
                   std::vector<std::uint64_t> sizes = backend.draw(slice, nullptr);
                   draw_seconds += watch.seconds();
                   if (slice.first_chunk != 0) sizes[0] += so_far;
                   so_far = sizes[0];
                   if (slice.first_chunk + slice.chunks != plan.chunks) return;
                   tally.begin_batch(slice);
                   for (std::size_t i = 0; i < sizes.size(); ++i)
                     tally.take_counts(0, i, {sizes[i], {}});
                   tally.end_batch();
                 });
  return draw_seconds;
}

Summary finish(Tally& tally, Backend& backend, Extras& extras, const Stopwatch& watch,
               double draw_seconds) {
  extras.records = backend.node_records();
  Summary summary = tally.finish();
  summary.device = backend.name();
  summary.sample_seconds = draw_seconds;
  summary.statistics_seconds = std::max(0.0, watch.seconds() - draw_seconds);
  return summary;
}

}  // namespace

Summary measure_network(const Network& network, Tally& tally, Extras& extras,
                        const Execution& execution) {
  const Stopwatch watch;
  const auto edges = static_cast<double>(network.edges.size());
  const Job job = job_for(tally, extras);
  const auto backend = open_backend(execution, job, edges, edges, 1);
  tally.begin_batch({.samples = 1});
  if (tally.wants_edges()) tally.take_edges(0, network.edges);
  if (job.census.depth == Depth::edges) {
    tally.take_counts(0, 0, {network.edges.size(), {}});
  } else {
    backend->measure(network.edges, tally);
  }
  tally.end_batch();
  return finish(tally, *backend, extras, watch, 0);
}

Summary measure_samples(const Plan& plan, const Samples& samples, Tally& tally, Extras& extras,
                        const Execution& execution) {
  const Stopwatch watch;
  Job job = job_for(tally, extras);
  job.plan = &plan;
  job.original_numbers =
      plan.rows != plan.columns || tally.needs_node_numbers() || job.records != nullptr;
  if (tally.wants_edges()) {
    require_memory(32 * plan.edge_bound(1),
                   fmt::format("a graph has about {:.2g} edges; holding it", plan.most_edges),
                   way_out);
  }
  const auto backend = open_backend(execution, job, plan.edge_bound(1), draw_work(plan, samples),
                                    static_cast<double>(samples.count));
  const double draw_seconds = job.census.depth == Depth::edges && !tally.wants_edges()
                                  ? count_edges(*backend, plan, samples, tally, execution)
                                  : measure_batches(*backend, plan, samples, tally, execution);
  return finish(tally, *backend, extras, watch, draw_seconds);
}

Summary measure_samples(const Chains& chains, const Samples& samples, Tally& tally, Extras& extras,
                        const Execution& execution) {
  const Stopwatch watch;
  Job job = job_for(tally, extras);
  job.chains = &chains;
  const auto edges = static_cast<double>(chains.edges());
  const auto graphs = static_cast<double>(samples.count);
  // Eight rounds cost about as much as counting triangles.
  const auto backend =
      open_backend(execution, job, edges, edges * graphs * (1 + chains.rounds / 8.0), graphs);
  const double draw_seconds =
      measure_batches(*backend, {edges, job.census.nodes}, samples, tally, execution);
  return finish(tally, *backend, extras, watch, draw_seconds);
}

}  // namespace fermigraph
