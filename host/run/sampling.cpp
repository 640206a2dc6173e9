#include "host/run/sampling.hpp"

#include <fmt/core.h>

#include "host/cpu/draw.hpp"
#include "host/model/model_data.hpp"
#include "host/run/batches.hpp"
#include "host/support/memory.hpp"

namespace fermigraph {
namespace {

using TakeSizes = std::function<void(const Slice&, const std::vector<std::uint64_t>&)>;

/// Draws the samples, appending to `edges`, and calls `take` after each slice.
void draw_slices(std::string_view stage, const Plan& plan, const Samples& samples,
                 const Execution& execution, Buffer<Edge>& edges, const TakeSizes& take) {
  with_threads(execution.threads, [&] {
    const auto backend = choose_backend(execution, {{plan.nodes, plan.directed}, &plan},
                                        plan.candidates, draw_work(plan, samples));
    const BatchSize size = drawing_batches(*backend, execution);
    const double most = std::min(plan.edge_bound(static_cast<double>(samples.count)), size.edges);
    edges.reserve(static_cast<std::size_t>(most) + draw_slack);
    for_each_slice(plan, samples, size, execution, stage,
                   [&](const Slice& slice) { take(slice, backend->draw(slice, &edges)); });
  });
}

}  // namespace

Ensemble sample(const Model& model, const Samples& samples, const Execution& execution) {
  check_samples(samples);
  const Plan& plan = model.data().plan;
  const auto count = static_cast<double>(samples.count);
  require_memory((plan.edge_bound(count) + count) * sizeof(Edge),
                 fmt::format("holding {} graphs of up to {:.2g} edges", count, plan.most_edges),
                 "stream them, write them to files or take their statistics instead");
  auto edges = std::make_shared<Buffer<Edge>>();
  edges->reserve(static_cast<std::size_t>(plan.edge_bound(count)) + draw_slack);
  Ensemble ensemble;
  ensemble.offsets.reserve(samples.count + 1);
  ensemble.offsets.push_back(0);
  draw_slices("drawing", plan, samples, execution, *edges,
              [&](const Slice& slice, const std::vector<std::uint64_t>& sizes) {
                for (const std::uint64_t size : sizes) {
                  if (slice.first_chunk == 0) ensemble.offsets.push_back(ensemble.offsets.back());
                  ensemble.offsets.back() += size;
                }
              });
  ensemble.storage = {edges, edges->data()};
  return ensemble;
}

void stream_as(std::string_view stage, const Model& model, const Samples& samples,
               const std::function<void(std::span<const GraphPiece>)>& take,
               const Execution& execution) {
  check_samples(samples);
  const Plan& plan = model.data().plan;
  Buffer<Edge> edges;
  std::vector<GraphPiece> pieces;
  draw_slices(stage, plan, samples, execution, edges,
              [&](const Slice& slice, const std::vector<std::uint64_t>& sizes) {
                pieces.clear();
                const Edge* next = edges.data();
                for (const std::uint64_t size : sizes) {
                  pieces.push_back({slice.first_sample + pieces.size(),
                                    {next, size},
                                    slice.first_chunk == 0,
                                    slice.first_chunk + slice.chunks == plan.chunks});
                  next += size;
                }
                take(pieces);
                edges.resize(0);
              });
}

void stream(const Model& model, const Samples& samples,
            const std::function<void(std::span<const GraphPiece>)>& take,
            const Execution& execution) {
  stream_as("drawing", model, samples, take, execution);
}

}  // namespace fermigraph
