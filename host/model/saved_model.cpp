// Saved models. docs/files.md describes the format; every later release must read this version.
#include <fmt/core.h>

#include <algorithm>

#include "fermigraph/errors.hpp"
#include "fermigraph/report.hpp"
#include "host/files/input.hpp"
#include "host/files/output_file.hpp"
#include "host/model/calibrate.hpp"
#include "host/model/model_data.hpp"
#include "host/network/check.hpp"
#include "host/support/json.hpp"
#include "host/support/stopwatch.hpp"

namespace fermigraph {
namespace {

constexpr std::string_view format_name = "fermigraph model";
constexpr int format_version = 1;

FitRecord fit_of(const Json& saved, const Energies& energies) {
  FitRecord fit{saved.at("null"), saved.at("log_likelihood"), saved.at("max_degree_error")};
  if (!saved.contains("degrees")) return fit;
  const Json& degrees = saved["degrees"];
  const auto sound = [&](const Json& k) { return k.is_number_unsigned() && k < energies.nodes(); };
  if (degrees.size() != std::size_t{energies.nodes()} * (energies.directed() ? 2 : 1) ||
      !degrees.is_array() || !std::ranges::all_of(degrees.get_ref<const Json::array_t&>(), sound)) {
    throw InputError("its fitted degrees do not match its nodes");
  }
  degrees.get_to(fit.degrees);
  return fit;
}

ModelData model_of(const Json& saved) {
  if (!saved.is_object() || saved.value("format", "") != format_name) {
    throw InputError("it is not a saved model; those come from `fit --output` and `--save-model`");
  }
  if (saved.at("format_version") != format_version) {
    throw InputError(fmt::format("its format version is {}, and this release reads {}; upgrade",
                                 saved.at("format_version").dump(), format_version));
  }
  ModelData model;
  const ModelKind& kind = model_kind(saved.at("model").get<std::string>());
  model.name = kind.name;
  const Node nodes = checked_nodes(saved.at("nodes").get<std::uint64_t>());
  model.energies = kind.load(nodes, saved.at("directed"), saved.at("arrays").get<NamedArrays>());
  if (model.energies->nodes() != nodes)
    throw InputError("its arrays do not match its number of nodes");
  if (saved["arrays"].contains("layer_sizes") && !model.energies->layer_sizes())
    throw InputError("it has layer sizes that such a model cannot have");
  if (saved.contains("fit")) model.fit = fit_of(saved["fit"], *model.energies);
  saved.at("labels").get_to(model.labels);
  check_labels(model.labels, nodes);
  const Json& law = saved.at("law");
  model.law = {real_of(law.at("level")), real_of(law.at("beta")), law.at("bias").get<double>()};
  // Only the tiles of points and trees are bounded for a law that rises with the energy.
  const bool may_rise = model.fit && (&kind == &points_model || &kind == &tree_model);
  if ((model.law.beta < 0 && !may_rise) || (std::isinf(model.law.level) && model.law.beta == 0)) {
    throw InputError("its law has a negative or undefined temperature");
  }
  if (saved.contains("temperature")) {
    const double temperature = real_of(saved["temperature"]);
    if (law_of_mu(model.law.level, temperature).beta != model.law.beta) {
      throw InputError("its temperature does not match its law; make the model again");
    }
    model.temperature = temperature;
  }
  if (saved.contains("mean_degree")) model.mean_degree = saved["mean_degree"].get<double>();
  model.mean_degree_error = saved.value("mean_degree_error", 0.0);
  model.fixed_law = !model.temperature && model.name != uniform_model.name;
  if (saved.contains("model_seed")) model.seed = saved["model_seed"].get<std::uint64_t>();
  return model;
}

}  // namespace

void save_model(const Model& model, const std::filesystem::path& path) {
  const ModelData& data = model.data();
  Json saved{{"format", format_name},
             {"format_version", format_version},
             {"version", version()},
             {"model", data.name},
             {"nodes", model.nodes()},
             {"directed", model.directed()},
             {"law",
              {{"level", json_of(data.law.level)},
               {"beta", json_of(data.law.beta)},
               {"bias", data.law.bias}}}};
  if (data.temperature) saved["temperature"] = json_of(data.temperature);
  if (data.mean_degree) saved["mean_degree"] = *data.mean_degree;
  if (data.mean_degree_error != 0) saved["mean_degree_error"] = data.mean_degree_error;
  if (data.seed) saved["model_seed"] = *data.seed;
  if (data.fit) {
    saved["fit"] = {{"null", data.fit->null},
                    {"log_likelihood", data.fit->log_likelihood},
                    {"max_degree_error", data.fit->max_degree_error}};
    if (!data.fit->degrees.empty()) saved["fit"]["degrees"] = data.fit->degrees;
  }
  saved["labels"] = data.labels;
  saved["arrays"] = data.energies->arrays();
  OutputFile file(path);
  file.write(saved.dump(1) + "\n");
  file.commit();
}

Model load_model(const std::filesystem::path& path) {
  const Stopwatch watch;
  const InputText text(path);
  try {
    ModelData model = model_of(Json::parse(text.view()));
    model.plan_seconds = watch.seconds();
    return plan_model(std::move(model));
  } catch (const Json::exception& error) {
    throw InputError(fmt::format("{}: this saved model is damaged: {}", text.name(), error.what()));
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", text.name(), error.what()));
  }
}

}  // namespace fermigraph
