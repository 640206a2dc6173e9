// The report of test. Its text is made from its JSON, so that merged results print alike.
#include <fmt/core.h>

#include <algorithm>

#include "host/report/layout.hpp"
#include "host/report/model.hpp"
#include "host/report/summary.hpp"
#include "host/statistics/catalogue.hpp"

namespace fermigraph {
namespace {

using Notes = std::vector<std::string>;

void describe_mixing(const Mixing& mixing, Json& json, Notes& notes) {
  json["rounds"] = mixing.rounds;
  json["mixing"] = {{"settled_after", mixing.settled_after}, {"edges_kept", mixing.edges_kept}};
  if (mixing.rounds >= 8 && 3 * mixing.settled_after <= 2 * mixing.rounds) return;
  notes.emplace_back(
      "the chains may be too short to forget the network: the p-values hold, but means and z may "
      "lean towards the observed values; raise --rounds");
}

void describe_null_model(const TestResult& result, const Model& model, Json& json, Notes& notes) {
  Notes of_model;
  describe_model(model, json, of_model);
  json["null"] = result.null;
  json["model_hash"] = hash_of(model);
  if (const auto& fit = result.fit) {
    json.update({{"mu", json_of(fit->mu)},
                 {"temperature", json_of(fit->temperature)},
                 {"log_likelihood", json_of(fit->log_likelihood)},
                 {"aic", json_of(fit->aic)},
                 {"residual", fit->residual}});
    if (!fit->notes.empty()) of_model = fit->notes;
  }
  notes.insert(notes.end(), of_model.begin(), of_model.end());
}

Json node_counts(const TestResult& result) {
  Json json{{"false_discovery_rate", result.false_discovery_rate}};
  for (const NodeResults& r : result.per_node) {
    json["statistics"][r.name] = {
        {"tested", std::ranges::count_if(r.q, [](double q) { return !std::isnan(q); })},
        {"discoveries",
         std::ranges::count_if(r.q, [&](double q) { return q <= result.false_discovery_rate; })}};
  }
  return json;
}

Json result_json(const TestResult& result, RunRecord run) {
  if (!result.input.empty()) run.input = result.input;
  Json json = begin_json("test", run);
  Notes notes = result.network->notes;
  describe_network(*result.network, json);
  json["null"] = result.null;
  if (result.mixing) {
    json["mu"] = json["temperature"] = nullptr;
    describe_mixing(*result.mixing, json, notes);
  }
  if (result.model) describe_null_model(result, *result.model, json, notes);
  describe_samples(result.samples, result.summary, json);
  json["rules"] = rules_json(result.rules);
  json["statistics"] = summary_json(result.summary, &result.rules);
  if (!result.per_node.empty()) json["per_node"] = node_counts(result);
  const Notes more = summary_notes(result.summary, result.samples.count, &result.rules);
  notes.insert(notes.end(), more.begin(), more.end());
  json["notes"] = notes;
  json["seconds"] = {{"plan", result.plan_seconds},
                     {"sample", result.summary.sample_seconds},
                     {"statistics", result.summary.statistics_seconds}};
  return json;
}

std::string number(const Json& value) {
  return value.is_null() ? "-" : format_real(real_of(value));
}

std::string short_number(const Json& value) {
  if (value.is_null()) return "-";
  const double real = real_of(value);
  return std::abs(real) < 1e4 && real != std::round(real) ? fmt::format("{:.5g}", real)
                                                          : format_real(std::round(real));
}

std::string z_text(const Json& statistic) {
  const Json& z = statistic.at("z");
  return z.is_null() ? "-" : fmt::format("{:.2f}", z.get<double>());
}

/// A p-value at its floor is marked.
std::string p_text(const Json& statistic, const char* key, bool at_floor) {
  const Json& p = statistic.at(key);
  return p.is_null() ? "-" : fmt::format("{:.3g}{}", p.get<double>(), at_floor ? "*" : "");
}

std::string two_sided_text(const Json& statistic) {
  return p_text(statistic, "p_two_sided", statistic.at("p_at_floor"));
}

std::string heading(const Json& result) {
  std::string text = "null " + result.at("null").get<std::string>();
  if (result.contains("mixing")) {
    const Json& mixing = result["mixing"];
    text += fmt::format(": chains of {}, settled after {}, keeping {:.3g}% of the edges",
                        plural(result.at("rounds"), "round"), mixing.at("settled_after").dump(),
                        100 * mixing.at("edges_kept").get<double>());
  }
  for (const char* key : {"temperature", "mu", "log_likelihood", "aic"}) {
    if (result.contains(key) && !result[key].is_null())
      text += fmt::format(", {} {}", key, number(result[key]));
  }
  return text + '\n' + samples_text(result);
}

std::string curve_text(const std::string& name, const Json& curve) {
  TextRows rows{{"degree", "observed", "mean", "sd", "band_low", "band_high"}};
  for (std::size_t i = 0; i < curve.at("bins").size(); ++i) {
    if (curve["observed"][i] == 0 && curve["band_high"][i] == 0 && name == degree_distribution)
      continue;
    const Json& low = curve["degree_low"][i];
    const Json& high = curve["degree_high"][i];
    std::vector<std::string> row{low == high ? low.dump() : low.dump() + "-" + high.dump()};
    for (const std::string& column : std::span(rows[0]).subspan(1))
      row.push_back(short_number(curve[column][i]));
    rows.push_back(std::move(row));
  }
  return fmt::format("\n{}\n{}", name, format_table(rows, 0));
}

std::string result_text(const Json& result, bool show_curves) {
  TextRows rows{{"statistic", "observed", "mean", "sd", "z", "p_lower", "p_upper", "p_two_sided"}};
  std::string after;
  for (const auto& [name, s] : result.at("statistics").items()) {
    if (s.contains("bins")) {
      if (show_curves) after += curve_text(name, s);
      continue;
    }
    rows.push_back({name, short_number(s["observed"]), short_number(s["mean"]),
                    short_number(s["sd"]), z_text(s), p_text(s, "p_lower", s["at_most"] == 0),
                    p_text(s, "p_upper", s["at_least"] == 0), two_sided_text(s)});
  }
  if (result.contains("per_node")) {
    TextRows nodes{
        {"per node", "tested", "q <= " + number(result["per_node"]["false_discovery_rate"])}};
    for (const auto& [name, counts] : result["per_node"]["statistics"].items()) {
      if (counts["tested"] != 0)
        nodes.push_back({name, number(counts["tested"]), number(counts["discoveries"])});
    }
    if (nodes.size() > 1) after += '\n' + format_table(nodes);
  }
  return heading(result) + (rows.size() > 1 ? '\n' + format_table(rows) : "") + after;
}

/// The nulls of one network.
std::string side_by_side(std::span<const Json> results) {
  TextRows rows{{"z (p_two_sided)"}};
  for (const Json& result : results) rows[0].push_back(result.at("null"));
  for (const auto& [name, first] : results[0].at("statistics").items()) {
    if (first.contains("bins")) continue;
    rows.push_back({name});
    for (const Json& result : results) {
      const Json s =
          result.at("statistics").value(name, Json{{"z", nullptr}, {"p_two_sided", nullptr}});
      rows.back().push_back(s["p_two_sided"].is_null()
                                ? z_text(s)
                                : fmt::format("{} ({})", z_text(s), two_sided_text(s)));
    }
  }
  return '\n' + format_table(rows);
}

}  // namespace

std::string test_text(const Json& json, bool show_curves) {
  const auto results = json.contains("results")
                           ? std::span<const Json>(json["results"].get_ref<const Json::array_t&>())
                           : std::span(&json, 1);
  std::string text;
  for (std::size_t first = 0, end = 0; first < results.size(); first = end) {
    const std::string input = results[first].value("input", "");
    text += (first == 0 ? "" : "\n") + network_text(results[first]);
    for (; end < results.size() && results[end].value("input", "") == input; ++end) {
      text += (results.size() > 1 ? "\n" : "") + result_text(results[end], show_curves);
    }
    if (end - first > 1) text += side_by_side(results.subspan(first, end - first));
  }
  const bool marked = std::ranges::any_of(results, [](const Json& result) {
    return std::ranges::any_of(result.at("statistics"),
                               [](const Json& s) { return s.value("p_at_floor", false); });
  });
  return text +
         (marked ? "\n* the least that so many samples can show: none of them went as far\n" : "");
}

Json list_of_results(Json results) {
  if (results.size() == 1) return std::move(results[0]);
  const bool one_network = results.front().value("input", "") == results.back().value("input", "");
  Notes notes;
  Json seconds = Json::object();
  for (const Json& result : results) {
    const std::string whose = (one_network ? "" : result.value("input", "") + ", ") +
                              result.at("null").get<std::string>();
    for (const Json& note : result.at("notes")) {
      const bool in_all = std::ranges::all_of(results, [&](const Json& other) {
        return std::ranges::contains(other.at("notes"), note);
      });
      if (!in_all || &result == &results[0])
        notes.push_back((in_all ? "" : whose + ": ") + note.get<std::string>());
    }
    add_seconds(result.at("seconds"), seconds);
  }
  return {{"version", results[0].at("version")},
          {"command", "test"},
          {"results", std::move(results)},
          {"notes", notes},
          {"seconds", seconds}};
}

Report test_report(std::span<const TestResult> results, const RunRecord& run) {
  Json all = Json::array();
  for (const TestResult& result : results) all.push_back(result_json(result, run));
  const Json json = list_of_results(std::move(all));
  return finish_report(json, test_text(json, run.show_curves), json["notes"], json["seconds"], run);
}

}  // namespace fermigraph
