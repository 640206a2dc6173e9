#include "host/statistics/tally.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "fermigraph/errors.hpp"
#include "host/statistics/curves.hpp"
#include "host/statistics/tables.hpp"
#include "host/support/hash.hpp"
#include "host/support/parallel.hpp"

namespace fermigraph {
namespace {

/// One thread's share of the samples.
struct alignas(64) Part {
  std::uint64_t samples = 0;
  std::vector<Accumulator> statistics;
  PooledCurves pooled;
  BinnedCurves binned;
};

}  // namespace

Population::Population(const Model& of)
    : census{.nodes = of.nodes(),
             .directed = of.directed(),
             .bipartite = of.layer_sizes().has_value()},
      labels(&of.labels()),
      model(&of) {}

Population::Population(const Network& network, const Model* of)
    : census{.nodes = network.nodes,
             .directed = network.directed,
             .bipartite = network.layer_sizes.has_value()},
      labels(&network.labels),
      model(of) {}

struct Tally::State {
  const StatisticsOptions& options;
  bool binned;
  Census census;
  EdgeMeasurer measurer;
  Selection selection = select_statistics(options.names, kind::of(census), measurer.available());
  std::vector<std::string_view> names;
  std::optional<Summary> observed;
  bool without_isolated = false;
  std::vector<std::unique_ptr<Part>> parts{thread_count()};

  Slice batch;
  std::vector<EdgeMeasures> measures;  ///< Of the batch's graphs, if their edges are wanted.
  std::vector<double> rows;            ///< Their values, if there is a table or a custom statistic.
  std::optional<ReportTable> table;

  Part& part_of(std::size_t worker) {
    if (parts[worker]) return *parts[worker];
    const std::span<const CurveStatistic* const> curves = selection.curves;
    parts[worker] = std::make_unique<Part>(
        Part{0,
             {},
             {binned ? curves.first(0) : curves, options.convention},
             {binned ? curves : curves.first(0), options.convention, census.nodes,
              observed ? observed->binned_curves : std::span<const BinnedCurve>()}});
    for (std::size_t i = 0; i < names.size(); ++i) {
      parts[worker]->statistics.emplace_back(
          i < selection.statistics.size() && selection.statistics[i]->integer,
          observed ? std::optional(observed->statistics[i].min) : std::nullopt);
    }
    return *parts[worker];
  }

  [[nodiscard]] Summary summary_of(const Part& part) const {
    Summary summary{.curves = part.pooled.curves(), .binned_curves = part.binned.curves()};
    for (std::size_t i = 0; i < names.size(); ++i) {
      Distribution& result = summary.statistics.emplace_back(part.statistics[i].distribution());
      result.name = names[i];
      if (result.defined < part.samples) result.undefined_reason = undefined_reason(names[i]);
    }
    return summary;
  }
};

Tally::Tally(const Population& graphs, const StatisticsOptions& options, bool binned)
    : state_(new State{
          options,
          binned,
          graphs.census,
          {graphs.census.nodes, graphs.census.directed, *graphs.labels, graphs.model, options}}) {
  State& s = *state_;
  s.census.depth = s.selection.depth;
  for (const Statistic* statistic : s.selection.statistics) s.names.push_back(statistic->name);
  const std::vector<std::string> taken = statistic_names();
  for (const CustomStatistic& custom : options.custom) {
    if (custom.name.empty() || std::ranges::contains(taken, custom.name) ||
        std::ranges::contains(s.names, custom.name)) {
      throw InputError(
          fmt::format("the name '{}' is empty or taken; give your statistic another", custom.name));
    }
    s.names.emplace_back(custom.name);
  }
}

Tally::~Tally() = default;

const Census& Tally::census() const { return state_->census; }

bool Tally::needs_node_numbers() const {
  return (state_->selection.measures & ~measure::components) != 0 ||
         !state_->options.custom.empty();
}

bool Tally::wants_edges() const {
  return state_->selection.measures != 0 || !state_->options.custom.empty();
}

void Tally::compare_with(const Summary& observed, bool without_isolated) {
  state_->observed = observed;
  state_->without_isolated = without_isolated;
  for (auto& part : state_->parts) part.reset();
}

void Tally::open_table(const std::filesystem::path& path) {
  if (path.empty()) return;
  std::vector<std::string_view> columns{"sample"};
  columns.insert(columns.end(), state_->names.begin(), state_->names.end());
  state_->table.emplace(path).write_header(columns);
}

void Tally::begin_batch(const Slice& slice) {
  State& s = *state_;
  s.batch = slice;
  if (wants_edges()) s.measures.resize(slice.samples);
  if (s.table || !s.options.custom.empty()) s.rows.resize(slice.samples * s.names.size());
}

void Tally::take_edges(std::size_t index, std::span<const Edge> edges) {
  State& s = *state_;
  s.measures[index] =
      s.measurer.take(s.selection.measures, edges, s.batch.seed, s.batch.first_sample + index);
  std::size_t cell = index * s.names.size() + s.selection.statistics.size();
  for (const CustomStatistic& custom : s.options.custom) {
    const double value = custom.value(edges);
    if (std::abs(value) >= 0x1p62) {
      throw InputError(fmt::format("{} is {} in one graph; scale it to below 4e18, or return NaN",
                                   custom.name, value));
    }
    s.rows[cell++] = value;
  }
}

void Tally::take_counts(std::size_t worker, std::size_t index, const GraphCounts& counts) {
  State& s = *state_;
  Part& part = s.part_of(worker);
  ++part.samples;
  GraphTotals totals(counts, s.census, s.options.convention);
  if (!s.measures.empty()) totals.measures = s.measures[index];
  const bool comparable = !s.without_isolated || totals.isolated == 0;
  for (std::size_t i = 0; i < s.names.size(); ++i) {
    const std::size_t cell = index * s.names.size() + i;
    const double value =
        i < s.selection.statistics.size() ? s.selection.statistics[i]->value(totals) : s.rows[cell];
    part.statistics[i].add(value, comparable);
    if (s.table) s.rows[cell] = value;
  }
  part.pooled.add(counts.classes);
  part.binned.add(counts.classes);
}

void Tally::end_batch() {
  State& s = *state_;
  for (std::size_t i = 0; s.table && i < s.batch.samples; ++i) {
    s.table->write_row(std::to_string(s.batch.first_sample + i),
                       std::span(s.rows).subspan(i * s.names.size(), s.names.size()));
  }
}

Summary Tally::finish() {
  State& s = *state_;
  Summary summary = s.summary_of(s.part_of(0));
  for (const auto& part : std::span(s.parts).subspan(1)) {
    if (part) join_summaries(summary, s.summary_of(*part));
  }
  summary.convention = s.options.convention;
  if ((s.selection.measures & measure::modularity) != 0) {
    summary.groups_hash = Hash().add(s.measurer.groups()).hex();
  }
  if (s.table) s.table->commit();
  return summary;
}

void join_summaries(Summary& total, const Summary& part) {
  for (std::size_t i = 0; i < total.statistics.size(); ++i) {
    total.statistics[i] = join(total.statistics[i], part.statistics.at(i));
  }
  for (std::size_t i = 0; i < total.curves.size(); ++i) join(total.curves[i], part.curves.at(i));
  for (std::size_t i = 0; i < total.binned_curves.size(); ++i) {
    std::vector<CurveBin>& bins = total.binned_curves[i].bins;
    for (std::size_t bin = 0; bin < bins.size(); ++bin) {
      bins[bin].values = join(bins[bin].values, part.binned_curves.at(i).bins.at(bin).values);
    }
  }
}

}  // namespace fermigraph
