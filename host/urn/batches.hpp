// Runs the samples of an urn in batches that fit a back end, and recovers their histories.
#pragma once

#include <span>

#include "fermigraph/urn_log.hpp"
#include "host/backend/urn.hpp"

namespace fermigraph {

class UrnBatches {
 public:
  /// `extra_work` is what the caller will ask of the back end for each sample, in draws.
  UrnBatches(const Urn& urn, std::uint64_t steps, const Samples& samples,
             const Execution& execution, double extra_work = 0);

  /// Starts the next batch, of at most `most` urns. Returns false if no sample is left.
  bool next(std::uint64_t most = UINT64_MAX);
  [[nodiscard]] std::uint64_t first_sample() const { return samples_.first + done_; }
  [[nodiscard]] std::size_t size() const { return size_; }

  void run_to(std::uint64_t steps);
  /// Fetches the states that the last `run_to` reached, by urn and edge.
  std::span<const EdgeState> download();
  [[nodiscard]] std::span<const EdgeState> states_of(std::size_t urn) const;

  /// The draws that took one urn of the batch from the states `from` to those downloaded last. An
  /// empty `from` stands for the start.
  [[nodiscard]] EventLog history(std::size_t urn, std::span<const EdgeState> from = {}) const;

  [[nodiscard]] const UrnTables& tables() const { return tables_; }
  [[nodiscard]] const UrnBackend& backend() const { return backend_; }
  [[nodiscard]] double seconds() const { return seconds_; }

  /// Host memory that `history` takes.
  static constexpr double bytes_per_event = 40;

 private:
  UrnTables tables_;
  std::uint64_t steps_;
  Samples samples_;
  Execution execution_;
  UrnBackend backend_;
  std::uint64_t fitting_ = 1;
  std::uint64_t done_ = 0;
  std::size_t size_ = 0;
  std::vector<EdgeState> states_;
  double seconds_ = 0;
};

/// Throws unless a history of so many steps can be held, at so many bytes for each.
void require_history_fits(std::uint64_t steps, double bytes_per_event);

}  // namespace fermigraph
