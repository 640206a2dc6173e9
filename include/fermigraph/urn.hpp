// Randomly reinforced urns. Each step draws an edge with probability proportional to its initial
// weight plus all that it has gained, and adds a fresh random weight to it.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "fermigraph/report.hpp"
#include "fermigraph/sampling.hpp"
#include "fermigraph/statistics.hpp"

namespace fermigraph {

/// The law of the weight that a draw adds. Copies share it.
class WeightLaw {
 public:
  struct Data;

  /// `constant:W`, `uniform:LOW,HIGH`, `gaussian:MEAN,SD,LOW,HIGH` (truncated),
  /// `lognormal:MU,SIGMA` or `empirical:FILE`. A relative FILE is looked for in `folder`.
  explicit WeightLaw(std::string_view text, const std::filesystem::path& folder = {});
  /// Each of the values is equally likely.
  explicit WeightLaw(std::vector<double> values);

  [[nodiscard]] const std::string& text() const;
  [[nodiscard]] double mean() const;
  /// The file that an empirical law was read from; otherwise empty.
  [[nodiscard]] const std::filesystem::path& file() const;
  [[nodiscard]] const Data& data() const { return *data_; }

 private:
  std::shared_ptr<const Data> data_;
};

struct UrnClass {
  std::uint64_t edges = 1;
  double initial = 1;
  WeightLaw weights;
};

/// Mean weights that differ by a smaller share than this count as equal.
inline constexpr double equal_mean_tolerance = 1e-7;

/// Edges are numbered from 0, class after class. Those with the largest mean weight are dominant.
struct Urn {
  std::vector<UrnClass> classes;
  /// Unless this is 0, the edges are the pairs of so many nodes: (0, 1), (0, 2), and so on.
  std::uint64_t nodes = 0;
  bool directed = false;

  [[nodiscard]] std::uint64_t edges() const;
};

/// The number of edges in an urn over so many nodes.
std::uint64_t urn_pairs(std::uint64_t nodes, bool directed);

/// Reads `{"classes": [{"edges": 10, "initial": 1, "weights": "uniform:0,2"}, ...]}`.
Urn read_urn(const std::filesystem::path& path);

/// The command line's options for an urn, by which errors name them.
struct UrnParameters {
  std::optional<std::uint64_t> edges, nodes;
  bool directed = false;
  std::optional<double> initial;
  std::optional<WeightLaw> weights;
  std::optional<std::uint64_t> dominant;  ///< So many edges, the first, have `dominant_weights`.
  std::optional<WeightLaw> dominant_weights;
  std::filesystem::path file;  ///< For `read_urn`, in place of all the others.
};

Urn make_urn(const UrnParameters& parameters);

/// The files that an urn was read from, for `check_outputs`.
std::vector<std::filesystem::path> files_of(const UrnParameters& parameters, const Urn& urn);

/// Every edge of some samples, sample after sample.
struct UrnEnsemble {
  std::vector<std::uint64_t> draws;
  std::vector<double> weights;  ///< Added by the draws, so without the initial weight.
};

/// Runs urns and holds them all. Refuses at once if they would not fit in memory.
UrnEnsemble sample(const Urn& urn, std::uint64_t steps, const Samples& samples,
                   const Execution& execution = {});

struct UrnOptions {
  std::uint64_t steps = 0;
  /// Earlier steps at which to report too. By default, if some edges are dominated, the summary has
  /// a thousandth, a hundredth and a tenth of the steps, and `output` only the end.
  std::vector<std::uint64_t> checkpoints;
  /// Tables to write, if not empty.
  std::filesystem::path output;
  std::filesystem::path events;
  std::filesystem::path per_sample;
  std::filesystem::path per_edge;
};

struct UrnCheckpoint {
  std::uint64_t step = 0;
  std::vector<Distribution> statistics;
};

/// Means over the samples, at the end. Z is the probability of being drawn next.
struct UrnEdgeMeans {
  double draws = 0;
  double weight = 0;
  double z = 0;
};

/// The same summed over the samples, as exact decimal integers, which add over sample ranges. Z is
/// in units of 2^-64, and the weight in 2^-64 of the power of two at or below its law's mean.
struct UrnSums {
  std::string draws;
  std::string weight;
  std::string z;
};

/// A summary holds sums for each class, and for each edge, if there are no more than this.
inline constexpr std::size_t most_urn_sums = 1000;

/// How many edges of all samples ended with a total weight from `low` up to `high`.
struct WeightBin {
  double low = 0;
  double high = 0;
  std::uint64_t edges = 0;
};

struct UrnSummary {
  std::uint64_t dominant_edges = 0;
  std::vector<UrnCheckpoint> checkpoints;  ///< The last is the end.
  std::vector<UrnEdgeMeans> edges;
  std::vector<UrnSums> class_sums;
  std::vector<UrnSums> edge_sums;
  std::vector<WeightBin> weight_distribution;  ///< Without the empty bins.
  std::string device;
  double sample_seconds = 0;
};

/// Runs urns in bounded memory.
UrnSummary simulate(const Urn& urn, const Samples& samples, const UrnOptions& options,
                    const Execution& execution = {});

Report urn_simulate_report(const Urn& urn, const Samples& samples, const UrnSummary& summary,
                           const RunRecord& run = {});

}  // namespace fermigraph
