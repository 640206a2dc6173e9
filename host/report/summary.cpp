#include "host/report/summary.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "host/report/layout.hpp"
#include "host/statistics/accumulator.hpp"
#include "host/statistics/catalogue.hpp"

namespace fermigraph {
namespace {

Json columns(std::initializer_list<const char*> names) {
  Json json = Json::object();
  for (const char* name : names) json[name] = Json::array();
  return json;
}

Json curve_json(const Curve& curve) {
  Json json = columns({"degree", "value", "nodes", "sum"});
  for (const CurvePoint& point : curve.points) {
    json["degree"].push_back(point.degree);
    json["value"].push_back(point.value);
    json["nodes"].push_back(point.nodes);
    json["sum"].push_back(point.sum);
  }
  return json;
}

Json curve_json(const BinnedCurve& curve) {
  Json json = columns(
      {"degree_low", "degree_high", "observed", "mean", "sd", "band_low", "band_high", "bins"});
  for (const CurveBin& bin : curve.bins) {
    const auto [low, high] = central_band(bin.values);
    json["degree_low"].push_back(bin.low);
    json["degree_high"].push_back(bin.high);
    json["observed"].push_back(json_of(bin.values.tails.value_or(Tails{NAN}).observed));
    json["mean"].push_back(json_of(bin.values.mean));
    json["sd"].push_back(json_of(bin.values.sd));
    json["band_low"].push_back(json_of(low));
    json["band_high"].push_back(json_of(high));
    json["bins"].push_back(distribution_json(bin.values));
  }
  return json;
}

Json tested_json(const Distribution& d, const TestRules& rules) {
  const Verdict verdict = judge(d, rules);
  Json json{{"observed", nullptr},
            {"z", json_of(verdict.z)},
            {"p_lower", json_of(verdict.p_lower)},
            {"p_upper", json_of(verdict.p_upper)},
            {"p_two_sided", json_of(verdict.p_two_sided)},
            {"p_at_floor", verdict.at_floor}};
  json.update(distribution_json(d));
  return json;
}

/// One note for all the statistics that share a reason.
void note_withheld(const Summary& summary, const TestRules& rules,
                   std::vector<std::string>& notes) {
  std::vector<std::pair<std::string, std::vector<std::string>>> reasons;
  std::uint64_t compared = 0;
  std::uint64_t defined = 0;
  for (const Distribution& d : summary.statistics) {
    const Tails tails = d.tails.value_or(Tails());
    if (std::isnan(tails.observed)) {
      notes.push_back(
          fmt::format("{} is undefined in the network: {}", d.name, undefined_reason(d.name)));
      continue;
    }
    const std::string reason = judge(d, rules).withheld;
    if (reason.empty()) {
      compared = std::max(compared, tails.compared);
      defined = std::max(defined, d.defined);
      continue;
    }
    auto same = std::ranges::find(reasons, reason, [](const auto& entry) { return entry.first; });
    if (same == reasons.end()) same = reasons.insert(same, {reason, {}});
    same->second.push_back(d.name);
  }
  for (const auto& [reason, names] : reasons) {
    notes.push_back(fmt::format("no p-value for {}: {}", fmt::join(names, ", "), reason));
  }
  if (compared < defined) {
    notes.push_back(fmt::format(
        "a list of edges cannot show isolated nodes, so p-values count only the {} that have none",
        plural(compared, "sample")));
  }
}

}  // namespace

Json value_json(const Distribution& statistic, double value) {
  return statistic.integer && !std::isnan(value) ? Json(std::llround(value)) : json_of(value);
}

Json distribution_json(const Distribution& d) {
  Json json{{"mean", json_of(d.mean)},
            {"sd", json_of(d.sd)},
            {"min", value_json(d, d.min)},
            {"max", value_json(d, d.max)},
            {"defined", d.defined},
            {"integer", d.integer},
            {"sum", d.sum},
            {"sum_of_squares", d.sum_of_squares},
            {"histogram",
             {{"bin_width", d.histogram.bin_width},
              {"first_bin", d.histogram.first_bin},
              {"counts", d.histogram.counts}}}};
  if (const auto& tails = d.tails) {
    json.update({{"observed", value_json(d, tails->observed)},
                 {"compared", tails->compared},
                 {"at_most", tails->at_most},
                 {"at_least", tails->at_least}});
  }
  return json;
}

Distribution distribution_of(const std::string& name, const Json& json) {
  const auto real = [&](const char* key) {
    return json.at(key).is_null() ? NAN : json[key].get<double>();
  };
  const Json& histogram = json.at("histogram");
  Distribution d{name,
                 json.at("integer"),
                 json.at("defined"),
                 std::string(undefined_reason(name)),
                 real("mean"),
                 real("sd"),
                 real("min"),
                 real("max"),
                 {histogram.at("bin_width"), histogram.at("first_bin"), histogram.at("counts")},
                 json.at("sum"),
                 json.at("sum_of_squares")};
  if (json.contains("observed")) {
    d.tails = {real("observed"), json.at("compared"), json.at("at_most"), json.at("at_least")};
  }
  check_distribution(d);
  return d;
}

Json summary_json(const Summary& summary, const TestRules* rules) {
  Json json = Json::object();
  for (const Distribution& d : summary.statistics) {
    json[d.name] = rules == nullptr ? distribution_json(d) : tested_json(d, *rules);
  }
  for (const Curve& curve : summary.curves) json[curve.name] = curve_json(curve);
  for (const BinnedCurve& curve : summary.binned_curves) json[curve.name] = curve_json(curve);
  return json;
}

Summary summary_of(const Json& statistics) {
  Summary summary;
  for (const auto& [name, json] : statistics.items()) {
    if (json.contains("bins")) {
      BinnedCurve& curve = summary.binned_curves.emplace_back(BinnedCurve{name, {}});
      for (std::size_t i = 0; i < json["bins"].size(); ++i) {
        curve.bins.push_back({json.at("degree_low").at(i), json.at("degree_high").at(i),
                              distribution_of("", json["bins"][i])});
      }
    } else if (json.contains("degree")) {
      Curve& curve = summary.curves.emplace_back(Curve{name, {}});
      for (std::size_t i = 0; i < json["degree"].size(); ++i) {
        curve.points.push_back({json["degree"][i], json.at("nodes").at(i), json.at("value").at(i),
                                json.at("sum").at(i)});
      }
    } else {
      summary.statistics.push_back(distribution_of(name, json));
    }
  }
  return summary;
}

std::vector<std::string> summary_notes(const Summary& summary, std::uint64_t samples,
                                       const TestRules* rules) {
  std::vector<std::string> notes;
  for (const Distribution& d : summary.statistics) {
    if (d.defined == samples) continue;
    notes.push_back(fmt::format("{} is undefined in {} of {}, which are left out: {}", d.name,
                                format_count(samples - d.defined), plural(samples, "sample"),
                                d.undefined_reason));
  }
  if (samples == 1) notes.emplace_back("sd is undefined for one sample");
  if (rules != nullptr) note_withheld(summary, *rules, notes);
  return notes;
}

void describe_samples(const Samples& samples, const Summary& summary, Json& json) {
  json["samples"] = samples.count;
  json["first_sample"] = samples.first;
  json["seed"] = samples.seed;
  json["convention"] = convention_name(summary);
  if (!summary.groups_hash.empty()) json["groups_hash"] = summary.groups_hash;
  json["device"] = summary.device;
}

std::string samples_text(const Json& json) {
  std::string text = plural(json.at("samples"), "sample");
  if (json.at("first_sample") != 0) text += " from number " + json["first_sample"].dump();
  text += ", seed " + json.at("seed").dump();
  if (json.contains("model_seed") && json["model_seed"] != json["seed"]) {
    text += ", model seed " + json["model_seed"].dump();
  }
  return fmt::format("{}, on {}\n", text, json.at("device").get<std::string>());
}

std::string statistics_text(const std::vector<Distribution>& statistics) {
  TextRows rows{{"statistic", "mean", "sd", "min", "max"}};
  for (const Distribution& d : statistics) {
    rows.push_back(
        {d.name, format_real(d.mean), format_real(d.sd), format_real(d.min), format_real(d.max)});
  }
  return statistics.empty() ? "" : '\n' + format_table(rows);
}

std::string curves_text(const Summary& summary) {
  if (summary.curves.empty()) return "";
  std::map<std::uint32_t, std::vector<std::string>> by_degree;
  TextRows rows{{"degree", "nodes"}};
  for (const Curve& curve : summary.curves) {
    rows[0].push_back(curve.name);
    for (const CurvePoint& point : curve.points) {
      std::vector<std::string>& row = by_degree[point.degree];
      if (row.empty()) row = {std::to_string(point.degree), format_count(point.nodes)};
      row.resize(rows[0].size(), "-");
      row.back() = format_real(point.value);
    }
  }
  for (auto& [degree, row] : by_degree) rows.push_back(std::move(row));
  return "\n" + format_table(rows, 0);
}

const char* convention_name(const Summary& summary) {
  return summary.convention == Convention::igraph ? "igraph" : "networkx";
}

Json rules_json(const TestRules& rules) {
  return {{"fixed", rules.fixed},
          {"descriptive", rules.descriptive},
          {"without_isolated", rules.without_isolated}};
}

TestRules rules_of(const Json& json) {
  return {json.at("fixed"), json.at("descriptive"), json.at("without_isolated")};
}

}  // namespace fermigraph
