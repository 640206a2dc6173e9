// The reports of sample and stats.
#include <fmt/core.h>

#include "host/model/model_data.hpp"
#include "host/report/layout.hpp"
#include "host/report/model.hpp"
#include "host/report/summary.hpp"

namespace fermigraph {

Report sample_report(const Model& model, const Samples& samples, const Summary& summary,
                     const RunRecord& run) {
  Json json = begin_json("sample", run);
  std::vector<std::string> notes;
  std::string text = describe_model(model, json, notes);
  json["model_hash"] = hash_of(model);
  describe_samples(samples, summary, json);
  json["statistics"] = summary_json(summary);
  std::ranges::move(summary_notes(summary, samples.count), std::back_inserter(notes));
  text += samples_text(json) + statistics_text(summary.statistics);
  if (run.show_curves) text += curves_text(summary);
  return finish_report(std::move(json), std::move(text), std::move(notes),
                       {{"plan", model.data().plan_seconds},
                        {"sample", summary.sample_seconds},
                        {"statistics", summary.statistics_seconds}},
                       run);
}

Report stats_report(const Network& network, const Summary& summary, const RunRecord& run) {
  Json json = begin_json("stats", run);
  std::vector<std::string> notes = network.notes;
  std::string text = describe_network(network, json);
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
  Json curves = summary_json({.curves = summary.curves});
  for (Json& curve : curves) curve.erase("sum");
  statistics.update(curves);
  json["statistics"] = std::move(statistics);
  if (!rows.empty()) text += '\n' + format_table(rows);
  if (run.show_curves) text += curves_text(summary);
  return finish_report(std::move(json), std::move(text), std::move(notes),
                       {{"statistics", summary.statistics_seconds}}, run);
}

}  // namespace fermigraph
