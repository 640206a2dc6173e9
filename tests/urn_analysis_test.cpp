// The dominance tests: against figures of an independent implementation, and their size.
#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "host/urn/analysis.hpp"
#include "kernels/urn_resample.hpp"
#include "tests/support/urns.hpp"

namespace fermigraph::test {
namespace {

/// `mean` and `sd` describe one run of an independent implementation; four sd are allowed.
void check_near(const PowerSummary& summary, const std::string& name, double mean, double sd) {
  CAPTURE(name);
  CAPTURE(summary[name].mean);
  CHECK(std::abs(summary[name].mean - mean) <= 4 * sd);
}

double standard_error(double rate, std::uint64_t runs) {
  return std::sqrt(rate * (1 - rate) / static_cast<double>(runs));
}

std::vector<std::uint32_t> first_edges(std::uint32_t count) {
  std::vector<std::uint32_t> edges(count);
  std::ranges::iota(edges, 0);
  return edges;
}

TEST_SUITE_BEGIN("urn_analysis");

TEST_CASE("the published statistic gives the paper's percentages") {
  const EventLog log = urn_history(two_class_urn(), 1'000'000, 1);
  DominanceOptions options = resolve({.set = first_edges(1250)}, 2500);
  const Study study{Events::of(log), options, 1, 0};
  const auto check_percent = [&](std::size_t variant, double mean, double sd) {
    CAPTURE(mean);
    CHECK(std::abs(paper_test(study).rejected_percent.at(variant) - mean) <= 4 * sd);
  };
  CHECK(std::abs(paper_test(study).draw_share - 0.7304) <= 4 * 0.0023);
  check_percent(0, 0.82, 0.31);
  check_percent(1, 29.1, 1.4);
  check_percent(2, 4.84, 0.59);
  options.alpha = 0.1;
  check_percent(0, 2.28, 0.38);
  check_percent(1, 37.5, 1.3);
  check_percent(2, 9.83, 0.83);

  options.alpha = 0.0005;
  const UrnBackend cpu = make_cpu_urn_backend();
  CHECK(std::abs(paper_curves(study, cpu.use()).turning_point.value_or(0) - 1236.0) <= 4 * 8);
  options.alpha = 0.05;
  const PaperCurves curves = paper_curves(study, cpu.use());
  CHECK(std::abs(curves.sizes.at(curves.peak.value_or(0)) - 1240.0) <= 4 * 21);

  const DominantBracket sets = bracket(study);
  CHECK(std::abs(static_cast<double>(sets.confirmed.size()) - 1247) <= 4 * 2);
  CHECK(std::abs(static_cast<double>(sets.possible.size()) - 1250) <= 1);
  CHECK(std::ranges::max(sets.confirmed) < 1250);
  CHECK(diagnose(study).model_fits == true);

  for (const auto& [swaps, mean, sd] :
       {std::tuple{125, 10.8, 0.2}, {750, 83.0, 0.7}, {875, 89.2, 1.1}}) {
    options.set = first_edges(1250);
    std::iota(options.set.end() - swaps, options.set.end(), 1250);
    check_percent(0, mean, sd);
  }
  options.set = first_edges(625);
  check_percent(1, 79.4, 1.4);
}

TEST_CASE("the default test agrees with an independent implementation on one history") {
  const Urn urn{{{10, 12, WeightLaw("uniform:0,2")}, {26, 12, WeightLaw("uniform:0,1.3")}}};
  const EventLog log = urn_history(urn, 6000, 4);
  const auto near = [](double value) { return doctest::Approx(value).epsilon(1e-9).scale(0); };
  const Dominance top = analyze(log, {.top = 12}, 1);
  CHECK(top.test.statistic == near(5.44555963963));
  CHECK(top.test.p_edge == near(4.71693966096e-4));
  CHECK(top.test.p_lower == near(0.989604997255));
  CHECK(top.test.flagged.size() == 3);
  CHECK(top.bracket.distance[0] == near(0.424602709140));

  const SetTest fixed = analyze(log, {.set = first_edges(10), .resamples = 4999}, 1).test;
  CHECK(fixed.statistic == near(-0.0329626475266));
  CHECK(fixed.p_lower == near(2.76762611782e-6));
  CHECK(std::abs(fixed.p_perm - 0.37) <=
        z_limit * std::numbers::sqrt2 * standard_error(0.37, 5000));
}

TEST_CASE("a short history gives wide bounds, and still exposes a wrong set") {
  const PowerSummary summary = measure_power(
      two_class_urn(), {2, 1}, {.steps = 125'000, .analysis = {.resamples = 63}, .swap = 125});
  check_near(summary, "confirmed", 100, 28);
  check_near(summary, "possible", 2224, 62);
  check_near(summary, "distance", 0.307, 0.003);
  check_near(summary, "delta_f_peak", 1625, 87);
  CHECK(summary["size_covered"].mean == 1);
  CHECK(summary["p_set_rejects"].mean == 1);
}

TEST_CASE("the default test keeps its size, where the published one does not") {
  constexpr std::uint64_t runs = 1000;
  const std::vector<Urn> nulls{
      {{{4, 1, WeightLaw("uniform:0,2")}}},
      {{{100, 1, WeightLaw("lognormal:0,1")}}},
      {{{10, 12, WeightLaw("uniform:0,2")}, {10, 12, WeightLaw("uniform:0.9,1.1")}}}};
  for (const Urn& urn : nulls) {
    const PowerSummary summary =
        measure_power(urn, {runs, 1}, {.steps = 400, .analysis = {.top = 2, .resamples = 159}});
    CHECK(summary["p_set_rejects"].mean <= 0.05 + z_limit * standard_error(0.05, runs));
    // The shuffles are not exact: independent runs gave sizes from 2% to 7.2%.
    CHECK(summary["p_perm_rejects"].mean <= 0.072 + z_limit * standard_error(0.072, runs));
    CHECK(summary["p_perm_rejects"].mean > 0);
    if (urn.edges() == 100) CHECK(summary["eq7_percent"].mean > 20);
  }
}

TEST_CASE("replayed urns give an exact test") {
  constexpr std::uint64_t runs = 1500;
  // With 3 replays, a p-value of 1/2 or less has probability 1/2.
  const PowerSummary summary = measure_power({{{10, 0.5, WeightLaw("lognormal:0,1")}}}, {runs, 1},
                                             {.steps = 100,
                                              .analysis = {.top = 5, .alpha = 0.5, .resamples = 3},
                                              .use_top = true,
                                              .resimulate = true});
  CHECK(std::abs(summary["p_resimulated_rejects"].mean - 0.5) <=
        z_limit * standard_error(0.5, runs));
}

TEST_CASE("shuffles give T its law over all permutations") {
  const ShuffleInput input{0, {-0.5F, -0.25F, 0.125F, 0.2F, 0.7F}, {0, 1, 0.75F, 0, 1}};
  std::map<double, std::size_t> cells;
  std::vector<double> exact;
  std::vector<float> y = input.values;
  const auto cell = [](double t) { return std::round(1e6 * t); };
  do {
    const double u1 = double{y[1]} * y[0], u2 = y[2] * (double{y[0]} + y[1]) * 0.75,
                 u4 = double{y[4]} * y[3];
    const auto [entry, fresh] =
        cells.try_emplace(cell((u1 + u2 + u4) / std::hypot(u1, u2, u4)), cells.size());
    if (fresh) exact.push_back(0);
    exact[entry->second] += 1.0 / 120;
  } while (std::ranges::next_permutation(y).found);
  std::vector<double> observed(exact.size());
  make_cpu_urn_backend().use().shuffle(
      {&input, 1}, 1, 100'001, 1e6, 64,
      [&](std::size_t /*input*/, std::uint64_t /*first*/, std::span<const double> values) {
        for (const double t : values) observed[cells.at(cell(t))] += 1;
      });
  CHECK(std::accumulate(observed.begin(), observed.end(), 0.0) == 100'001);
  CHECK(chi_square_p_value(observed, exact) > significance);
}

TEST_CASE("every random set of edges is equally likely") {
  std::vector<double> observed(64), exact(64);
  for (std::uint32_t set = 0; set < 64; ++set) exact[set] = std::popcount(set) == 3 ? 1.0 / 20 : 0;
  for (std::uint32_t i = 0; i < 20'000; ++i) {
    std::uint32_t set = 0;
    visit_random_set({1, Purpose::urn_random_set, 0, i}, 6, 3,
                     [&](std::uint32_t edge) { set |= 1U << edge; });
    observed[set] += 1;
  }
  CHECK(chi_square_p_value(observed, exact) > significance);
}

TEST_CASE("the default analysis ignores the unit, and the published one does not") {
  EventLog log = urn_history(two_class_urn(60), 20'000, 1);
  const DominanceOptions options{.top = 25, .resamples = 199};
  const Dominance before = analyze(log, options, 1);
  REQUIRE_FALSE(before.bracket.confirmed.empty());
  for (const double unit : {1e-60, 1e-3, 1e70}) {
    EventLog scaled = log;
    for (double& weight : scaled.weights) weight *= unit;
    const Dominance after = analyze(scaled, options, 1);
    CHECK(after.test.p_perm == before.test.p_perm);
    CHECK(after.test.statistic == doctest::Approx(before.test.statistic).epsilon(1e-9));
    CHECK(after.test.p_edge == doctest::Approx(before.test.p_edge).epsilon(1e-9));
    CHECK(after.bracket.confirmed == before.bracket.confirmed);
    CHECK(after.bracket.possible == before.bracket.possible);
    if (unit < 1) CHECK(after.paper.rejected_percent[0] > before.paper.rejected_percent[0]);
  }
}

TEST_CASE("constant weights are untestable, and no p-value is 0") {
  const EventLog constant = urn_history({{{5, 10, WeightLaw("constant:0.1")}}}, 5000, 1);
  const Dominance flat = analyze(constant, {.resamples = 39}, 1);
  CHECK(flat.paper.untestable.size() == 5);
  CHECK(flat.test.statistic == 0);
  CHECK(flat.test.p_set == 1);
  CHECK_FALSE(flat.diagnostics.model_fits.has_value());

  const Urn apart{{{1, 1e6, WeightLaw("constant:2")}, {1, 1e6, WeightLaw("constant:1")}}};
  const Dominance sure = analyze(urn_history(apart, 20'000, 1), {.set = {1}, .resamples = 39}, 1);
  CHECK(sure.test.p_set > 0);
  CHECK(sure.test.p_set < 1e-290);
  CHECK(sure.test.flagged == std::vector<std::uint32_t>{0});
}

TEST_CASE("bad logs and options are refused") {
  const EventLog log{2, {0, 1}, {1, 2}};
  CHECK(analyze(log, {}, 1).test.untestable.size() == 2);
  CHECK_REFUSED(analyze({2, {0, 2}, {1, 2}}, {}, 1), "edge_count");
  CHECK_REFUSED(analyze({2, {0, 1}, {1, -2}}, {}, 1), "weights");
  CHECK_REFUSED(analyze(log, {.set = {2}}, 1), "edge of the set");
  CHECK_REFUSED(analyze(log, {.alpha = 5}, 1), "--alpha");
  CHECK_REFUSED(analyze(log, {.resamples = 0}, 1), "--resamples");
  CHECK_REFUSED(measure_power(two_class_urn(4), {}, {.steps = 10, .swap = 3}), "--swap");
}

TEST_SUITE_END();

}  // namespace
}  // namespace fermigraph::test
