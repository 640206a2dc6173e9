// Groups of options that several commands take.
#pragma once

#include "fermigraph/sampling.hpp"
#include "fermigraph/statistics.hpp"
#include "host/cli/command.hpp"

namespace fermigraph::cli {

/// Below 2^53, so that any JSON reader keeps it exact.
std::uint64_t random_seed();

struct SampleOptions {
  std::uint64_t default_count = 1;
  std::optional<std::uint64_t> count;
  std::optional<std::uint64_t> seed;
  std::optional<std::uint64_t> first;

  /// `what` is the plural of what a sample is.
  void declare(Command& command, const std::string& what);
  /// Draws a seed if none was given.
  [[nodiscard]] Samples resolve() const;
};

/// The help of `--statistics`.
std::string name_list(const std::vector<std::string>& names);

void declare_statistics(
    Command& command, StatisticsOptions& options,
    const std::string& per_node_help = "Write each node's degree, triangles and clustering");

}  // namespace fermigraph::cli
