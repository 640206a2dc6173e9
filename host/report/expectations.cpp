// The reports of expect and sweep.
#include <fmt/core.h>

#include <algorithm>

#include "fermigraph/sweep.hpp"
#include "host/model/model_data.hpp"
#include "host/report/layout.hpp"
#include "host/report/model.hpp"

namespace fermigraph {
namespace {

void add_values(const Expectation& expectation, Json& json) {
  Json errors = Json::object();
  for (const Expected& expected : expectation.values) {
    json[expected.name] = json_of(expected.value);
    if (expected.error != 0 && !std::isnan(expected.value))
      errors[expected.name] = json_of(expected.error);
  }
  json["errors"] = std::move(errors);
}

}  // namespace

Report expect_report(const Model& model, const Expectation& expectation, const RunRecord& run) {
  Json json = begin_json("expect", run);
  std::vector<std::string> notes;
  const std::string text = describe_model(model, json, notes);
  notes.insert(notes.end(), expectation.notes.begin(), expectation.notes.end());
  json["device"] = "cpu";
  add_values(expectation, json);
  TextRows rows;
  for (const Expected& expected : expectation.values) {
    rows.push_back({expected.name, format_real(expected.value), format_error(expected.error)});
  }
  return finish_report(std::move(json), text + '\n' + format_table(rows), std::move(notes),
                       {{"plan", model.data().plan_seconds}, {"statistics", expectation.seconds}},
                       run);
}

Report sweep_report(const Model& model, const Sweep& sweep, const RunRecord& run) {
  Json json = begin_json("sweep", run);
  std::vector<std::string> notes;
  std::string text = describe_energies(model, json);
  json.erase("target_mean_degree");  // Each row has its own law.
  if (sweep.samples) {
    json["samples"] = sweep.samples->count;
    json["first_sample"] = sweep.samples->first;
    json["seed"] = sweep.samples->seed;
    text += fmt::format("; means of {}, seed {}", plural(sweep.samples->count, "sample"),
                        sweep.samples->seed);
  }
  json["device"] = sweep.device;
  json["rows"] = Json::array();
  TextRows table{{"temperature", "mu"}};
  for (const Expected& expected : sweep.rows.front().results.values)
    table[0].push_back(expected.name);
  for (const SweepRow& row : sweep.rows) {
    Json entry{{"temperature", json_of(row.temperature)}, {"mu", json_of(row.mu)}};
    if (row.mean_degree) entry["target_mean_degree"] = *row.mean_degree;
    add_values(row.results, entry);
    table.push_back(
        {format_real(row.temperature.value_or(NAN)), format_real(row.mu.value_or(NAN))});
    for (std::size_t i = 0; i < row.results.values.size(); ++i) {
      table.back().push_back(format_real(row.results.values[i].value));
      if (!row.sds.empty()) entry["sd"][row.results.values[i].name] = json_of(row.sds[i]);
    }
    json["rows"].push_back(std::move(entry));
    std::vector<std::string> own = row.results.notes;
    if (!row.mu) own.emplace_back("mu is undefined: at T = inf, only mu/T is finite");
    for (const std::string& note : own) {
      if (!std::ranges::contains(notes, note)) notes.push_back(note);
    }
  }
  return finish_report(std::move(json), text + "\n\n" + format_table(table, 0), std::move(notes),
                       Json::object(), run);
}

}  // namespace fermigraph
