#include "host/cli/model_arguments.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "fermigraph/errors.hpp"
#include "fermigraph/sweep.hpp"
#include "host/files/text.hpp"
#include "host/support/parallel.hpp"

namespace fermigraph::cli {
namespace {

std::vector<double> numbers_in(const std::string& option, std::string_view text, char separator) {
  std::vector<double> numbers;
  for (std::size_t begin = 0; begin <= text.size();) {
    const std::size_t end = std::min(text.find(separator, begin), text.size());
    const std::optional<double> number = parse_number(trim(text.substr(begin, end - begin)));
    if (!number)
      throw InputError(
          fmt::format("{} is '{}'; use numbers with '{}' between", option, text, separator));
    numbers.push_back(*number);
    begin = end + 1;
  }
  return numbers;
}

void add_numbers(Command& command, const std::string& name, const std::string& help,
                 std::vector<double>& values) {
  command.text(name, "LIST", help,
               [&values, name](const std::string& text) { values = numbers_in(name, text, ','); });
}

void add_word(Command& command, const std::string& name, const std::string& help,
              std::string& value) {
  command.text(name, "NAME", help, [&value](const std::string& text) { value = text; });
}

std::vector<std::uint64_t> sizes_in(const std::string& option, const std::string& text) {
  std::vector<std::uint64_t> shape;
  for (const double side : numbers_in(option, lower_case(text), 'x')) {
    if (side != std::floor(side) || side < 1 || side > max_nodes) {
      throw InputError(
          fmt::format("{} is '{}'; use whole sizes of 1 or more, as in 32x32", option, text));
    }
    shape.push_back(static_cast<std::uint64_t>(side));
  }
  return shape;
}

}  // namespace

void declare_costs(Command& command, ModelOptions& o) {
  add_word(command, "--cost", "linear (the default) or log", o.cost);
  command.real("--distance-weight", "LAMBDA", "Multiplies the cost (default 1)", o.distance_weight);
  command.flag("--normalize", "Divide distances by their mean", o.normalize);
}

void declare_places(Command& command, ModelOptions& o, const std::string& points,
                    const std::string& tree) {
  command.path("--positions", points + "rows node,x,y,...", o.positions_file);
  command.list("--position-columns", "LIST", points + "by name, or by position from 1",
               o.position_columns);
  add_word(command, "--label-column", points + "the column of labels", o.label_column);
  add_word(command, "--metric", points + "euclidean, torus or sphere", o.metric);
  add_numbers(command, "--box", points + "the torus's side, or each axis's", o.box);
  command.path("--tree", tree + "a Newick file", o.tree_file);
  command.path("--blocks", tree + "rows node,group,subgroup,...", o.blocks_file);
}

void ModelArguments::declare_law(Command& command, bool lists) {
  if (lists) {
    command.heading("Sweep (values with commas between)");
    add_numbers(command, "--temperature", "From 0 to inf (default 1)", temperatures_);
    add_numbers(command, "--mean-degree", "Expected mean degrees, for which mu is solved",
                mean_degrees_);
    add_numbers(command, "--mu", "Chemical potentials, in place of --mean-degree", mus_);
    return;
  }
  command.heading("Model: the law");
  command.real("--temperature", "T", "From 0 to inf (default 1)", options_.temperature);
  command.real("--mean-degree", "K", "Expected mean degree, for which mu is solved",
               options_.mean_degree);
  command.real("--mu", "MU", "Chemical potential, in place of --mean-degree", options_.mu);
  command.real("--probability", "P", "uniform: in place of mu and T", options_.probability);
}

void ModelArguments::declare_distances(Command& command) {
  ModelOptions& o = options_;
  command.heading("Model: ring, lattice, points and tree");
  declare_costs(command, o);
  command.text("--shape", "AxB", "lattice: its sides, in any dimension",
               [&o](const std::string& text) { o.shape = sizes_in("--shape", text); });
  command.flag("--open", "lattice: not periodic", o.open);
  command.count("--dimensions", "D", "points: of the random torus (default 2)", o.dimensions);
  declare_places(command, o, "points: ", "tree: ");
}

void ModelArguments::declare_pairs(Command& command) {
  ModelOptions& o = options_;
  command.heading("Model: pairs and weights");
  command.path("--energies", "pairs: a matrix, or rows source,target,energy", o.energies_file);
  command.path("--network", "weights: a weighted network", o.network_file);
  command.list("--columns", "SOURCE,TARGET,WEIGHT", "weights: by name, or by position",
               o.read.columns);
  command.either("--header", "weights: the first row names the columns", "--no-header",
                 "weights: it is an edge", o.read.header);
  add_word(command, "--map", "weights: fermi (the default) or linear", o.map);
  command.real("--threshold", "WEIGHT", "weights: in place of mu", o.threshold);
  command.real("--relative-temperature", "R", "weights: T/Tw, in place of T (default 1)",
               o.relative_temperature);
}

void ModelArguments::declare(Command& command, bool lists) {
  ModelOptions& o = options_;
  command.positional(
      "MODEL", fmt::format("{}\nor a saved FILE.json", fmt::join(model_names(), ", ")), name_);
  command.heading("Model");
  command.note_given(given_);
  command.count("--nodes", "N", "Number of nodes; 1e6 is allowed", o.nodes);
  command.text("--layers", "AxB", "uniform, fitness: bipartite, in place of --nodes",
               [&o](const std::string& text) { o.layers = sizes_in("--layers", text); });
  command.text("--fitness", "FILE",
               "exponential, or rows node,phi\nor node,phi_out,phi_in or node,phi,layer",
               [&o](const std::string& text) {
                 o.exponential_fitness = text == "exponential";
                 if (!o.exponential_fitness) o.fitness_file = text;
               });
  command.either("--directed", "Draw each ordered pair on its own", "--undirected",
                 "The default, unless a --network says otherwise", o.read.directed);
  command.count("--model-seed", "SEED", "Seed of random energies (default: --seed)", seed_);
  declare_law(command, lists);
  declare_distances(command);
  declare_pairs(command);
}

bool ModelArguments::is_saved() const {
  std::error_code ignored;
  return !std::ranges::contains(model_names(), name_) &&
         (lower_case(name_).ends_with(".json") || name_ == "-" ||
          std::filesystem::exists(name_, ignored));
}

std::vector<std::filesystem::path> ModelArguments::inputs() const {
  if (is_saved()) return {name_};
  const ModelOptions& o = options_;
  std::vector files{o.positions_file, o.tree_file,    o.blocks_file,
                    o.energies_file,  o.network_file, o.fitness_file};
  std::erase(files, std::filesystem::path());
  return files;
}

Model ModelArguments::build(std::uint64_t seed, Run& run) const {
  if (is_saved() && !given_.empty()) {
    throw InputError(fmt::format("a saved model keeps its own parameters; leave out {}", given_));
  }
  ModelOptions options = options_;
  options.seed = seed_.value_or(seed);
  options.directed = options.read.directed.value_or(false);
  // A sweep sets the law later, and the empty graph costs nothing to plan.
  if (!mus_.empty() || !mean_degrees_.empty()) options.mu = -INFINITY;
  run.watcher.update("planning");
  std::vector<Model> built;
  with_threads(run.execution.threads, [&] {
    built.push_back(is_saved() ? load_model(name_) : make_model(name_, options));
  });
  return built.front();
}

std::vector<LawOptions> ModelArguments::laws(const Model& model) const {
  return sweep_laws(model, temperatures_, mus_, mean_degrees_);
}

}  // namespace fermigraph::cli
