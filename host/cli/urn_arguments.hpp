// Groups of options that several urn commands take.
#pragma once

#include "fermigraph/urn_analysis.hpp"
#include "host/cli/command.hpp"

namespace fermigraph::cli {

struct UrnArguments {
  UrnParameters parameters;
  std::optional<std::uint64_t> steps;

  void declare(Command& command);
  /// Also checks that `outputs` can be written, and are none of the files that it reads.
  [[nodiscard]] Urn build(std::span<const std::filesystem::path> outputs) const;
  [[nodiscard]] std::uint64_t step_count() const;
};

struct AnalysisArguments {
  std::optional<std::uint64_t> top, resamples, step;
  std::optional<double> alpha, gap;

  void declare(Command& command, const std::string& top_help);
  [[nodiscard]] DominanceOptions resolve() const;
};

}  // namespace fermigraph::cli
