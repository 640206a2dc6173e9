// Results as the command line prints them.
#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "fermigraph/benchmark.hpp"
#include "fermigraph/devices.hpp"
#include "fermigraph/fit.hpp"
#include "fermigraph/statistics.hpp"

namespace fermigraph {

std::string_view version();

struct Report {
  std::string json;                ///< One object.
  std::string text;                ///< A table for people.
  std::vector<std::string> notes;  ///< The JSON holds these too.
};

/// What the caller knows about a run.
struct RunRecord {
  std::string input;
  std::string output;
  std::optional<double> read_seconds;
  std::optional<double> fit_seconds;
  std::optional<double> write_seconds;
  double total_seconds = 0;
  bool show_curves = false;  ///< In the text; the JSON always holds them.
};

Report sample_report(const Model& model, const Samples& samples, const Summary& summary,
                     const RunRecord& run = {});
Report stats_report(const Network& network, const Summary& summary, const RunRecord& run = {});
Report fit_report(const Network& network, const Fit& fit, const RunRecord& run = {});

/// The JSON of a result, and what errors are to call it.
struct SavedResult {
  std::string name;
  std::string json;
};

SavedResult read_result(const std::filesystem::path& path);

/// Joins results of `sample`, `test` or `urn simulate` over disjoint ranges of samples into what
/// one run would have given, with their times added. Throws if they overlap, or belong to different
/// runs.
Report merge_reports(std::span<const SavedResult> results);

Report devices_report(const Devices& devices);
Report benchmark_report(const Devices& devices, std::span<const BenchmarkRow> rows,
                        const RunRecord& run = {});

}  // namespace fermigraph
