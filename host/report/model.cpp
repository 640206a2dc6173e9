#include "host/report/model.hpp"

#include <fmt/core.h>

#include "host/model/model_data.hpp"
#include "host/report/layout.hpp"
#include "host/support/hash.hpp"

namespace fermigraph {

std::string describe_energies(const Model& model, Json& json) {
  const ModelData& data = model.data();
  json["model"] = model.name();
  json["nodes"] = model.nodes();
  json["directed"] = model.directed();
  json["bipartite"] = model.layer_sizes().has_value();
  if (const LayerSizes layers = model.layer_sizes()) json["layer_sizes"] = *layers;
  const std::string nodes = plural(model.nodes(), "node") + layers_text(json);
  for (const Parameter& parameter : data.energies->parameters()) {
    std::visit([&](const auto& value) { json[parameter.first] = value; }, parameter.second);
  }
  if (data.mean_degree) json["target_mean_degree"] = *data.mean_degree;
  if (data.seed) json["model_seed"] = *data.seed;
  if (data.fit) json["null"] = data.fit->null;
  return fmt::format("{}{} model, {}, {}", data.fit ? "fitted " : "", model.name(), nodes,
                     direction_name(model.directed()));
}

std::string hash_of(const Model& model) {
  const ModelData& data = model.data();
  Hash hash;
  hash.add(data.name).add(std::array{data.law.level, data.law.beta, data.law.bias});
  hash.add(std::array{model.nodes(), model.directed() ? 1U : 0U});
  for (const auto& [name, values] : data.energies->arrays()) hash.add(name).add(values);
  return hash.hex();
}

std::string describe_model(const Model& model, Json& json, std::vector<std::string>& notes) {
  const ModelData& data = model.data();
  std::string text = describe_energies(model, json);
  json["mu"] = json_of(model.mu());
  json["temperature"] = json_of(model.temperature());
  if (data.temperature) text += ", T = " + format_real(*data.temperature);
  if (const auto mu = model.mu()) text += ", mu = " + format_real(*mu);
  if (data.mean_degree_error != 0) {
    json["target_mean_degree_error"] = data.mean_degree_error;
    notes.push_back(
        fmt::format("mu was solved from a sample of the pairs; the expected mean degree has a "
                    "standard error of at most {:.2g}",
                    data.mean_degree_error));
  }
  if (const std::string_view note = undefined_law_note(model); !note.empty())
    notes.emplace_back(note);
  if (model.name() == uniform_model.name ||
      (data.temperature == INFINITY && !data.has_fitted_fitnesses())) {
    const double p = data.law.probability(1);
    json["probability"] = p;
    text += ", p = " + format_real(p);
  } else if (data.temperature == 0) {
    json["tie_probability"] = logistic(data.law.bias);
  }
  return text + '\n';
}

}  // namespace fermigraph
