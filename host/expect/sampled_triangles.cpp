// The number of edges serves as a control variate: the triangles are regressed on it, and the line
// is read where the edges have their expected number.
#include "host/expect/sampled_triangles.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "fermigraph/statistics.hpp"
#include "host/support/parallel.hpp"

namespace fermigraph {
namespace {

/// Graphs are drawn in groups, whose means are the points. A wave of groups runs side by side.
constexpr std::uint64_t least_groups = 64;
constexpr std::uint64_t first_wave = 32;
constexpr std::uint64_t later_waves = 16;

class Regression {
 public:
  void add(double x, double y) {
    const double step = x - x_.mean();
    x_.add(x);
    y_.add(y);
    products_ += step * (y - y_.mean());
  }

  [[nodiscard]] const Replicated& y() const { return y_; }

  [[nodiscard]] Estimate at(const Estimate& x) const {
    if (x_.squares() == 0) return y_.estimate();
    const double slope = products_ / x_.squares();
    const double scatter = std::max(0.0, y_.squares() - slope * products_) / (y_.count() - 2);
    const double shift = x.value - x_.mean();
    const double inherited = slope * x.error;
    return {y_.mean() + slope * shift,
            std::sqrt(scatter * (1 / y_.count() + shift * shift / x_.squares()) +
                      inherited * inherited)};
  }

 private:
  Replicated x_;
  Replicated y_;
  double products_ = 0;
};

}  // namespace

SampledTriangles sample_triangles(const Model& model, const Estimate& edges,
                                  std::uint64_t most_graphs, const Execution& execution) {
  const StatisticsOptions options{{"edges", "triangles"}};
  if (most_graphs <= first_wave) {
    const Distribution all = statistics(model, {most_graphs}, options, execution)["triangles"];
    return {{all.mean, all.sd / std::sqrt(most_graphs)}, most_graphs};
  }
  const std::uint64_t in_group = std::max<std::uint64_t>(1, most_graphs / least_groups);
  const std::uint64_t groups = divide_up(most_graphs, in_group);
  Regression line;
  for (std::uint64_t done = 0; done < groups;) {
    if (execution.progress)
      execution.progress("sampling", static_cast<double>(done) / static_cast<double>(groups));
    std::vector<std::array<double, 2>> wave(
        std::min(done == 0 ? first_wave : later_waves, groups - done));
    parallel_for(wave.size(), [&](std::size_t i) {
      const Summary group = statistics(model, {in_group, 0, (done + i) * in_group}, options,
                                       {.device = "cpu", .threads = 1});
      wave[i] = {group["edges"].mean, group["triangles"].mean};
    });
    for (const auto [x, y] : wave) line.add(x, y);
    done += wave.size();
    const double share = static_cast<double>(done) / static_cast<double>(groups);
    const Estimate corrected = line.at(edges);
    if (corrected.error < line.y().estimate().error * std::sqrt(share))
      return {corrected, done * in_group, true};
  }
  return {line.y().estimate(), groups * in_group};
}

}  // namespace fermigraph
