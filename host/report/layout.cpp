#include "host/report/layout.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace fermigraph {

std::string_view version() { return FERMIGRAPH_VERSION; }

std::string format_table(const TextRows& rows, std::size_t left_columns) {
  std::vector<std::size_t> widths;
  for (const auto& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
  }
  std::string text;
  for (const auto& row : rows) {
    std::string line;
    for (std::size_t i = 0; i < row.size(); ++i) {
      line += i < left_columns ? fmt::format("{:<{}}  ", row[i], widths[i])
                               : fmt::format("{:>{}}  ", row[i], widths[i]);
    }
    text += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
  }
  return text;
}

std::string format_count(std::uint64_t count) {
  if (count < 1000) return std::to_string(count);
  return fmt::format("{},{:03}", format_count(count / 1000), count % 1000);
}

std::string format_real(double value) {
  if (std::isnan(value)) return "-";
  if (std::isfinite(value) && (std::abs(value) >= 1e6 || value == std::floor(value)) &&
      std::abs(value) < 1e18) {
    return (value < 0 ? "-" : "") + format_count(std::llround(std::abs(value)));
  }
  return fmt::format("{:.7g}", value);
}

std::string format_error(double error) { return error > 0 ? fmt::format("+- {:.2g}", error) : ""; }

std::string plural(std::uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", format_count(count), noun, count == 1 ? "" : "s");
}

const char* direction_name(bool directed) { return directed ? "directed" : "undirected"; }

Json begin_json(std::string_view command, const RunRecord& run) {
  Json json{{"version", version()}, {"command", command}};
  if (!run.input.empty()) json["input"] = run.input;
  if (!run.output.empty()) json["output"] = run.output;
  return json;
}

void add_seconds(const Json& seconds, Json& total) {
  for (const auto& [stage, time] : seconds.items()) {
    total[stage] = total.value(stage, 0.0) + time.get<double>();
  }
}

Report finish_report(Json json, std::string text, std::vector<std::string> notes,
                     const Json& seconds, const RunRecord& run) {
  Json all = Json::object();
  if (run.read_seconds) all["read"] = *run.read_seconds;
  if (run.fit_seconds) all["fit"] = *run.fit_seconds;
  for (const auto& [stage, time] : seconds.items()) all[stage] = time;
  if (run.write_seconds) all["write"] = *run.write_seconds;
  all["total"] = run.total_seconds;
  text += "\nseconds:";
  for (const auto& [stage, time] : all.items()) {
    text += fmt::format(" {} {:.3f}{}", stage, time.get<double>(), stage == "total" ? "\n" : ",");
  }
  json["notes"] = notes;
  json["seconds"] = all;
  // A file's name need not be UTF-8.
  return {json.dump(-1, ' ', false, Json::error_handler_t::replace), std::move(text),
          std::move(notes)};
}

}  // namespace fermigraph
