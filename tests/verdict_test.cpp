// Tails, p-values and per-node results against the samples themselves; and merging.
#include <algorithm>
#include <cmath>
#include <numeric>

#include "host/support/json.hpp"
#include "host/test/verdict.hpp"
#include "tests/support/networks.hpp"

namespace fermigraph::test {
namespace {

using doctest::Approx;

Network drawn(const Model& model, std::uint64_t sample_number = 0) {
  const Ensemble graph = sample(model, {1, 1, sample_number});
  return make_network(model.nodes(), {graph[0].begin(), graph[0].end()}, model.directed());
}

Json timeless(const Report& report) {
  Json json = Json::parse(report.json);
  json.erase("seconds");
  if (json.contains("results")) {
    for (Json& result : json["results"]) result.erase("seconds");
  }
  return json;
}

/// Merges the runs over three uneven ranges, in two different ways.
void check_merging(const std::function<Report(const Samples&)>& run) {
  const SavedResult a{"a", run({1, 5, 3}).json};
  const SavedResult b{"b", run({70, 5, 4}).json};
  const SavedResult c{"c", run({29, 5, 74}).json};
  const Json whole = timeless(run({100, 5, 3}));
  CHECK(Json::diff(whole, timeless(merge_reports(std::array{c, a, b}))).dump() == "[]");
  const SavedResult ends{"ends", merge_reports(std::array{a, c}).json};
  CHECK(contains(ends.json, "sample_ranges"));
  CHECK(Json::diff(whole, timeless(merge_reports(std::array{ends, b}))).dump() == "[]");
  CHECK_REFUSED(merge_reports(std::array{ends, c}), "both hold sample 74");
  CHECK_REFUSED(merge_reports(std::array{a, SavedResult{"d", run({9, 6, 4}).json}}), "seed is 5");
}

TEST_SUITE_BEGIN("verdict");

TEST_CASE("tails, bins and per-node results are those of the samples, taken one by one") {
  const Model model = make_model("fitness", {.nodes = 40, .temperature = 2, .mean_degree = 4});
  const Network network = drawn(model, 1000);
  const Samples samples{199, 1};
  const TestResult result =
      test_network(network, samples, {.nulls = {{"own", model}}, .per_node = true})[0];
  const Summary observed = statistics(network);
  std::vector<Network> graphs;
  std::vector<Summary> each(samples.count);
  for (std::uint64_t k = 0; k < samples.count; ++k) {
    each[k] = statistics(graphs.emplace_back(drawn(model, k)));
  }
  for (const Distribution& d : result.summary.statistics) {
    CAPTURE(d.name);
    const double value = observed[d.name].min;
    const auto share = [&](double sign) {
      const auto count = std::ranges::count_if(
          each, [&](const Summary& s) { return sign * (s[d.name].min - value) > -1e-13; });
      return static_cast<double>(1 + count) / 200;
    };
    const Verdict verdict = result.verdict(d.name);
    CHECK(verdict.p_upper == share(1));
    CHECK(verdict.p_lower == share(-1));
    CHECK(verdict.p_two_sided == std::min(1.0, 2 * std::min(share(1), share(-1))));
    CHECK(verdict.z == Approx((value - d.mean) / d.sd));
  }

  const auto degree = [](const Network& graph, Node node) {
    return static_cast<double>(std::ranges::count_if(
        graph.edges, [&](Edge e) { return e.source == node || e.target == node; }));
  };
  const NodeResults& degrees = result.per_node.at(0);
  std::vector<double> in_bin(samples.count);
  for (Node node = 0; node < network.nodes; ++node) {
    double sum = 0, squares = 0, at_least = 0;
    for (std::size_t k = 0; k < graphs.size(); ++k) {
      const double value = degree(graphs[k], node);
      sum += value;
      squares += value * value;
      at_least += value >= degree(network, node) ? 1 : 0;
      in_bin[k] += value == 4 || value == 5 ? 1.0 / 40 : 0;
    }
    CHECK(degrees.observed[node] == degree(network, node));
    CHECK(degrees.mean[node] == Approx(sum / 199));
    CHECK(degrees.sd[node] == Approx(std::sqrt((squares - sum * sum / 199) / 198)));
    CHECK(degrees.p_upper[node] == (1 + at_least) / 200);
  }
  const Json curve = timeless(test_report({&result, 1}))["statistics"]["degree_distribution"];
  CHECK(curve["degree_low"][4] == 4);
  CHECK(curve["degree_high"][4] == 5);
  std::ranges::sort(in_bin);
  CHECK(curve["mean"][4].get<double>() ==
        Approx(std::accumulate(in_bin.begin(), in_bin.end(), 0.0) / 199));
  // The band's ends are the 2.5% quantiles, moved outwards by under one of 32 bins.
  const double slack = (in_bin.back() - in_bin.front()) / 31;
  CHECK(curve["band_low"][4].get<double>() ==
        Approx(in_bin[4] - slack / 2).scale(1).epsilon(slack / 2));
  CHECK(curve["band_high"][4].get<double>() ==
        Approx(in_bin[194] + slack / 2).scale(1).epsilon(slack / 2));
}

TEST_CASE("q-values are Benjamini and Hochberg's") {
  const std::vector<double> q = q_values(std::array{0.04, double{NAN}, 0.01, 0.5, 0.03});
  CHECK(q[2] == Approx(0.04));
  CHECK(q[4] == Approx(0.16 / 3));
  CHECK(q[0] == Approx(0.16 / 3));
  CHECK(q[3] == 0.5);
  CHECK(std::isnan(q[1]));
}

TEST_CASE("a p-value is given only where its size is right") {
  const Model truth = make_model("fitness", {.nodes = 150, .temperature = 2, .mean_degree = 8});
  const Network network = drawn(truth);
  const auto has_p = [](const Network& tested, const Null& null, const char* name) {
    return !std::isnan(test_network(tested, {50, 2}, {.nulls = {null}})[0].verdict(name).p_upper);
  };
  CHECK(has_p(network, {"degrees"}, "triangles"));
  CHECK_FALSE(has_p(network, {"degrees"}, "max_degree"));
  CHECK(has_p(network, {"uniform"}, "max_degree"));
  CHECK_FALSE(has_p(network, {"uniform"}, "edges"));
  CHECK_FALSE(has_p(network, {"fitness"}, "triangles"));
  CHECK(has_p(network, {"truth", truth}, "edges"));

  const Folder folder;
  const std::string saved = folder / "fit.json";
  const Model fitted = fit(network).model;
  save_model(fitted, saved);
  CHECK_FALSE(has_p(network, {saved}, "triangles"));
  Network nearly = network;
  nearly.edges.resize(nearly.edges.size() - 5);
  CHECK_FALSE(has_p(nearly, {saved}, "triangles"));
  CHECK(has_p(drawn(fitted, 7), {saved}, "triangles"));
}

TEST_CASE("a list of edges is compared only with samples that have no isolated node") {
  std::string ring;
  for (int i = 0; i < 60; ++i)
    ring += std::to_string(i) + " " + std::to_string((i + 1) % 60) + "\n";
  const TestOptions options{.nulls = {{"uniform"}}};
  const Verdict sparse = test_network(read(ring), {100, 1}, options)[0].verdict("isolated_nodes");
  CHECK(contains(sparse.withheld, "isolated nodes"));
  CHECK(test_network(read("# Nodes: 60\n" + ring), {100, 1}, options)[0]
            .verdict("isolated_nodes")
            .at_floor);

  for (int i = 0; i < 120; ++i)
    ring += std::to_string(i / 2) + " " + std::to_string((i / 2 + 2 + i % 2) % 60) + "\n";
  const TestResult result = test_network(read(ring), {1000, 1}, options)[0];
  const std::uint64_t without = result.summary["isolated_nodes"].histogram.counts.at(0);
  CHECK(without < 1000);
  CHECK(result.verdict("triangles").p_upper == 1.0 / static_cast<double>(without + 1));
}

TEST_CASE("a network joins a saved model by label") {
  const Model model = fit(read("a b\nb c\nc d\nd e\ne a\n")).model;
  const TestOptions options{.nulls = {{"saved", model}}};
  const TestResult result = test_network(read("d a\nd b\n"), {5, 1}, options)[0];
  CHECK(listed(*result.network) == "a-d b-d");
  CHECK(result.summary["isolated_nodes"].tails.value_or(Tails()).observed == 2);
  CHECK_REFUSED(test_network(read("a b\nb z\n"), {5, 1}, options), "'z'");
  CHECK_REFUSED(test_network(read("a b\n", {.directed = true}), {5, 1}, options), "--undirected");
  CHECK_REFUSED(test_network(read("a b\nb a\nb c\n"), {5, 1}), "--directed");
  CHECK_REFUSED(test_network(read("a b\n"), {5, 1}, {.nulls = {{"degree"}}}), "use degrees");
}

TEST_CASE("the caller's statistic sees the original nodes, and its NaN is counted") {
  const Model model = make_model("fitness", {.nodes = 50, .mean_degree = 3});
  const auto at_first = [](std::span<const Edge> edges) {
    const auto degree = std::ranges::count(edges, 0U, &Edge::source);
    return degree == 0 ? NAN : static_cast<double>(degree);
  };
  const Distribution own = statistics(model, {300, 1}, {.custom = {{"own", at_first}}})["own"];
  const Ensemble graphs = sample(model, {300, 1});
  double sum = 0, defined = 0;
  for (std::size_t i = 0; i < graphs.size(); ++i) {
    if (std::isnan(at_first(graphs[i]))) continue;
    sum += at_first(graphs[i]);
    ++defined;
  }
  CHECK(own.defined == defined);
  CHECK(own.mean == Approx(sum / defined));
  CHECK_REFUSED(statistics(model, {}, {.custom = {{"edges", at_first}}}), "taken");
  CHECK_REFUSED(statistics(model, {}, {.custom = {{"big", [](auto) { return 1e19; }}}}), "4e18");
}

TEST_CASE("results over disjoint ranges merge into that of one run") {
  const Model model = make_model("fitness", {.nodes = 12, .mean_degree = 1, .directed = true});
  const auto sampled = [](const Model& from, const Samples& samples) {
    return sample_report(from, samples, statistics(from, samples, {.names = {"all"}}));
  };
  check_merging([&](const Samples& samples) { return sampled(model, samples); });
  const Network network = drawn(uniform(30, 0.2));
  for (const std::vector<Null>& nulls :
       {std::vector<Null>{{"degrees"}}, {{"uniform"}, {"fitness"}}}) {
    TestOptions options;
    options.nulls = nulls;
    check_merging([&](const Samples& samples) {
      return test_report(test_network(network, samples, options));
    });
  }
  const Urn urn{{{2, 1, WeightLaw("uniform:1e-7,3e-7")}, {3, 2, WeightLaw("lognormal:0,1")}}};
  check_merging([&](const Samples& samples) {
    return urn_simulate_report(urn, samples, simulate(urn, samples, {.steps = 200}));
  });

  const SavedResult first{"a", sampled(model, {5, 5}).json};
  const Model other = make_model("fitness", {.mu = 0, .fitness = {1, 2, 3}});
  const Model similar = make_model("fitness", {.mu = 0, .fitness = {1, 3, 2}});
  CHECK_REFUSED(merge_reports(std::array{SavedResult{"a", sampled(other, {5, 5}).json},
                                         SavedResult{"b", sampled(similar, {5, 5, 5}).json}}),
                "model_hash");
  CHECK_REFUSED(merge_reports(std::array{first, SavedResult{"b", "statistic mean"}}), "b is not");
  Json damaged = Json::parse(sampled(model, {5, 5, 5}).json);
  damaged["statistics"]["edges"]["histogram"]["first_bin"] = 1000;
  CHECK_REFUSED(merge_reports(std::array{first, SavedResult{"b", damaged.dump()}}), "damaged");
}

TEST_CASE("one seed gives one test, whatever the threads and batches") {
  const Network network =
      drawn(make_model("fitness", {.nodes = 700, .mean_degree = 6, .directed = true}));
  const Folder folder;
  const auto run = [&](const Execution& execution) {
    TestOptions options;
    options.statistics.per_node = folder / "nodes.csv";
    options.statistics.per_sample = folder / "samples.csv";
    const std::string json =
        timeless(test_report(test_network(network, {25, 1}, options, execution))).dump();
    return json + read_file(folder / "nodes.csv") + read_file(folder / "samples.csv");
  };
  const bool same = run({.threads = 1}) == run({.threads = 3, .batch_bytes = 1'000'000});
  CHECK(same);
}

TEST_SUITE_END();

}  // namespace
}  // namespace fermigraph::test
