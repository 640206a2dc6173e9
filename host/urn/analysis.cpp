#include "host/urn/analysis.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "fermigraph/errors.hpp"
#include "host/files/log_weights.hpp"
#include "host/support/parallel.hpp"
#include "host/urn/edge_table.hpp"
#include "host/urn/model.hpp"

namespace fermigraph {
namespace {

void check_log(const EventLog& log) {
  if (log.edges.empty() || log.edges.size() > INT32_MAX || log.edges.size() != log.weights.size()) {
    throw InputError("a log needs from 1 to 2^31 - 1 events, each with an edge and a weight");
  }
  if (std::ranges::max(log.edges) >= log.edge_count ||
      (!log.labels.empty() && log.labels.size() != log.edge_count)) {
    throw InputError("a log's edge_count must exceed every edge's number, and match its labels");
  }
  if (!std::ranges::all_of(log.weights, is_log_weight)) {
    throw InputError("a log's weights must lie between 1e-100 and 1e100");
  }
}

}  // namespace

DominanceOptions resolve(DominanceOptions options, std::uint32_t edge_count) {
  const auto require = [](bool valid, std::string_view name, auto value, std::string_view advice) {
    if (!valid) throw InputError(fmt::format("{} is {}; use {}", name, value, advice));
  };
  require(edge_count >= 2, "the number of edges", edge_count, "a log with 2 or more");
  require(options.alpha >= 1e-100 && options.alpha < 1, "--alpha", options.alpha,
          "a level between 0 and 1, such as 0.05");
  require(options.gap >= 0 && options.gap < 1, "--gap", options.gap, "a share from 0 up to 1");
  require(options.resamples >= 1 && options.resamples <= 1'000'000'000, "--resamples",
          options.resamples, "1 to 1e9");
  require(options.top >= 1, "--top", options.top, "1 or more");
  options.top = std::min<std::uint64_t>(options.top, edge_count);
  require(options.step <= options.top, "--step", options.step, "no more than --top");
  if (options.step == 0) {
    options.step = options.top < 100 ? 1 : 50 * divide_up<std::uint64_t>(options.top, 10'000);
  }
  std::ranges::sort(options.set);
  options.set.erase(std::ranges::unique(options.set).begin(), options.set.end());
  if (!options.set.empty()) {
    require(options.set.back() < edge_count, "an edge of the set", options.set.back(),
            "one of the log's");
  }
  if (options.initial) check_initial_weight(*options.initial);
  if (options.urn_edges == 0) options.urn_edges = edge_count;
  require(options.urn_edges >= edge_count && options.urn_edges <= INT32_MAX, "--edges",
          options.urn_edges, fmt::format("at least the {} of the log", edge_count));
  return options;
}

Dominance analyze(const EventLog& log, const DominanceOptions& options, std::uint64_t seed,
                  const Execution& execution) {
  check_log(log);
  Dominance result{resolve(options, log.edge_count), seed};
  with_threads(execution.threads, [&] {
    const Study study{Events::of(log), result.options, seed, 0};
    ShuffleInput input;
    result.test = set_test(study, input);
    const auto shuffled = static_cast<double>(input.values.size());
    const UrnBackend backend =
        choose_urn_backend(execution, shuffled * static_cast<double>(options.resamples),
                           shuffled * UrnEngine::bytes_per_shuffled_value);
    permutation_tests({&result.test, 1}, {&input, 1}, seed, options.resamples, backend, execution);
    result.diagnostics = diagnose(study);
    result.paper = paper_test(study);
    result.curves = paper_curves(study, backend.use());
    result.curves.random_no_rejection = random_no_rejection(study);
    result.bracket = bracket(study);
    result.device = backend.name;
  });
  return result;
}

void write_edge_table(const EventLog& log, const Dominance& result,
                      const std::filesystem::path& path) {
  check_table_name(path);
  ReportTable table(path);
  table.write_header(std::to_array<std::string_view>({"edge", "draws", "weight", "mean", "in_set",
                                                      "z", "p_adjusted", "possible", "confirmed",
                                                      "eq7", "eq9", "rescaled"}));
  const Moments moments = moments_of(Events::of(log));
  const auto inside = membership(log.edge_count, result.test.set);
  const auto possible = membership(log.edge_count, result.bracket.possible);
  const auto confirmed = membership(log.edge_count, result.bracket.confirmed);
  std::vector<std::array<double, 3>> paper(log.edge_count, {NAN, NAN, NAN});
  for (std::size_t i = 0; i < result.paper.set.size(); ++i) {
    paper[result.paper.set[i]] = {result.paper.z[0][i], result.paper.z[1][i], result.paper.z[2][i]};
  }
  const auto claim = [&](bool member) {
    return result.diagnostics.model_fits == false ? NAN : static_cast<double>(member);
  };
  for (const std::uint32_t e : rank_edges(moments)) {
    const EdgeMoments& m = moments[e];
    table.write_row(
        log.name(e),
        std::array{m.draws, m.total, m.draws == 0 ? NAN : m.mean(), inside[e] ? 1.0 : 0.0,
                   result.test.z[e], result.test.p_adjusted[e], claim(possible[e]),
                   claim(confirmed[e]), paper[e][0], paper[e][1], paper[e][2]});
  }
  table.commit();
}

}  // namespace fermigraph
