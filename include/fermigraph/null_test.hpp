// Compares a network with null ensembles. docs/testing.md says which null answers which question.
#pragma once

#include <cmath>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "fermigraph/fit.hpp"
#include "fermigraph/report.hpp"
#include "fermigraph/statistics.hpp"

namespace fermigraph {

struct Null {
  /// `degrees`, one of `fit_names()`, or the file of a saved model.
  std::string name = "degrees";
  std::optional<Model> model;  ///< If given, the name only labels it.
};

/// The number of samples that `fermigraph test` draws unless told otherwise.
inline constexpr std::uint64_t default_test_samples = 1000;

struct TestOptions {
  std::vector<Null> nulls{Null()};
  /// For the nulls with distances; its `null` is not used. Nodes that it drops go for all nulls.
  FitOptions fit;
  /// The length of the chains of `degrees`. By default it follows from the degrees.
  std::optional<std::uint64_t> rounds;
  /// With several nulls, `per_sample` must be empty.
  StatisticsOptions statistics;
  bool per_node =
      false;  ///< Fills in `TestResult::per_node`, as does a `statistics.per_node` file.
  double false_discovery_rate = 0.05;  ///< For the count of nodes that stand out.
  /// Is given `TestResult::network` before each null's graphs are measured, since its nodes are
  /// the ones that custom statistics then see.
  std::function<void(const std::shared_ptr<const Network>&)> announce;
};

/// How fast a chain forgets the network.
struct Mixing {
  std::uint64_t rounds = 0;
  /// The round by which the share of the network's edges that remain had fallen to its last level.
  std::uint64_t settled_after = 0;
  double edges_kept = 0;  ///< That level, which chance alone keeps above 0.
};

/// What decides whether a p-value would have the right size.
struct TestRules {
  std::vector<std::string> fixed;  ///< Statistics that the null holds fixed, or in expectation.
  bool descriptive = false;        ///< The null has fitnesses that were fitted to this network.
  /// The network could not show isolated nodes, so samples that have some count in no tail.
  bool without_isolated = false;
};

/// NaN stands for a value that is undefined or withheld.
struct Verdict {
  double z = NAN;
  double p_lower = NAN;
  double p_upper = NAN;
  double p_two_sided = NAN;
  bool at_floor = false;  ///< No sample reached the observed value; more would give a smaller p.
  std::string withheld;   ///< Why there are no p-values.
};

/// `statistic` has tails.
Verdict judge(const Distribution& statistic, const TestRules& rules);

/// One statistic at every node.
struct NodeResults {
  std::string name;
  std::vector<double> observed;
  std::vector<double> mean;
  std::vector<double> sd;
  std::vector<double> z;
  std::vector<double> p_lower;
  std::vector<double> p_upper;
  /// The least false discovery rate at which the node stands out, on either side (Benjamini and
  /// Hochberg, 1995).
  std::vector<double> q;
};

struct TestResult {
  std::string input;  ///< The caller may name the network here, for reports.
  /// As it was tested: without the nodes that were dropped, or with those of a saved model.
  std::shared_ptr<const Network> network;
  std::string null;
  std::optional<Model> model;
  std::optional<Fit> fit;
  std::optional<Mixing> mixing;
  Samples samples;
  Summary summary;  ///< Of the samples; its tails hold the observed values.
  TestRules rules;
  std::vector<NodeResults> per_node;
  double false_discovery_rate = 0;
  double plan_seconds = 0;  ///< Fitting, or preparing the chains.

  [[nodiscard]] Verdict verdict(std::string_view name) const { return judge(summary[name], rules); }
};

/// One result for each null.
std::vector<TestResult> test_network(Network network, const Samples& samples,
                                     const TestOptions& options = {},
                                     const Execution& execution = {});

/// A table with a row for each result, statistic and node.
void write_node_results(std::span<const TestResult> results, const std::filesystem::path& path);

/// The JSON of several results holds them in a list, `results`.
Report test_report(std::span<const TestResult> results, const RunRecord& run = {});

}  // namespace fermigraph
