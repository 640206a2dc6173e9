// Statistics that need a graph's edges, rather than counts at its nodes. They are taken on the
// host.
#pragma once

#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

#include "fermigraph/statistics.hpp"
#include "host/statistics/connectivity.hpp"

namespace fermigraph {

/// Bits that say which of them are wanted.
namespace measure {
inline constexpr unsigned components = 1;
inline constexpr unsigned paths = 2;
inline constexpr unsigned modularity = 4;
inline constexpr unsigned energy = 8;
}  // namespace measure

struct EdgeMeasures {
  Components components;
  MeanPath path;
  double modularity = NAN;
  double energy = NAN;
};

class EdgeMeasurer {
 public:
  /// `model` is null for a network. It and `labels` outlive the measurer.
  EdgeMeasurer(Node nodes, bool directed, const std::vector<std::string>& labels,
               const Model* model, const StatisticsOptions& options);

  /// Those that this model or network has.
  [[nodiscard]] unsigned available() const;

  [[nodiscard]] std::span<const std::uint32_t> groups() const { return groups_; }

  [[nodiscard]] EdgeMeasures take(unsigned wanted, std::span<const Edge> edges, std::uint64_t seed,
                                  std::uint64_t sample) const;

 private:
  [[nodiscard]] double modularity(std::span<const Edge> edges) const;

  Node nodes_;
  bool directed_;
  const Model* model_;
  std::vector<std::uint32_t> groups_;
};

}  // namespace fermigraph
