// The reports of sample and stats.
#include <fmt/core.h>

#include "host/model/model_data.hpp"
#include "host/report/layout.hpp"
#include "host/report/model.hpp"

namespace fermigraph {
namespace {

using Notes = std::vector<std::string>;

Json value_json(const Distribution& statistic, double value) {
  return statistic.integer && !std::isnan(value) ? Json(std::llround(value)) : json_of(value);
}

Json distribution_json(const Distribution& d) {
  return {{"mean", json_of(d.mean)},
          {"sd", json_of(d.sd)},
          {"min", value_json(d, d.min)},
          {"max", value_json(d, d.max)},
          {"defined", d.defined},
          {"sum", d.sum},
          {"sum_of_squares", d.sum_of_squares},
          {"histogram",
           {{"bin_width", d.histogram.bin_width},
            {"first_bin", d.histogram.first_bin},
            {"counts", d.histogram.counts}}}};
}

void add_curves(const Summary& summary, bool with_sums, Json& statistics) {
  for (const Curve& curve : summary.curves) {
    Json json{{"degree", Json::array()}, {"value", Json::array()}, {"nodes", Json::array()}};
    if (with_sums) json["sum"] = Json::array();
    for (const CurvePoint& point : curve.points) {
      json["degree"].push_back(point.degree);
      json["value"].push_back(point.value);
      json["nodes"].push_back(point.nodes);
      if (with_sums) json["sum"].push_back(point.sum);
    }
    statistics[curve.name] = std::move(json);
  }
}

std::string curves_text(const Summary& summary, const RunRecord& run) {
  if (!run.show_curves || summary.curves.empty()) return "";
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

}  // namespace

Report sample_report(const Model& model, const Samples& samples, const Summary& summary,
                     const RunRecord& run) {
  Json json = begin_json("sample", run);
  Notes notes;
  std::string text = describe_model(model, json, notes);
  json["samples"] = samples.count;
  json["first_sample"] = samples.first;
  json["seed"] = samples.seed;
  json["convention"] = convention_name(summary);
  json["device"] = summary.device;
  text += plural(samples.count, "sample");
  if (samples.first != 0) text += fmt::format(" from number {}", samples.first);
  text += fmt::format(", seed {}", samples.seed);
  if (const auto seed = model.data().seed; seed && *seed != samples.seed) {
    text += fmt::format(", model seed {}", *seed);
  }
  text += fmt::format(", on {}\n", summary.device);

  Json statistics = Json::object();
  TextRows rows{{"statistic", "mean", "sd", "min", "max"}};
  for (const Distribution& d : summary.statistics) {
    statistics[d.name] = distribution_json(d);
    rows.push_back(
        {d.name, format_real(d.mean), format_real(d.sd), format_real(d.min), format_real(d.max)});
    if (d.defined < samples.count) {
      notes.push_back(fmt::format("{} is undefined in {} of {}, which are left out: {}", d.name,
                                  format_count(samples.count - d.defined),
                                  plural(samples.count, "sample"), d.undefined_reason));
    }
  }
  if (samples.count == 1) notes.emplace_back("sd is undefined for one sample");
  add_curves(summary, true, statistics);
  json["statistics"] = std::move(statistics);
  if (rows.size() > 1) text += '\n' + format_table(rows);
  return finish_report(std::move(json), text + curves_text(summary, run), std::move(notes),
                       {{"plan", model.data().plan_seconds},
                        {"sample", summary.sample_seconds},
                        {"statistics", summary.statistics_seconds}},
                       run);
}

Report stats_report(const Network& network, const Summary& summary, const RunRecord& run) {
  Json json = begin_json("stats", run);
  Notes notes = network.notes;
  std::string text = describe_network(network, run, json);
  json["convention"] = convention_name(summary);
  json["device"] = summary.device;
  Json statistics = Json::object();
  TextRows rows;
  for (const Distribution& d : summary.statistics) {
    statistics[d.name] = value_json(d, d.mean);
    rows.push_back({d.name, d.defined == 0 ? "undefined" : format_real(d.mean)});
    if (d.defined == 0)
      notes.push_back(fmt::format("{} is undefined: {}", d.name, d.undefined_reason));
  }
  add_curves(summary, false, statistics);
  json["statistics"] = std::move(statistics);
  if (!rows.empty()) text += '\n' + format_table(rows);
  return finish_report(std::move(json), text + curves_text(summary, run), std::move(notes),
                       {{"statistics", summary.statistics_seconds}}, run);
}

}  // namespace fermigraph
