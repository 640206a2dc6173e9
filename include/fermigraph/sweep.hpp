#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <vector>

#include "fermigraph/expectation.hpp"

namespace fermigraph {

struct SweepOptions {
  /// If set, rows hold sampled statistics, all from these seeds. Otherwise they hold expectations.
  std::optional<Samples> samples;
  StatisticsOptions statistics;  ///< Its `names` choose the columns in either case.
  std::filesystem::path output;  ///< A CSV table to write, if not empty.
};

struct SweepRow {
  std::optional<double> temperature;
  std::optional<double> mu;
  /// With samples, these are means, and their errors are standard errors.
  Expectation results;
  std::vector<double> sds;            ///< With samples, one for each result.
  std::optional<double> mean_degree;  ///< If mu was solved for it.
};

struct Sweep {
  std::vector<SweepRow> rows;
  std::optional<Samples> samples;
  std::string device = "cpu";
};

/// Every combination of a temperature with a mu, or with a mean degree. Where a list is empty, the
/// model's own value serves; that is its mean degree if mu was solved for one.
std::vector<LawOptions> sweep_laws(const Model& model, std::vector<double> temperatures,
                                   std::span<const double> mus,
                                   std::span<const double> mean_degrees);

/// Puts the nodes and energies of `model` under each law in turn.
Sweep sweep(const Model& model, std::span<const LawOptions> laws, const SweepOptions& options = {},
            const Execution& execution = {});

Report sweep_report(const Model& model, const Sweep& sweep, const RunRecord& run = {});

}  // namespace fermigraph
