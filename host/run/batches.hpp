// Cuts a job into slices that fit a back end.
#pragma once

#include <functional>
#include <string_view>

#include "fermigraph/sampling.hpp"
#include "host/backend/backend.hpp"

namespace fermigraph {

/// Throws unless there is a sample and all their numbers are below 2^53.
void check_samples(const Samples& samples);

/// The work of drawing `samples`, in edges.
double draw_work(const Plan& plan, const Samples& samples);

/// What batching needs to know of a sample.
struct GraphSize {
  GraphSize(const Plan& plan)  // NOLINT(google-explicit-constructor)
      : edges(plan.most_edges),
        nodes(plan.nodes),
        chunks(plan.chunks),
        chunk_edges(plan.options.chunk_candidates) {}
  /// A graph that cannot be cut.
  GraphSize(double edge_count, Node node_count) : edges(edge_count), nodes(node_count) {}

  double edges;
  Node nodes;
  std::uint32_t chunks = 1;
  double chunk_edges = edges;
};

struct BatchSize {
  double edges = 0;     ///< A graph with more is cut by chunks, unless it must stay `whole`.
  double per_node = 0;  ///< What a node weighs, in edges.
  bool whole = false;
  std::uint64_t multiple = 1;  ///< A batch of more graphs than this holds a multiple of it.
};

/// Batches whose edges are drawn, or only counted.
BatchSize drawing_batches(const Backend& backend, const Execution& execution);

/// Batches of whole graphs, in which degrees and triangles are counted.
BatchSize counting_batches(const Backend& backend, const Execution& execution);

/// How many whole graphs fit; perhaps none.
std::uint64_t graphs_in_batch(const GraphSize& graph, const BatchSize& size);

/// Calls `run` on slices that cover the samples in order, and reports progress after each. If
/// `run` finds a GPU short of memory, it is called again on smaller slices.
void for_each_slice(const GraphSize& graph, const Samples& samples, BatchSize size,
                    const Execution& execution, std::string_view stage,
                    const std::function<void(const Slice&)>& run);

}  // namespace fermigraph
