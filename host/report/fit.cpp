// The report of fit.
#include <fmt/core.h>

#include "host/model/model_data.hpp"
#include "host/report/layout.hpp"
#include "host/report/model.hpp"

namespace fermigraph {

Report fit_report(const Network& network, const Fit& fit, const RunRecord& run) {
  Json json = begin_json("fit", run);
  const Network& fitted = fit.placed_part ? *fit.placed_part : network;
  std::vector<std::string> notes = fitted.notes;
  notes.insert(notes.end(), fit.notes.begin(), fit.notes.end());
  std::string text = describe_network(fitted, json);
  describe_energies(fit.model, json);

  TextRows rows{{"null", json["null"]}};
  const auto add = [&](const char* name, Json value, std::string shown) {
    json[name] = std::move(value);
    if (!shown.empty()) rows.push_back({name, std::move(shown)});
  };
  const auto add_real = [&](const char* name, std::optional<double> value) {
    add(name, json_of(value), value ? fmt::format("{:.7g}", *value) : "");
  };
  const auto add_count = [&](const char* name, std::uint64_t count, bool shown = true) {
    add(name, count, shown ? format_count(count) : "");
  };
  add_real("temperature", fit.temperature);
  add_real("mu", fit.mu);
  if (const auto& ends = fit.mu_interval)
    add("mu_interval", *ends, fmt::format("{:.7g} to {:.7g}", (*ends)[0], (*ends)[1]));
  const ModelData& data = fit.model.data();
  if (json["null"] == "uniform") add_real("probability", data.law.probability(1));
  add("log_likelihood", fit.log_likelihood, fmt::format("{:.6f}", fit.log_likelihood));
  add_count("parameters", fit.parameters);
  add("aic", fit.aic, fmt::format("{:.6f}", fit.aic));
  add("residual", fit.residual, fmt::format("{:.2g}", fit.residual));
  if (data.has_fitted_fitnesses()) {
    add("max_degree_error", fit.max_degree_error, fmt::format("{:.2g}", fit.max_degree_error));
  } else {
    json["max_degree_error"] = nullptr;
    notes.emplace_back("max_degree_error is undefined: this null does not fit the degrees");
  }
  add_count("iterations", fit.iterations);
  const bool fixed = fit.pairs_always_linked + fit.pairs_never_linked != 0;
  add_count("pairs_always_linked", fit.pairs_always_linked, fixed);
  add_count("pairs_never_linked", fit.pairs_never_linked, fixed);
  json["device"] = "cpu";
  text += '\n' + format_table(rows);
  if (!run.output.empty()) text += fmt::format("\nsaved as {}\n", run.output);
  return finish_report(std::move(json), std::move(text), std::move(notes), Json::object(), run);
}

}  // namespace fermigraph
