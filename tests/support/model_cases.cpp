#include "tests/support/model_cases.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <random>

#include "host/model/model_data.hpp"

namespace fermigraph::test {
namespace {

using Distance = std::function<double(Node, Node)>;

constexpr Node count = 240;

/// Multiples of 1/4, so that sums tie exactly.
std::vector<double> stepped_fitness(std::uint64_t shuffle) {
  std::vector<double> fitness = quantile_fitness(count, shuffle);
  for (double& phi : fitness) phi = std::round(4 * phi) / 4;
  return fitness;
}

double uniform_number(std::mt19937_64& random) {
  return static_cast<double>(random() >> 11) * 0x1p-53;
}

Distance flat_distance(const std::vector<double>& x, std::size_t dimensions,
                       const std::vector<double>& box = {}) {
  return [=](Node i, Node j) {
    double sum = 0;
    for (std::size_t axis = 0; axis < dimensions; ++axis) {
      const double gap = x[i * dimensions + axis] - x[j * dimensions + axis];
      sum += std::pow(box.empty() ? gap : std::remainder(gap, box[axis]), 2);
    }
    return std::sqrt(sum);
  };
}

Distance lattice_distance(const std::vector<double>& shape, bool open) {
  std::vector<double> x(count * shape.size());
  for (std::size_t node = 0; node < count; ++node) {
    auto rest = static_cast<double>(node);
    for (std::size_t axis = shape.size(); axis-- > 0; rest = std::floor(rest / shape[axis])) {
      x[node * shape.size() + axis] = std::fmod(rest, shape[axis]);
    }
  }
  return flat_distance(x, shape.size(), open ? std::vector<double>() : shape);
}

/// Tight clusters, some of whose points coincide.
std::vector<double> clustered(std::size_t dimensions) {
  std::mt19937_64 random(dimensions);
  std::vector<double> x(count * dimensions);
  for (std::size_t i = 0; i < x.size(); ++i) {
    const std::size_t node = i / dimensions;
    const double spread = node % 7 == 0 ? 0 : 6 / static_cast<double>(dimensions);
    x[i] = node < 5 ? 30 * uniform_number(random)
                    : x[i % (5 * dimensions)] + spread * uniform_number(random);
  }
  return x;
}

/// Round both poles and across the date line, with the poles and the line themselves.
std::vector<double> awkward_places() {
  std::mt19937_64 random(1);
  std::vector<double> x{90, 0, 90, 77, -90, 10, 5, 180, 5, -180, -5, 0, 0, 359.5};
  while (x.size() < 2 * count) {
    const double u = uniform_number(random);
    const double v = uniform_number(random);
    x.insert(x.end(), {90 - 9 * u, 360 * v - 180});
    if (x.size() < 2 * count) x.insert(x.end(), {10 * v, std::remainder(175 + 10 * u, 360)});
    if (x.size() < 2 * count) x.insert(x.end(), {9 * v - 90, 360 * u});
  }
  return x;
}

Distance haversine(const std::vector<double>& x) {
  return [=](Node i, Node j) {
    const auto radians = [&](std::size_t k) { return x[k] * std::numbers::pi / 180; };
    const double h = std::pow(std::sin((radians(2 * i) - radians(2 * j)) / 2), 2) +
                     std::cos(radians(2 * i)) * std::cos(radians(2 * j)) *
                         std::pow(std::sin((radians(2 * i + 1) - radians(2 * j + 1)) / 2), 2);
    return h < 1e-28 ? 0 : 2 * 6371.0088 * std::asin(std::sqrt(std::min(h, 1.0)));
  };
}

double dendrogram_distance(Node i, Node j) {
  for (Node size = count;;) {
    const Node larger = (size + 1) / 2;
    if ((i < larger) != (j < larger)) return std::log2(size);
    const Node skipped = i < larger ? 0 : larger;
    size = i < larger ? larger : size - larger;
    i -= skipped;
    j -= skipped;
  }
}

class Cases {
 public:
  Cases(const Folder& folder, bool directed) : folder_(folder), directed_(directed) {}

  std::vector<ModelCase> all() {
    add("uniform", "uniform", {.nodes = count, .mu = 1}, [](Node, Node) { return 1; });
    add_with_fitness("fitness", "fitness", {.mu = -4}, [](Node, Node) { return 0; });
    if (!directed_) add_bipartite();
    add_lattices();
    add_points();
    add_trees();
    add_pairs();
    return std::move(cases_);
  }

 private:
  void add(std::string description, std::string model, ModelOptions options, Distance energy) {
    options.directed = directed_;
    cases_.push_back(
        {std::move(description), std::move(model), std::move(options), std::move(energy)});
  }

  void add_with_fitness(const std::string& description, const std::string& model,
                        ModelOptions options, const Distance& cost) {
    const std::vector<double> out = options.fitness = stepped_fitness(1);
    const std::vector<double> in = directed_ ? options.fitness_in = stepped_fitness(2) : out;
    add(description, model, options, [=](Node i, Node j) { return cost(i, j) - (out[i] + in[j]); });
  }

  /// Plain, with fitness, and (given its dimension) with fitness and a log cost.
  void add_distance(const std::string& description, const std::string& model, ModelOptions options,
                    const Distance& distance, double dimension = 0) {
    const double weight = options.distance_weight.value_or(1);
    const auto linear = [=](Node i, Node j) { return weight * distance(i, j); };
    add(description, model, options, linear);
    options.mu = options.mu.value_or(0) - 3;
    add_with_fitness(description + ", fitness", model, options, linear);
    if (dimension == 0) return;
    options.cost = "log";
    options.distance_weight = 0.75;
    options.mu = options.metric == "sphere" ? 5.01 : -1.01;
    add_with_fitness(description + ", fitness, log", model, options,
                     [=](Node i, Node j) { return 0.75 * dimension * std::log(distance(i, j)); });
  }

  void add_bipartite() {
    constexpr Node first = 100;
    const auto across = [](Node i, Node j) { return (i < first) != (j < first); };
    add("bipartite uniform", "uniform", {.layers = {first, count - first}, .mu = 1},
        [=](Node i, Node j) { return across(i, j) ? 1 : INFINITY; });
    const std::vector<double> phi = stepped_fitness(3);
    std::string rows = "node,layer,phi\n";
    for (Node i = 0; i < count; ++i) {
      // The second layer is listed first.
      const Node node = (i + first) % count;
      rows += fmt::format("n{},{},{}\n", node, node < first ? 1 : 2, phi[node]);
    }
    add("bipartite fitness", "fitness",
        {.mu = -4, .fitness_file = folder_.write("layers.csv", rows)},
        [=](Node i, Node j) { return across(i, j) ? -(phi[i] + phi[j]) : INFINITY; });
  }

  void add_lattices() {
    add_distance("even ring", "ring", {.nodes = count, .mu = 4}, lattice_distance({count}, false),
                 1);
    add("odd ring, log", "ring", {.nodes = 99, .mu = 0, .cost = "log"}, [](Node i, Node j) {
      return std::log(std::abs(std::remainder(static_cast<double>(i) - j, 99)));
    });
    add("normalised ring", "ring", {.nodes = 10, .mu = 1, .normalize = true}, [](Node i, Node j) {
      return std::abs(std::remainder(static_cast<double>(i) - j, 10)) / (100.0 / 36);
    });
    add_distance("torus", "lattice", {.mu = 2, .shape = {15, 16}},
                 lattice_distance({15, 16}, false), 2);
    for (const std::vector<double>& sides : {std::vector<double>{2, 3, 4, 10}, {16, 15}}) {
      add(fmt::format("torus of {} dimensions, log", sides.size()), "lattice",
          {.mu = 1, .cost = "log", .shape = {sides.begin(), sides.end()}},
          [=, distance = lattice_distance(sides, false)](Node i, Node j) {
            return static_cast<double>(sides.size()) * std::log(distance(i, j));
          });
    }
    add_distance("open lattice", "lattice", {.mu = 3, .shape = {2, 1, 10, 12}, .open = true},
                 lattice_distance({2, 1, 10, 12}, true));
  }

  void add_points() {
    for (const std::size_t dimensions : {2, 12}) {
      const std::vector<double> x = clustered(dimensions);
      add_distance(fmt::format("clusters in {}-D", dimensions), "points",
                   {.mu = 1, .dimensions = dimensions, .positions = x, .metric = "euclidean"},
                   flat_distance(x, dimensions), dimensions == 2 ? 2 : 0);
    }
    std::mt19937_64 random(3);
    std::vector<double> x(2 * count);
    for (double& value : x) value = std::round(800 * uniform_number(random) - 300) / 8;
    add_distance("torus of points", "points",
                 {.mu = 2.5, .dimensions = 2, .positions = x, .metric = "torus", .box = {16, 9}},
                 flat_distance(x, 2, {16, 9}), 2);
    add_distance(
        "sphere", "points",
        {.mu = 2.001, .distance_weight = 0.01, .positions = awkward_places(), .metric = "sphere"},
        haversine(awkward_places()), 2);
  }

  void add_trees() {
    add_distance("dendrogram", "tree", {.nodes = count, .mu = 6, .distance_weight = 2},
                 [](Node i, Node j) { return dendrogram_distance(i, j); });
    std::string newick = std::string(count - 1, '(') + "n0:0.125";
    std::string blocks = "node,group,subgroup\n";
    for (Node i = 1; i < count; ++i) newick += fmt::format(",n{}:{}):0.125", i, i / 8.0);
    for (Node i = 0; i < count; ++i) blocks += fmt::format("n{},g{},s{}\n", i, i % 5, i % 3);
    add_distance("caterpillar", "tree",
                 {.mu = 5, .tree_file = folder_.write("tree.nwk", newick + ";")},
                 [](Node i, Node j) { return std::max(i, j) / 8.0; });
    add_distance(
        "blocks", "tree",
        {.mu = 3, .distance_weight = 3, .blocks_file = folder_.write("blocks.csv", blocks)},
        [](Node i, Node j) { return i % 5 != j % 5 ? 2 : static_cast<int>(i % 3 != j % 3); });
    std::vector<std::uint32_t> block_of(count);
    for (Node i = 0; i < count; ++i) block_of[i] = i % 2 == 0 ? 0 : i % 14;
    add("a large block among small ones", "tree",
        {.mu = 0.5, .distance_weight = 3, .blocks = block_of},
        [=](Node i, Node j) { return block_of[i] == block_of[j] ? 0 : 3; });
  }

  void add_pairs() {
    const bool directed = directed_;
    const auto value = [=](Node i, Node j) {
      return (i + j) % 3 == 0 ? 0.0 : (i * j + (directed ? i : 0)) % 64 + 1;
    };
    std::string energies = "source,target,energy\n";
    std::string weights = "source,target,weight\n";
    double logs = 0;
    double listed = 0;
    for (Node i = 0; i < 90; ++i) {
      for (Node j = directed ? 0 : i + 1; j < 90; ++j) {
        if (i == j || value(i, j) == 0) continue;
        energies += fmt::format("{},{},{}\n", i, j, value(i, j) / 4 - 5);
        weights += fmt::format("{},{},{}\n", i, j, 3 * value(i, j));
        logs += std::log(value(i, j));
        ++listed;
      }
    }
    add("listed pairs", "pairs",
        {.mu = -2, .energies_file = folder_.write("energies.csv", energies)},
        [=](Node i, Node j) { return value(i, j) == 0 ? INFINITY : value(i, j) / 4 - 5; });
    add("weights", "weights", {.mu = -1.2, .network_file = folder_.write("weights.csv", weights)},
        [=](Node i, Node j) { return -listed / logs * std::log(value(i, j)); });
    // Another test shows that these energies are the quantiles of Exp(1).
    for (const Node nodes : {count, count - 1}) {
      const ModelOptions options{.nodes = nodes, .mu = -3, .directed = directed};
      const Model model = make_model("pairs", options);
      add("random pairs", "pairs", options,
          [=](Node i, Node j) { return model.data().energies->energy(i, j); });
    }
  }

  const Folder& folder_;
  bool directed_;
  std::vector<ModelCase> cases_;
};

}  // namespace

Model ModelCase::at(double temperature) const {
  ModelOptions own = options;
  own.temperature = temperature;
  return make_model(model, own);
}

std::vector<ModelCase> model_cases(const Folder& folder, bool directed) {
  return Cases(folder, directed).all();
}

}  // namespace fermigraph::test
