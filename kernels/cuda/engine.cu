#include "kernels/cuda/engine.hpp"

#include <optional>

#include "kernels/bit_graph.hpp"
#include "kernels/cuda/batch_counter.cuh"
#include "kernels/cuda/chain_batch.cuh"
#include "kernels/cuda/plan_batch.cuh"

namespace fermigraph::cuda {
namespace {

struct BatchMemory {
  DeviceArray<std::uint64_t> graph_offsets;
  DeviceArray<Edge> edges;
  PlanMemory plan;
  ChainMemory chains;
  CounterMemory counter;
};

}  // namespace

struct Engine::Memory {
  Census census;
  std::unique_ptr<DevicePlan> plan;
  std::optional<DeviceChains> chains;
  DeviceArray<NodeSums> node_sums;
  DeviceArray<NodeTrial> node_trials;
  std::vector<std::uint64_t> offsets;  ///< Of the graphs in the batch.
  std::unique_ptr<BatchMemory> batch = std::make_unique<BatchMemory>();

  [[nodiscard]] NodeRecordsView records() const { return {node_sums.data(), node_trials.data()}; }
};

Engine::Engine(const Census& census) : memory_(std::make_unique<Memory>()) {
  memory_->census = census;
}

Engine::~Engine() = default;

void Engine::load_plan(const PlanView& plan, const Energy& energy, PlanSizes sizes,
                       std::uint64_t working_bytes) {
  memory_->plan = std::make_unique<DevicePlan>(plan, energy, sizes, working_bytes);
}

void Engine::load_chains(const Chains& chains) { memory_->chains.emplace(chains); }

void Engine::load_records(const NodeRecords& records) {
  memory_->node_sums.upload(records.sums);
  memory_->node_trials.upload(records.trials);
}

double Engine::bytes_per_edge() const {
  return 22 + (memory_->chains ? 46 : 0) + (memory_->census.bipartite ? 76 : 0);
}

std::vector<std::uint64_t> Engine::draw(const Slice& slice, bool keep) {
  Memory& m = *memory_;
  BatchMemory& batch = *m.batch;
  m.offsets.resize(slice.samples + 1);
  if (m.chains) {
    std::vector<std::uint64_t> sizes(slice.samples, m.chains->edges());
    for (std::size_t i = 0; i < m.offsets.size(); ++i) m.offsets[i] = i * m.chains->edges();
    batch.graph_offsets.upload(m.offsets);
    if (keep) m.chains->draw(slice, batch.chains, batch.edges.reset(m.offsets.back()));
    return sizes;
  }
  m.plan->draw(slice, batch.plan, batch.graph_offsets.reset(m.offsets.size()),
               keep ? &batch.edges : nullptr);
  batch.graph_offsets.download(m.offsets);

  std::vector<std::uint64_t> sizes(slice.samples);
  for (std::size_t i = 0; i < sizes.size(); ++i) sizes[i] = m.offsets[i + 1] - m.offsets[i];
  return sizes;
}

void Engine::load_graph(std::span<const Edge> edges) {
  Memory& m = *memory_;
  m.offsets = {0, edges.size()};
  m.batch->graph_offsets.upload(m.offsets);
  m.batch->edges.upload(edges);
}

void Engine::download_edges(std::span<Edge> edges) const { memory_->batch->edges.download(edges); }

std::shared_ptr<const Edge> Engine::give_up_edges() {
  const auto edges = std::make_shared<DeviceArray<Edge>>();
  edges->swap(memory_->batch->edges);
  return {edges, edges->data()};
}

BatchCounts Engine::count() {
  Memory& m = *memory_;
  const DeviceBatch batch{m.batch->edges.data(), m.batch->graph_offsets.data(),
                          m.offsets.size() - 1, m.offsets.back()};
  return count_batch(m.census, batch, m.batch->counter, m.records());
}

bool Engine::draws_bit_graphs() const {
  return !memory_->chains && memory_->census.nodes <= BitGraph::most_nodes;
}

BatchCounts Engine::draw_and_count(const Slice& slice) {
  Memory& m = *memory_;
  return count_small_graphs(m.census, m.plan->view(), m.plan->energy(), slice, m.batch->counter,
                            m.records());
}

void Engine::download_records(NodeRecords& records) const {
  memory_->node_sums.download(records.sums);
  memory_->node_trials.download(records.trials);
}

void Engine::release() { memory_->batch = std::make_unique<BatchMemory>(); }

}  // namespace fermigraph::cuda
