#include "host/python/keywords.hpp"

#include <fmt/format.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/string.h>

#include <algorithm>
#include <cmath>

#include "fermigraph/errors.hpp"

namespace fermigraph::python {
namespace {

std::string complaint(const char* name, nb::handle given, std::string_view wanted) {
  const nb::object shown = nb::module_::import_("reprlib").attr("repr")(given);
  return fmt::format("{} is {}; use {}", name, nb::cast<std::string>(shown), wanted);
}

template <class T>
void cast_or_refuse(const char* name, nb::handle given, T& value, std::string_view wanted) {
  if (!nb::try_cast(given, value)) throw nb::type_error(complaint(name, given, wanted).c_str());
}

/// One value stands for a list of one.
template <class T>
void convert_each(const char* name, nb::handle given, std::vector<T>& values) {
  if (nb::isinstance<nb::str>(given) || !nb::hasattr(given, "__iter__")) {
    convert(name, given, values.emplace_back());
    return;
  }
  for (const nb::handle item : given) convert(name, item, values.emplace_back());
}

}  // namespace

void convert(const char* name, nb::handle given, bool& value) {
  value = given.equal(nb::bool_(true));
  if (!value && !given.equal(nb::bool_(false))) {
    throw nb::type_error(complaint(name, given, "True or False").c_str());
  }
}

void convert(const char* name, nb::handle given, double& value) {
  cast_or_refuse(name, given, value, "a number, such as 1.5");
}

void convert(const char* name, nb::handle given, std::uint64_t& value) {
  constexpr std::string_view wanted = "a whole number from 0, such as 1000 or 1e6";
  if (nb::hasattr(given, "__index__") && nb::try_cast(given, value)) return;
  double real = 0;
  cast_or_refuse(name, given, real, wanted);
  if (real != std::floor(real) || real < 0 || real > 0x1p53) {
    throw InputError(complaint(name, given, wanted));
  }
  value = static_cast<std::uint64_t>(real);
}

/// A column's position may stand for its name.
void convert(const char* name, nb::handle given, std::string& value) {
  cast_or_refuse(name, nb::isinstance<nb::int_>(given) ? nb::str(given) : given, value, "a string");
}

void convert(const char* name, nb::handle given, std::filesystem::path& value) {
  cast_or_refuse(name, given, value, "a path");
}

void convert(const char* name, nb::handle given, std::vector<double>& values) {
  nb::ndarray<const double, nb::ndim<1>, nb::c_contig, nb::device::cpu> array;
  if (nb::try_cast(given, array, false)) {
    values.assign(array.data(), array.data() + array.size());
    return;
  }
  convert_each(name, given, values);
}

void convert(const char* name, nb::handle given, std::vector<std::uint64_t>& values) {
  convert_each(name, given, values);
}

void convert(const char* name, nb::handle given, std::vector<std::string>& values) {
  convert_each(name, given, values);
}

void convert(const char* name, nb::handle given, std::vector<std::filesystem::path>& values) {
  convert_each(name, given, values);
}

std::size_t Keywords::choice(const char* name, const std::vector<std::string>& words) const {
  std::string word = words.front();
  read(name, word);
  const auto found = std::ranges::find(words, word);
  if (found == words.end()) {
    throw InputError(fmt::format("{} is '{}'; use {}", name, word, fmt::join(words, " or ")));
  }
  return found - words.begin();
}

Samples Keywords::samples() const {
  Samples samples;
  read("samples", samples.count);
  read("seed", samples.seed);
  read("first_sample", samples.first);
  return samples;
}

ReadOptions Keywords::reading() const {
  ReadOptions options;
  read("directed", options.directed);
  read("columns", options.columns);
  read("header", options.header);
  read("comments", options.comments);
  read("pick", options.pick);
  read("weighted", options.weighted);
  read("bipartite", options.bipartite);
  read("drop_zero_weights", options.drop_zero_weights);
  read("format", options.format);
  return options;
}

LawOptions Keywords::law() const {
  LawOptions law;
  read("temperature", law.temperature);
  read("mu", law.mu);
  read("mean_degree", law.mean_degree);
  return law;
}

ModelOptions Keywords::model() const {
  const auto [temperature, mu, mean_degree] = law();
  ModelOptions o{.temperature = temperature, .mu = mu, .mean_degree = mean_degree};
  read("nodes", o.nodes);
  read("layers", o.layers);
  read("probability", o.probability);
  read("directed", o.directed);
  read("seed", o.seed);
  read("fitness", o.fitness_file);
  read("fitness_out", o.fitness);
  read("fitness_in", o.fitness_in);
  read("exponential_fitness", o.exponential_fitness);
  read("cost", o.cost);
  read("distance_weight", o.distance_weight);
  read("normalize", o.normalize);
  read("shape", o.shape);
  read("open", o.open);
  read("dimensions", o.dimensions);
  read("positions", o.positions_file);
  read("coordinates", o.positions);
  read("position_columns", o.position_columns);
  read("label_column", o.label_column);
  read("metric", o.metric);
  read("box", o.box);
  read("tree", o.tree_file);
  read("blocks", o.blocks_file);
  read("energies", o.energies_file);
  read("map", o.map);
  read("threshold", o.threshold);
  read("relative_temperature", o.relative_temperature);
  return o;
}

FitOptions Keywords::fit() const {
  FitOptions options{.space = model()};
  // These belong to the network and to the samples.
  options.space.nodes.reset();
  options.space.directed = false;
  options.space.seed = 0;
  read("drop_unplaced", options.drop_unplaced);
  return options;
}

}  // namespace fermigraph::python
