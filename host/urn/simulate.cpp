// Statistics and files of an ensemble of urns.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <optional>

#include "fermigraph/errors.hpp"
#include "host/statistics/accumulator.hpp"
#include "host/support/parallel.hpp"
#include "host/urn/batches.hpp"
#include "host/urn/edge_table.hpp"
#include "host/urn/model.hpp"

namespace fermigraph {
namespace {

constexpr std::array<std::string_view, 6> statistic_list{
    "mean_weight", "dominant_weight_share", "dominant_draw_share", "dominant_z", "max_z",
    "drawn_edges"};
using Values = std::array<double, statistic_list.size()>;

Values values_of(const UrnTotals& totals, std::uint64_t step) {
  const auto t = static_cast<double>(step);
  return {totals.weight / t,
          totals.dominant_weight / totals.weight,
          static_cast<double>(totals.dominant_draws) / t,
          totals.dominant_mass / totals.mass,
          totals.largest_mass / totals.mass,
          static_cast<double>(totals.drawn_edges)};
}

/// In the units of `UrnSums`. No feasible number of draws overflows one.
struct EdgeSums {
  unsigned __int128 draws = 0;
  unsigned __int128 weight = 0;
  unsigned __int128 z = 0;

  [[nodiscard]] UrnSums text() const {
    return {fmt::format("{}", draws), fmt::format("{}", weight), fmt::format("{}", z)};
  }
};

/// A weight's bin is its exponent and two more bits: four bins for each doubling.
constexpr int bin_shift = 50;

std::vector<std::uint64_t> checkpoints_of(const UrnOptions& options, bool any_dominated) {
  std::vector<std::uint64_t> steps = options.checkpoints;
  for (const std::uint64_t step : steps) {
    if (step == 0 || step > options.steps) {
      throw InputError(
          fmt::format("--checkpoints has {}; use 1 to {}, the steps", step, options.steps));
    }
  }
  if (steps.empty() && any_dominated) {
    for (const std::uint64_t part : {10, 100, 1000}) {
      if (options.steps / part >= 10) steps.push_back(options.steps / part);
    }
  }
  steps.push_back(options.steps);
  std::ranges::sort(steps);
  steps.erase(std::ranges::unique(steps).begin(), steps.end());
  return steps;
}

class Simulation {
 public:
  Simulation(const Urn& urn, const Samples& samples, const UrnOptions& options,
             const Execution& execution)
      : urn_(urn),
        samples_(samples),
        timed_(!options.checkpoints.empty()),
        batches_(urn, options.steps, samples, execution),
        view_(batches_.tables().view()),
        dominant_(edges_that_are(true, batches_.tables()).size()),
        steps_(checkpoints_of(options, dominant_ < view_.edges)),
        sums_(view_.edges),
        bins_(std::size_t{1} << (64 - bin_shift)) {
    for (std::size_t i = 0; i < steps_.size(); ++i) {
      for (const std::string_view name : statistic_list)
        accumulators_.emplace_back(name == "drawn_edges");
    }
    open_files(options);
  }

  UrnSummary run() {
    // Rows go by sample and then by step, which a batch of several urns would interleave.
    const bool singly = events_ || (output_ && timed_);
    const std::uint64_t most = singly ? 1 : std::max<std::size_t>(1, (1 << 20) / steps_.size());
    while (batches_.next(most)) run_batch();
    UrnSummary summary = summarize();
    if (per_edge_) {
      for (std::uint32_t edge = 0; edge < view_.edges; ++edge) {
        const UrnEdgeMeans& means = summary.edges[edge];
        per_edge_->write({}, edge, {means.draws, means.weight, means.z});
      }
      per_edge_->commit();
    }
    if (output_) output_->commit();
    if (events_) events_->commit();
    if (per_sample_) per_sample_->commit();
    return summary;
  }

 private:
  using Names = std::vector<std::string_view>;

  void open_files(const UrnOptions& options) {
    for (const auto& path :
         {options.output, options.events, options.per_sample, options.per_edge}) {
      check_table_name(path);
    }
    if (!options.output.empty()) {
      // A network's weight follows its nodes, where readers of edge lists look for it.
      Names values = urn_.nodes == 0 ? Names{"draws", "weight"} : Names{"weight", "draws"};
      if (timed_) values.emplace_back("z");
      output_.emplace(options.output, urn_, timed_ ? Names{"sample", "step"} : Names{"sample"},
                      values);
    }
    if (!options.events.empty())
      events_.emplace(options.events, urn_, Names{"sample", "step"}, Names{"weight"});
    if (!options.per_edge.empty())
      per_edge_.emplace(options.per_edge, urn_, Names{}, Names{"draws", "weight", "z"});
    if (!options.per_sample.empty()) {
      Names columns{"sample", "step"};
      columns.insert(columns.end(), statistic_list.begin(), statistic_list.end());
      per_sample_.emplace(options.per_sample).write_header(columns);
    }
  }

  void run_batch() {
    std::vector<std::vector<UrnTotals>> totals;
    std::vector<EdgeState> written;
    std::uint64_t step = 0;
    for (const std::uint64_t checkpoint : steps_) {
      while (step < checkpoint) {
        const std::uint64_t stretch = std::max<std::uint64_t>(1 << 20, view_.edges);
        const std::uint64_t next = events_ ? std::min(checkpoint, step + stretch) : checkpoint;
        batches_.run_to(next);
        if (events_) write_events(*events_, step, written);
        step = next;
      }
      totals.push_back(batches_.backend().use().totals());
      const bool last = checkpoint == steps_.back();
      if (last || (output_ && timed_)) batches_.download();
      for (std::size_t i = 0; i < batches_.size(); ++i) {
        if (output_ && (last || timed_)) write_edges(*output_, i, step, totals.back()[i].mass);
        if (last) add_edges(i, totals.back()[i].mass);
      }
    }
    add_totals(totals);
  }

  /// Writes the draws after `step`, at which the states were `written`.
  void write_events(UrnEdgeTable& table, std::uint64_t step, std::vector<EdgeState>& written) {
    const std::span<const EdgeState> now = batches_.download();
    const EventLog log = batches_.history(0, written);
    for (std::size_t i = 0; i < log.edges.size(); ++i) {
      table.write({batches_.first_sample(), step + i + 1}, log.edges[i], {log.weights[i]});
    }
    written.assign(now.begin(), now.end());
  }

  void write_edges(UrnEdgeTable& table, std::size_t i, std::uint64_t step, double mass) const {
    const std::span<const EdgeState> states = batches_.states_of(i);
    const std::uint64_t sample = batches_.first_sample() + i;
    for (std::uint32_t edge = 0; edge < view_.edges; ++edge) {
      const EdgeState& s = states[edge];
      if (urn_.nodes != 0 && s.draws == 0) continue;
      auto first = static_cast<double>(s.draws);
      double second = s.weight;
      if (urn_.nodes != 0) std::swap(first, second);
      if (timed_) {
        table.write({sample, step}, edge,
                    {first, second, (view_.of(edge).initial + s.weight) / mass});
      } else {
        table.write({sample}, edge, {first, second});
      }
    }
  }

  /// Calls `visit(edge, unit)` for each edge of a class, with the unit of its summed weights.
  template <class Visit>
  static void for_each_edge(const UrnClass& c, std::uint32_t& edge, const Visit& visit) {
    const double unit = weight_unit(c.weights.mean());
    for (std::uint64_t n = 0; n < c.edges; ++n) visit(edge++, unit);
  }

  void add_edges(std::size_t i, double mass) {
    const std::span<const EdgeState> states = batches_.states_of(i);
    std::uint32_t next = 0;
    for (const UrnClass& c : urn_.classes) {
      for_each_edge(c, next, [&](std::uint32_t edge, double unit) {
        const EdgeState& s = states[edge];
        sums_[edge].draws += s.draws;
        sums_[edge].weight += fixed_point(std::min(s.weight / unit, 0x1p62));
        sums_[edge].z += fixed_point((c.initial + s.weight) / mass);
        ++bins_[std::bit_cast<std::uint64_t>(s.weight) >> bin_shift];
      });
    }
  }

  void summarize_edges(UrnSummary& summary) const {
    const auto count = static_cast<double>(samples_.count);
    std::uint32_t next = 0;
    for (const UrnClass& c : urn_.classes) {
      EdgeSums all;
      for_each_edge(c, next, [&](std::uint32_t edge, double unit) {
        const EdgeSums& s = sums_[edge];
        all = {all.draws + s.draws, all.weight + s.weight, all.z + s.z};
        summary.edges.push_back({static_cast<double>(s.draws) / count,
                                 static_cast<double>(s.weight) / count * 0x1p-64 * unit,
                                 static_cast<double>(s.z) / count * 0x1p-64});
        if (sums_.size() <= most_urn_sums) summary.edge_sums.push_back(s.text());
      });
      if (urn_.classes.size() <= most_urn_sums) summary.class_sums.push_back(all.text());
    }
  }

  void add_totals(const std::vector<std::vector<UrnTotals>>& totals) {
    parallel_for(accumulators_.size(), [&](std::size_t index) {
      const std::size_t checkpoint = index / statistic_list.size();
      for (const UrnTotals& urn : totals[checkpoint]) {
        accumulators_[index].add(values_of(urn, steps_[checkpoint])[index % statistic_list.size()]);
      }
    });
    if (!per_sample_) return;
    for (std::size_t i = 0; i < batches_.size(); ++i) {
      for (std::size_t checkpoint = 0; checkpoint < steps_.size(); ++checkpoint) {
        std::array<double, statistic_list.size() + 1> row{static_cast<double>(steps_[checkpoint])};
        std::ranges::copy(values_of(totals[checkpoint][i], steps_[checkpoint]), row.begin() + 1);
        per_sample_->write_row(std::to_string(batches_.first_sample() + i), row);
      }
    }
  }

  UrnSummary summarize() {
    UrnSummary summary{.dominant_edges = dominant_};
    summarize_edges(summary);
    summary.device = batches_.backend().name;
    summary.sample_seconds = batches_.seconds();
    auto accumulator = accumulators_.begin();
    for (const std::uint64_t step : steps_) {
      summary.checkpoints.push_back({step});
      for (const std::string_view name : statistic_list) {
        summary.checkpoints.back().statistics.emplace_back((accumulator++)->distribution()).name =
            name;
      }
    }
    const auto bound = [](std::uint64_t bin) { return std::bit_cast<double>(bin << bin_shift); };
    for (std::uint64_t bin = 0; bin < bins_.size(); ++bin) {
      if (bins_[bin] == 0) continue;
      summary.weight_distribution.push_back(
          {bound(bin), bin == 0 ? 0 : bound(bin + 1), bins_[bin]});
    }
    return summary;
  }

  const Urn& urn_;
  Samples samples_;
  bool timed_;  ///< Whether the output has a row for each checkpoint.
  UrnBatches batches_;
  UrnView view_;
  std::uint64_t dominant_;
  std::vector<std::uint64_t> steps_;
  std::vector<Accumulator> accumulators_;  ///< By checkpoint and statistic.
  std::vector<EdgeSums> sums_;
  std::vector<std::uint64_t> bins_;
  std::optional<UrnEdgeTable> output_, events_, per_edge_;
  std::optional<ReportTable> per_sample_;
};

}  // namespace

UrnSummary simulate(const Urn& urn, const Samples& samples, const UrnOptions& options,
                    const Execution& execution) {
  UrnSummary summary;
  with_threads(execution.threads,
               [&] { summary = Simulation(urn, samples, options, execution).run(); });
  return summary;
}

}  // namespace fermigraph
