// Joins results over disjoint ranges of samples. Their sums are integers, so the order cannot
// matter.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

#include "fermigraph/errors.hpp"
#include "host/files/input.hpp"
#include "host/report/layout.hpp"
#include "host/report/summary.hpp"
#include "host/statistics/tally.hpp"
#include "kernels/random.hpp"

namespace fermigraph {
namespace {

using Notes = std::vector<std::string>;

struct Part {
  std::string name;
  Json json;
};

/// The keys in which the parts of one run may differ.
constexpr std::array<std::string_view, 14> own_keys{
    "samples",    "first_sample", "sample_ranges", "statistics",
    "notes",      "seconds",      "device",        "input",
    "output",     "per_node",     "checkpoints",   "weight_distribution",
    "edge_means", "classes"};

constexpr std::string_view gap_note = "the merged ranges leave gaps; sample_ranges lists them";

std::vector<std::string> keys_of(const Json& json) {
  std::vector<std::string> keys;
  for (const auto& [key, value] : json.items()) keys.push_back(key);
  return keys;
}

/// `json` with its keys in the order of `model`'s, since a tool may have sorted them.
Json in_order_of(const Json& model, Json json) {
  for (std::size_t i = 0;
       model.is_array() && json.is_array() && i < std::min(model.size(), json.size()); ++i) {
    json[i] = in_order_of(model[i], std::move(json[i]));
  }
  if (!model.is_object() || !json.is_object()) return json;
  Json ordered = Json::object();
  for (const auto& [key, value] : model.items()) {
    if (json.contains(key)) ordered[key] = in_order_of(value, std::move(json[key]));
  }
  for (const auto& [key, value] : json.items()) {
    if (!model.contains(key)) ordered[key] = value;
  }
  return ordered;
}

/// Notes name statistics in the catalogue's order, and a merge must know its parts' notes again.
void order_statistics(Json& result) {
  Json catalogue = Json::object();
  for (const std::string& name : statistic_names()) catalogue[name] = nullptr;
  result.at("statistics") = in_order_of(catalogue, result.at("statistics"));
}

void require_same_run(const Part& a, const Part& b) {
  std::vector<std::string> keys{"command", "seed"};
  for (const Part* part : {&a, &b})
    std::ranges::copy(keys_of(part->json), std::back_inserter(keys));
  for (const std::string& key : keys) {
    if (std::ranges::contains(own_keys, key)) continue;
    const Json one = a.json.value(key, Json());
    const Json other = b.json.value(key, Json());
    if (one == other) continue;
    throw InputError(
        fmt::format("{} and {} are not parts of one run: {} is {} in one and {} in the other",
                    a.name, b.name, key, one.dump(), other.dump()));
  }
  if (keys_of(a.json.at("statistics")) != keys_of(b.json.at("statistics"))) {
    throw InputError(fmt::format("{} and {} hold different --statistics", a.name, b.name));
  }
}

/// Sets the keys that say which samples the result holds.
void join_ranges(std::span<const Part> parts, Json& merged) {
  using Range = std::array<std::uint64_t, 2>;  // The first sample, and their number.
  std::vector<std::pair<Range, const Part*>> ranges;
  for (const Part& part : parts) {
    const std::vector<Range> whole{{part.json.at("first_sample"), part.json.at("samples")}};
    for (const Range& range : part.json.value("sample_ranges", whole)) {
      if (range[0] >= sample_limit || range[1] > sample_limit)
        throw std::out_of_range("a sample's number is too large");
      ranges.emplace_back(range, &part);
    }
  }
  std::ranges::sort(ranges);
  std::vector<Range> joined;
  std::uint64_t count = 0;
  for (std::size_t i = 0; i < ranges.size(); ++i) {
    const Range& range = ranges[i].first;
    const std::uint64_t end = i == 0 ? 0 : joined.back()[0] + joined.back()[1];
    if (range[0] < end) {
      throw InputError(fmt::format(
          "{} and {} overlap: both hold sample {}; give each run its own --first-sample",
          ranges[i - 1].second->name, ranges[i].second->name, range[0]));
    }
    if (i == 0 || range[0] > end) joined.push_back({range[0], 0});
    joined.back()[1] += range[1];
    count += range[1];
  }
  merged["samples"] = count;
  merged["first_sample"] = joined.at(0)[0];
  merged.erase("sample_ranges");
  if (joined.size() > 1) merged["sample_ranges"] = joined;
}

/// Joins the statistics, and returns the notes on the first part's and on the merged ones.
std::array<Notes, 2> join_graph_results(std::span<const Part> parts, Json& merged) {
  const TestRules rules = merged.contains("rules") ? rules_of(merged["rules"]) : TestRules();
  const TestRules* of_test = merged.contains("rules") ? &rules : nullptr;
  Summary total = summary_of(parts[0].json.at("statistics"));
  Notes first = summary_notes(total, parts[0].json["samples"], of_test);
  for (const Part& part : parts.subspan(1))
    join_summaries(total, summary_of(part.json.at("statistics")));
  merged["statistics"] = summary_json(total, of_test);
  return {std::move(first), summary_notes(total, merged["samples"], of_test)};
}

Json merge_parts(std::span<Part> parts) {
  const bool of_urns = parts[0].json.at("command") == "urn simulate";
  if (!of_urns) order_statistics(parts[0].json);
  for (Part& part : parts.subspan(1)) part.json = in_order_of(parts[0].json, std::move(part.json));
  Json merged = parts[0].json;
  std::set<std::string> devices;
  merged["seconds"] = Json::object();
  for (const Part& part : parts) {
    require_same_run(parts[0], part);
    devices.insert(part.json.at("device").get<std::string>());
    add_seconds(part.json.at("seconds"), merged["seconds"]);
    if (part.json.value("output", "") != merged.value("output", "")) merged.erase("output");
  }
  merged["device"] = fmt::format("{}", fmt::join(devices, ", "));
  merged.erase("per_node");
  join_ranges(parts, merged);

  std::vector<const Json*> urns;
  for (const Part& part : parts) urns.push_back(&part.json);
  const auto [outdated, fresh] =
      of_urns ? join_urn_results(urns, merged) : join_graph_results(parts, merged);
  Notes notes = merged.at("notes");
  std::erase_if(notes, [&](const std::string& note) {
    return note == gap_note || std::ranges::contains(outdated, note);
  });
  notes.insert(notes.end(), fresh.begin(), fresh.end());
  if (merged.contains("sample_ranges")) notes.emplace_back(gap_note);
  merged["notes"] = notes;
  return merged;
}

Json merge_lists(std::span<const Part> parts) {
  const std::size_t count = parts[0].json["results"].size();
  Json results = Json::array();
  for (std::size_t i = 0; i < count; ++i) {
    std::vector<Part> each;
    for (const Part& part : parts) each.push_back({part.name, part.json["results"][i]});
    results.push_back(merge_parts(each));
  }
  return list_of_results(std::move(results));
}

Part parse(const SavedResult& result) {
  Part part{result.name, {}};
  try {
    part.json = Json::parse(result.json);
  } catch (const Json::exception& error) {
    throw InputError(fmt::format("{} is not JSON, as a command prints with --json: {}", result.name,
                                 error.what()));
  }
  const Json command = part.json.is_object() ? part.json.value("command", Json()) : Json();
  if (command != "sample" && command != "test" && command != "urn simulate") {
    throw InputError(
        fmt::format("{} is not what sample, test or urn simulate prints with --json", result.name));
  }
  return part;
}

}  // namespace

SavedResult read_result(const std::filesystem::path& path) {
  const InputText input(path);
  return {input.name(), std::string(input.view())};
}

Report merge_reports(std::span<const SavedResult> results) {
  if (results.empty()) throw InputError("there are no results to merge");
  std::vector<Part> parts;
  for (const SavedResult& result : results) {
    parts.push_back(parse(result));
    const auto tests = [](const Part& part) {
      return part.json.value("results", Json::array()).size();
    };
    if (tests(parts.back()) != tests(parts[0])) {
      throw InputError(
          fmt::format("{} and {} hold different numbers of tests", parts[0].name, result.name));
    }
  }
  try {
    Json json = parts[0].json.contains("results") ? merge_lists(parts) : merge_parts(parts);
    std::string text =
        json["command"] == "test"
            ? test_text(json, false)
            : fmt::format("{}: {}{}", json["command"].get<std::string>(), samples_text(json),
                          statistics_text(summary_of(json["statistics"]).statistics));
    Json seconds = json["seconds"];
    RunRecord whole;
    for (const Part& part : parts)
      whole.total_seconds += part.json.at("seconds").at("total").get<double>();
    return finish_report(json, std::move(text), json["notes"], seconds, whole);
  } catch (const InputError&) {
    throw;
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const std::exception& error) {
    throw InputError(fmt::format("one of the results is damaged: {}", error.what()));
  }
}

}  // namespace fermigraph
