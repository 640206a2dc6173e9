// The report of temperature.
#include "fermigraph/temperature.hpp"

#include <fmt/core.h>

#include <array>

#include "host/report/layout.hpp"

namespace fermigraph {

Report temperature_report(const Thermometer& thermometer, const RunRecord& run) {
  const Tail& tail = thermometer.tail;
  const char* from =
      std::array{"degrees", "weights", "fitness"}.at(static_cast<std::size_t>(thermometer.from));
  Json json = begin_json("temperature", run);
  json["from"] = from;
  json["values"] = thermometer.values;
  json["exponent"] = tail.exponent;
  json["standard_error"] = tail.standard_error;
  json["xmin"] = tail.xmin;
  json["tail_size"] = tail.size;
  json["ks_distance"] = tail.distance;
  json["temperature"] = json_of(thermometer.temperature);
  for (const auto& [value, count] : thermometer.survival) {
    json["survival"]["value"].push_back(value);
    json["survival"]["count"].push_back(count);
  }
  json["device"] = "cpu";
  TextRows rows{{"exponent", format_real(tail.exponent), format_error(tail.standard_error)},
                {"xmin", format_real(tail.xmin)},
                {"tail_size", format_count(tail.size)},
                {"ks_distance", format_real(tail.distance)},
                {"temperature", format_real(thermometer.temperature.value_or(NAN)),
                 format_error(thermometer.temperature ? tail.standard_error : 0)}};
  if (thermometer.from == Quantity::degrees) {
    json["fitted_temperature"] = json_of(thermometer.fitted_temperature);
    json["fitted_standard_error"] =
        json_of(thermometer.fitted_temperature ? thermometer.fitted_standard_error : NAN);
    rows.push_back({"fitted_temperature", format_real(thermometer.fitted_temperature.value_or(NAN)),
                    format_error(thermometer.fitted_standard_error)});
  }
  return finish_report(std::move(json),
                       fmt::format("from {}: {}\n\n{}", from, plural(thermometer.values, "value"),
                                   format_table(rows)),
                       thermometer.notes, Json::object(), run);
}

}  // namespace fermigraph
