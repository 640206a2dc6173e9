#include "host/run/batches.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "fermigraph/errors.hpp"
#include "host/support/memory.hpp"
#include "kernels/random.hpp"

namespace fermigraph {
namespace {

/// What a chunk, and a sample, cost apart from their edges.
constexpr double chunk_work = 64;
constexpr double chunk_size = 4;
constexpr double sample_overhead = 256;

double batch_bytes(const Capacity& capacity, const Execution& execution) {
  if (execution.batch_bytes != 0) return static_cast<double>(execution.batch_bytes);
  return static_cast<double>(std::min(capacity.memory, memory_limit())) / 4;
}

}  // namespace

void check_samples(const Samples& samples) {
  if (samples.count == 0) throw InputError("--samples is 0; use 1 or more");
  if (samples.first >= sample_limit || samples.count > sample_limit - samples.first) {
    throw InputError(fmt::format("--first-sample plus --samples must be at most {}", sample_limit));
  }
}

double draw_work(const Plan& plan, const Samples& samples) {
  return (plan.candidates + chunk_work * plan.chunks + sample_overhead) *
         static_cast<double>(samples.count);
}

BatchSize drawing_batches(const Backend& backend, const Execution& execution) {
  const Capacity capacity = backend.capacity();
  return {std::min(capacity.batch_edges, batch_bytes(capacity, execution) / sizeof(Edge))};
}

BatchSize counting_batches(const Backend& backend, const Execution& execution) {
  const Capacity capacity = backend.capacity();
  return {
      std::min(capacity.batch_edges, batch_bytes(capacity, execution) / capacity.bytes_per_edge),
      std::clamp(capacity.bytes_per_node / capacity.bytes_per_edge, 1.0, 8.0), true,
      capacity.graphs_at_once};
}

std::uint64_t graphs_in_batch(const GraphSize& graph, const BatchSize& size) {
  const double weight =
      graph.edges + chunk_size * graph.chunks + sample_overhead + size.per_node * graph.nodes;
  const auto graphs = static_cast<std::uint64_t>(size.edges / weight);
  return graphs < size.multiple ? graphs : graphs - graphs % size.multiple;
}

void for_each_slice(const GraphSize& graph, const Samples& samples, BatchSize size,
                    const Execution& execution, std::string_view stage,
                    const std::function<void(const Slice&)>& run) {
  std::uint64_t done = 0;
  std::uint32_t chunk = 0;
  while (done < samples.count) {
    Slice slice{samples.seed, samples.first + done, 1, chunk, graph.chunks - chunk};
    const std::uint64_t graphs = graphs_in_batch(graph, size);
    if (chunk == 0 && (graphs > 0 || size.whole)) {
      slice.samples = std::clamp<std::uint64_t>(graphs, 1, samples.count - done);
    } else {
      const double fitting = size.edges / (graph.chunk_edges + chunk_size);
      slice.chunks = static_cast<std::uint32_t>(std::min<double>(fitting + 1, slice.chunks));
    }
    try {
      run(slice);
    } catch (const BatchTooLarge&) {
      if (slice.samples == 1 && (size.whole || slice.chunks <= 1)) throw;
      size.edges /= 2;
      continue;
    }
    chunk += slice.chunks;
    if (chunk == graph.chunks) {
      chunk = 0;
      done += slice.samples;
    }
    if (execution.progress) {
      const double partial = chunk == 0 ? 0 : static_cast<double>(chunk) / graph.chunks;
      execution.progress(
          stage, (static_cast<double>(done) + partial) / static_cast<double>(samples.count));
    }
  }
}

}  // namespace fermigraph
