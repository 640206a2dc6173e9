#include "host/test/verdict.hpp"

#include <algorithm>
#include <array>

#include "host/network/nodes.hpp"
#include "host/statistics/accumulator.hpp"
#include "host/statistics/tables.hpp"
#include "host/support/parallel.hpp"

namespace fermigraph {
namespace {

/// The observed network counts as one more sample, which makes the size right (Phipson and Smyth,
/// 2010).
Verdict verdict_of(const Tails& tails, double mean, double sd, bool with_p_values) {
  Verdict verdict;
  if (sd > 0) verdict.z = (tails.observed - mean) / sd;
  if (!with_p_values) return verdict;
  const auto graphs = static_cast<double>(tails.compared + 1);
  verdict.p_lower = static_cast<double>(tails.at_most + 1) / graphs;
  verdict.p_upper = static_cast<double>(tails.at_least + 1) / graphs;
  verdict.p_two_sided = std::min(1.0, 2 * std::min(verdict.p_lower, verdict.p_upper));
  verdict.at_floor = tails.at_most == 0 || tails.at_least == 0;
  return verdict;
}

bool all_tie(const Tails& tails) {
  return tails.at_most == tails.compared && tails.at_least == tails.compared;
}

/// Once most samples have isolated nodes, the fit is biased by those that the network hides.
bool mostly_isolated(const Distribution& statistic) {
  return 2 * statistic.tails.value_or(Tails()).compared < statistic.defined;
}

std::string reason_to_withhold(const Distribution& statistic, const Tails& tails,
                               const TestRules& rules) {
  if (std::ranges::contains(rules.fixed, statistic.name)) return "the null holds it fixed";
  if (rules.descriptive) {
    return "the fitnesses were fitted to this network, so p-values would be too small; the means, "
           "bands and z describe, and --null degrees tests";
  }
  if (std::isnan(tails.observed)) return "it is undefined in the network";
  if (statistic.defined == 0) return "it is undefined in every sample";
  if (mostly_isolated(statistic)) {
    return "most samples have isolated nodes, which a list of edges cannot show; give a file that "
           "declares its nodes, or use --null degrees";
  }
  return all_tie(tails) ? "every sample has the observed value" : "";
}

NodeResults judge_value(std::span<const NodeTrial> trials, int value, bool bipartite,
                        bool with_p_values) {
  const std::vector<double> none(trials.size(), NAN);
  const std::array names{"degree", bipartite ? "four_cycles" : "clustering", "neighbor_degree"};
  NodeResults r{names.at(value), none, none, none, none, none, none, {}};
  std::vector<double> two_sided = none;
  const double unit = NodeTrial::unit(value, bipartite);
  const auto parts = divide_up<std::size_t>(trials.size(), 4096);
  parallel_for(parts, [&](std::size_t part) {
    const IndexRange nodes = part_of(trials.size(), parts, part);
    for (std::size_t node = nodes.begin; node < nodes.end; ++node) {
      const NodeTails& own = trials[node].tails.at(value);
      r.observed[node] = own.observed;
      if (own.defined == 0) continue;
      const Tails tails{own.observed, own.defined, own.at_most, own.at_least};
      r.mean[node] = all_tie(tails)
                         ? own.observed
                         : static_cast<double>(own.sum) / static_cast<double>(own.defined) * unit;
      r.sd[node] = exact_sd(own.sum, own.squares, own.defined) * unit;
      const Verdict verdict =
          verdict_of(tails, r.mean[node], r.sd[node],
                     with_p_values && !std::isnan(own.observed) && !all_tie(tails));
      r.z[node] = verdict.z;
      r.p_lower[node] = verdict.p_lower;
      r.p_upper[node] = verdict.p_upper;
      two_sided[node] = verdict.p_two_sided;
    }
  });
  r.q = q_values(two_sided);
  return r;
}

}  // namespace

Verdict judge(const Distribution& statistic, const TestRules& rules) {
  const Tails tails = statistic.tails.value_or(Tails{NAN});
  std::string withheld = reason_to_withhold(statistic, tails, rules);
  Verdict verdict = verdict_of(tails, statistic.mean, statistic.sd, withheld.empty());
  verdict.withheld = std::move(withheld);
  return verdict;
}

std::vector<double> q_values(std::span<const double> p_values) {
  std::vector<std::pair<double, std::size_t>> ranked;
  for (std::size_t i = 0; i < p_values.size(); ++i) {
    if (!std::isnan(p_values[i])) ranked.emplace_back(p_values[i], i);
  }
  std::ranges::sort(ranked);
  std::vector<double> q(p_values.size(), NAN);
  double least = 1;
  for (std::size_t rank = ranked.size(); rank > 0; --rank) {
    const auto [p, index] = ranked[rank - 1];
    least = std::min(least, p * static_cast<double>(ranked.size()) / static_cast<double>(rank));
    q[index] = least;
  }
  return q;
}

std::vector<NodeResults> judge_nodes(std::span<const NodeTrial> trials, const TestResult& result) {
  const bool with_p_values =
      !result.rules.descriptive && std::ranges::none_of(result.summary.statistics, mostly_isolated);
  const bool fixed_degrees = result.mixing && !result.network->directed;
  std::vector<NodeResults> all;
  for (int value = fixed_degrees ? 1 : 0; value < NodeTrial::values; ++value) {
    all.push_back(
        judge_value(trials, value, result.network->layer_sizes.has_value(), with_p_values));
  }
  return all;
}

void write_node_results(std::span<const TestResult> results, const std::filesystem::path& path) {
  const bool several_networks = std::ranges::any_of(
      results, [&](const TestResult& result) { return result.input != results[0].input; });
  const std::size_t skipped = several_networks ? 0 : 1;
  ReportTable table(path);
  const std::array<std::string_view, 11> columns{"network",  "null",    "statistic", "node",
                                                 "observed", "mean",    "sd",        "z",
                                                 "p_lower",  "p_upper", "q"};
  table.write_header(std::span(columns).subspan(skipped));
  for (const TestResult& result : results) {
    const std::vector<std::string>& labels = result.network->labels;
    for (const NodeResults& r : result.per_node) {
      for (std::size_t i = 0; i < r.observed.size(); ++i) {
        const std::string label = label_of(labels, i);
        const std::array<std::string_view, 4> names{result.input, result.null, r.name, label};
        table.write_row(std::span(names).subspan(skipped),
                        std::array{r.observed[i], r.mean[i], r.sd[i], r.z[i], r.p_lower[i],
                                   r.p_upper[i], r.q[i]});
      }
    }
  }
  table.commit();
}

}  // namespace fermigraph
