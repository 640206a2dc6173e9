// Turns the counts of graphs into a Summary, and into the per-sample table.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "fermigraph/statistics.hpp"
#include "host/backend/backend.hpp"

namespace fermigraph {

/// The graphs that statistics are taken of. What it refers to outlives it.
struct Population {
  Population(const Model& of);  // NOLINT(google-explicit-constructor)
  Population(const Network& network,
             const Model* of = nullptr);  // NOLINT(google-explicit-constructor)

  Census census;
  const std::vector<std::string>* labels;
  const Model* model;  ///< For energies and groups; may be null.
};

class Tally final : public GraphTaker {
 public:
  /// Checks the options, which outlive it. If `binned`, curves are taken in bins, graph by graph.
  Tally(const Population& graphs, const StatisticsOptions& options, bool binned = false);
  ~Tally() override;

  /// What a back end must count.
  [[nodiscard]] const Census& census() const;

  /// Whether a statistic depends on which node is which.
  [[nodiscard]] bool needs_node_numbers() const;

  /// Starts afresh, and counts tails about the values of `observed`: this tally's summary of one
  /// graph. If `without_isolated`, a sample with an isolated node counts in no tail.
  void compare_with(const Summary& observed, bool without_isolated);

  /// Writes a row for each sample from here on.
  void open_table(const std::filesystem::path& path);

  void begin_batch(const Slice& slice);
  [[nodiscard]] bool wants_edges() const override;
  void take_edges(std::size_t index, std::span<const Edge> edges) override;
  void take_counts(std::size_t worker, std::size_t index, const GraphCounts& counts) override;
  void end_batch();

  /// Leaves the device and the times empty.
  Summary finish();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// Adds the samples of `part` to those of `total`, which has the same statistics.
void join_summaries(Summary& total, const Summary& part);

}  // namespace fermigraph
