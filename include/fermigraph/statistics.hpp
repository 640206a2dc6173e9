#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "fermigraph/devices.hpp"
#include "fermigraph/model.hpp"
#include "fermigraph/network.hpp"
#include "fermigraph/sampling.hpp"

namespace fermigraph {

/// Libraries differ over clustering. networkx counts it as 0 where it is undefined, and follows
/// Fagiolo on a directed graph. igraph leaves undefined values out, and ignores direction.
enum class Convention : std::uint8_t { networkx, igraph };

/// A statistic of the caller's own. Several threads may call it at once, on graphs in any order. It
/// returns NaN where it is undefined, and otherwise a number below 4e18 in size.
struct CustomStatistic {
  std::string name;
  std::function<double(std::span<const Edge>)> value;
};

struct StatisticsOptions {
  /// From `statistic_names()`, or `all`. If empty, those that need only degrees and triangles.
  std::vector<std::string> names;
  Convention convention = Convention::networkx;
  /// For modularity: rows `node,group`, or a number of groups to cut a tree into. With neither, a
  /// tree's own groups serve.
  std::filesystem::path groups_file;
  std::uint64_t group_count = 0;
  std::filesystem::path per_sample;  ///< A CSV table to write, if not empty.
  std::filesystem::path per_node;
  std::vector<CustomStatistic> custom;  ///< These come after the named ones.
};

std::vector<std::string> statistic_names();

/// Bin i counts the values from `(first_bin + i) * bin_width` up to the next bin.
struct Histogram {
  double bin_width = 1;
  std::int64_t first_bin = 0;
  std::vector<std::uint64_t> counts;
};

/// Where an observed value lies among the samples. A tie counts in both tails.
struct Tails {
  double observed = 0;  ///< NaN if it is undefined.
  std::uint64_t compared = 0;
  std::uint64_t at_most = 0;
  std::uint64_t at_least = 0;
};

/// One statistic over the samples in which it is defined. Without any, the reals are NaN.
struct Distribution {
  std::string name;
  bool integer = false;
  std::uint64_t defined = 0;
  std::string undefined_reason;  ///< Why it is undefined in the others, if there are any.
  double mean = 0;
  double sd = 0;  ///< With n - 1 in the denominator.
  double min = 0;
  double max = 0;
  Histogram histogram;
  /// Exact decimal integers, in units of 2^-64 and 2^-128, which add over sample ranges.
  std::string sum;
  std::string sum_of_squares;
  std::optional<Tails> tails;  ///< In a test.
};

struct CurvePoint {
  std::uint32_t degree = 0;
  std::uint64_t nodes = 0;  ///< Of this degree, in all samples together.
  double value = 0;
  std::string sum;  ///< Over those nodes: an exact decimal integer in units of 2^-64.
};

struct Curve {
  std::string name;
  std::vector<CurvePoint> points;
};

/// The value of a curve over the nodes with degrees from `low` to `high`, sample by sample.
struct CurveBin {
  std::uint32_t low = 0;
  std::uint32_t high = 0;
  Distribution values;
};

struct BinnedCurve {
  std::string name;
  std::vector<CurveBin> bins;
};

struct Summary {
  std::vector<Distribution> statistics;
  std::vector<Curve> curves;
  std::vector<BinnedCurve> binned_curves;  ///< A test has these in place of `curves`.
  std::string groups_hash;                 ///< Of the groups, if modularity was taken.
  Convention convention = Convention::networkx;
  std::string device;
  double sample_seconds = 0;
  double statistics_seconds = 0;

  /// Throws `std::out_of_range` if that statistic was not asked for.
  [[nodiscard]] const Distribution& operator[](std::string_view name) const;
};

/// Statistics of an ensemble, counted where its graphs are drawn. No graph is kept.
Summary statistics(const Model& model, const Samples& samples,
                   const StatisticsOptions& options = {}, const Execution& execution = {});

/// Statistics of one network, as an ensemble of one sample.
Summary statistics(const Network& network, const StatisticsOptions& options = {},
                   const Execution& execution = {});

}  // namespace fermigraph
