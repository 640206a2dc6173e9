// The reports of urn simulate and urn power, and the merging of the first.
#include <fmt/core.h>

#include <map>

#include "fermigraph/errors.hpp"
#include "fermigraph/urn_analysis.hpp"
#include "host/report/layout.hpp"
#include "host/report/summary.hpp"
#include "host/statistics/accumulator.hpp"
#include "host/statistics/tally.hpp"
#include "host/support/hash.hpp"
#include "host/urn/model.hpp"

namespace fermigraph {
namespace {

/// Longer lists are left to the JSON, or to files.
constexpr std::size_t most_in_text = 10;

/// Adds the parameters to `json`, and returns them as text.
std::string describe_urn(const Urn& urn, std::uint64_t steps, std::uint64_t dominant,
                         const Samples& samples, const std::string& device, Json& json) {
  json["edges"] = urn.edges();
  if (urn.nodes != 0) {
    json["nodes"] = urn.nodes;
    json["directed"] = urn.directed;
  }
  Hash hash;
  for (const UrnClass& c : urn.classes) {
    hash.add(c.weights.text())
        .add(std::array{static_cast<double>(c.edges), c.initial, c.weights.mean()});
  }
  json["model_hash"] = hash.hex();
  json["dominant"] = dominant;
  json["steps"] = steps;
  json["samples"] = samples.count;
  json["first_sample"] = samples.first;
  json["seed"] = samples.seed;
  json["device"] = device;
  if (urn.classes.size() <= most_urn_sums) {
    for (const UrnClass& c : urn.classes) {
      json["classes"].push_back({{"edges", c.edges},
                                 {"initial", c.initial},
                                 {"weights", c.weights.text()},
                                 {"mean_weight", c.weights.mean()}});
    }
  }
  return fmt::format("urn of {}, {} dominant, {}\n{}", plural(urn.edges(), "edge"),
                     format_count(dominant), plural(steps, "step"), samples_text(json));
}

Json statistics_json(const std::vector<Distribution>& statistics) {
  return summary_json({.statistics = statistics});
}

Json sums_json(const UrnSums& sums) { return {sums.draws, sums.weight, sums.z}; }

void add_sums(const Json& part, Json& total) {
  for (std::size_t i = 0; i < 3; ++i) {
    total.at(i) =
        ExactSum(ExactSum(total.at(i).get<std::string>()) + ExactSum(part.at(i).get<std::string>()))
            .str();
  }
}

/// Turns the sums of each class and each edge into means.
void set_means(Json& json) {
  if (!json.contains("classes")) return;
  const ExactSum samples = json.at("samples").get<std::uint64_t>();
  std::size_t edge = 0;
  for (Json& c : json["classes"]) {
    const auto means = [&](const Json& sums) -> Json {
      const auto mean = [&](std::size_t i) {
        return fixed_point_mean(ExactSum(sums.at(i).get<std::string>()), samples);
      };
      return {{"draws", mean(0) * 0x1p64},
              {"weight", mean(1) * weight_unit(c.at("mean_weight"))},
              {"z", mean(2)}};
    };
    c.update(means(c.at("sums")));
    for (std::uint64_t n = 0; json.contains("edge_means") && n < c.at("edges"); ++n, ++edge) {
      const Json own = means(json["edge_means"].at("sums").at(edge));
      for (const auto& [key, value] : own.items()) json["edge_means"][key][edge] = value;
    }
  }
}

std::string classes_text(const Json& json) {
  if (!json.contains("classes") || json["classes"].size() > most_in_text) return "";
  TextRows rows{{"weights", "edges", "initial", "draws", "total weight", "Z"}};
  for (const Json& c : json["classes"]) {
    rows.push_back({c["weights"], format_count(c["edges"]), format_real(c["initial"]),
                    format_real(c["draws"]), format_real(c["weight"]), format_real(c["z"])});
  }
  return '\n' + format_table(rows);
}

Json weights_json(std::span<const WeightBin> bins) {
  Json json;
  for (const WeightBin& bin : bins) {
    json["low"].push_back(bin.low);
    json["high"].push_back(bin.high);
    json["edges"].push_back(bin.edges);
  }
  return json;
}

Json join_weights(std::span<const Json* const> parts) {
  std::map<double, WeightBin> by_low;
  for (const Json* part : parts) {
    const Json& bins = part->at("weight_distribution");
    for (std::size_t i = 0; i < bins.at("low").size(); ++i) {
      WeightBin& bin = by_low[bins["low"][i]];
      bin = {bins["low"][i], bins.at("high").at(i),
             bin.edges + bins.at("edges").at(i).get<std::uint64_t>()};
    }
  }
  std::vector<WeightBin> bins;
  bins.reserve(by_low.size());
  for (const auto& [low, bin] : by_low) bins.push_back(bin);
  return weights_json(bins);
}

std::string describe_checkpoints(const UrnSummary& summary, Json& json) {
  TextRows rows{{"step"}};
  for (const Distribution& d : summary.checkpoints.back().statistics) rows[0].push_back(d.name);
  for (const UrnCheckpoint& checkpoint : summary.checkpoints) {
    json["checkpoints"].push_back(
        {{"step", checkpoint.step}, {"statistics", statistics_json(checkpoint.statistics)}});
    rows.push_back({format_count(checkpoint.step)});
    for (const Distribution& d : checkpoint.statistics) rows.back().push_back(format_real(d.mean));
  }
  return summary.checkpoints.size() == 1 ? "" : "\nmeans against time\n" + format_table(rows, 0);
}

std::vector<std::string> notes_on(std::uint64_t samples,
                                  const std::vector<Distribution>& statistics) {
  std::vector<std::string> notes;
  if (samples == 1) notes.emplace_back("sd is undefined for one sample");
  for (const Distribution& d : statistics) {
    if (d.defined == samples) continue;
    notes.push_back(fmt::format("{} is undefined in {} of {}, which are left out", d.name,
                                format_count(samples - d.defined), plural(samples, "sample")));
  }
  return notes;
}

}  // namespace

Report urn_simulate_report(const Urn& urn, const Samples& samples, const UrnSummary& summary,
                           const RunRecord& run) {
  Json json = begin_json("urn simulate", run);
  const UrnCheckpoint& end = summary.checkpoints.back();
  std::string text =
      describe_urn(urn, end.step, summary.dominant_edges, samples, summary.device, json);
  for (std::size_t i = 0; i < summary.class_sums.size(); ++i) {
    json["classes"][i]["sums"] = sums_json(summary.class_sums[i]);
  }
  json["statistics"] = statistics_json(end.statistics);
  const std::string checkpoints = describe_checkpoints(summary, json);
  json["weight_distribution"] = weights_json(summary.weight_distribution);
  for (const UrnSums& sums : summary.edge_sums)
    json["edge_means"]["sums"].push_back(sums_json(sums));
  set_means(json);
  text += classes_text(json) + statistics_text(end.statistics) + checkpoints;
  return finish_report(std::move(json), std::move(text), notes_on(samples.count, end.statistics),
                       {{"sample", summary.sample_seconds}}, run);
}

std::array<std::vector<std::string>, 2> join_urn_results(std::span<const Json* const> parts,
                                                         Json& merged) {
  const auto notes = [](const Json& result) {
    return notes_on(result.at("samples"), summary_of(result.at("statistics")).statistics);
  };
  for (const Json* part : parts.subspan(1)) {
    Json& checkpoints = merged.at("checkpoints");
    for (std::size_t i = 0; i < checkpoints.size(); ++i) {
      const Json& other = part->at("checkpoints");
      if (other.size() != checkpoints.size() || other[i].at("step") != checkpoints[i].at("step")) {
        throw InputError("the results have different --checkpoints");
      }
      Summary total = summary_of(checkpoints[i].at("statistics"));
      join_summaries(total, summary_of(other[i].at("statistics")));
      checkpoints[i]["statistics"] = summary_json(total);
    }
    for (std::size_t i = 0; merged.contains("classes") && i < merged["classes"].size(); ++i) {
      add_sums(part->at("classes").at(i).at("sums"), merged["classes"][i].at("sums"));
    }
    for (std::size_t i = 0; merged.contains("edge_means") && i < merged.at("edges"); ++i) {
      add_sums(part->at("edge_means").at("sums").at(i), merged["edge_means"].at("sums").at(i));
    }
  }
  merged["statistics"] =
      Json(merged.at("checkpoints").at(merged["checkpoints"].size() - 1).at("statistics"));
  merged["weight_distribution"] = join_weights(parts);
  set_means(merged);
  return {notes(*parts[0]), notes(merged)};
}

Report urn_power_report(const Urn& urn, const Samples& samples, const PowerSummary& summary,
                        const RunRecord& run) {
  const PowerOptions& options = summary.options;
  const DominanceOptions& analysis = options.analysis;
  Json json = begin_json("urn power", run);
  std::string text =
      describe_urn(urn, options.steps, summary.dominant_edges, samples, summary.device, json);
  json.update({{"candidates", options.use_top ? "top" : "fixed"},
               {"set_size", options.use_top ? analysis.top : analysis.set.size()},
               {"swap", options.swap},
               {"top", analysis.top},
               {"step", analysis.step},
               {"alpha", analysis.alpha},
               {"gap", analysis.gap},
               {"resamples", analysis.resamples},
               {"statistics", statistics_json(summary.statistics)}});
  text += options.use_top
              ? fmt::format("testing each history's top {}", plural(analysis.top, "edge"))
              : fmt::format("testing {} dominant and {} dominated edges",
                            format_count(analysis.set.size() - options.swap),
                            format_count(options.swap));
  text += fmt::format(" at level {}\n", analysis.alpha) + statistics_text(summary.statistics);
  return finish_report(std::move(json), std::move(text),
                       notes_on(samples.count, summary.statistics), Json::object(), run);
}

}  // namespace fermigraph
