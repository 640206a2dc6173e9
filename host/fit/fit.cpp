#include "fermigraph/fit.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "fermigraph/errors.hpp"
#include "host/fit/degree_equations.hpp"
#include "host/model/fitness.hpp"
#include "host/network/check.hpp"

namespace fermigraph {
namespace {

void count_fixed_pairs(std::span<const FitClass> classes, Fit& fit) {
  for (std::size_t a = 0; a < classes.size(); ++a) {
    for (std::size_t b = a; b < classes.size(); ++b) {
      const std::int64_t n = classes[a].nodes;
      const std::int64_t pairs = a == b ? n * (n - 1) / 2 : n * classes[b].nodes;
      const std::int32_t level = classes[a].level + classes[b].level;
      if (level > 0) fit.pairs_always_linked += pairs;
      if (level < 0) fit.pairs_never_linked += pairs;
    }
  }
}

Fit fit_uniform(const Network& network) {
  if (network.layer_sizes) throw InputError("fit takes one kind of node only");
  const double nodes = network.nodes;
  const double pairs = nodes * (nodes - 1) / (network.directed ? 1 : 2);
  const auto edges = static_cast<double>(network.edges.size());
  const double p = edges == 0 ? 0 : edges / pairs;
  ModelData model =
      make_model("uniform",
                 {.nodes = network.nodes, .probability = p, .directed = network.directed})
          .data();
  const double log_likelihood =
      p == 0 || p == 1 ? 0 : edges * portable::log(p) + (pairs - edges) * portable::log1p(-p);
  model.labels = network.labels;
  model.fit = {"uniform", log_likelihood};
  return {plan_model(std::move(model)), log_likelihood, 1, 2 - 2 * log_likelihood};
}

}  // namespace

Fit fit_fitness(std::span<const std::uint32_t> degrees, std::vector<std::string> labels) {
  if (degrees.empty()) throw InputError("there are no nodes to fit");
  check_labels(labels, degrees.size());
  const std::vector<FitClass> classes = classify_degrees(degrees);
  const DegreeSolution solution = solve_degrees(classes);

  std::vector<std::uint32_t> class_of(classes.front().degree + 1);
  for (std::uint32_t c = 0; c < classes.size(); ++c) class_of[classes[c].degree] = c;
  Fitnesses fitnesses;
  fitnesses.out.reserve(degrees.size());
  const bool boundary = classes.front().level != 0 || classes.back().level != 0;
  for (const std::uint32_t degree : degrees) {
    fitnesses.out.push_back(solution.theta[class_of[degree]]);
    if (boundary) fitnesses.levels.push_back(classes[class_of[degree]].level);
  }

  // Degrees identify only theta = (phi + mu/2)/T, which is the fitness at mu = 0 and T = 1.
  ModelData model;
  model.name = fitness_model.name;
  model.energies = fitness_energies(std::move(fitnesses), false);
  model.labels = std::move(labels);
  model.fit = {"fitness", solution.log_likelihood, solution.max_degree_error};
  model.fit->degrees.assign(degrees.begin(), degrees.end());
  Fit fit{plan_model(std::move(model)), solution.log_likelihood, degrees.size()};
  fit.aic = 2 * static_cast<double>(fit.parameters) - 2 * fit.log_likelihood;
  fit.max_degree_error = fit.residual = solution.max_degree_error;
  fit.iterations = solution.iterations;
  fit.notes = {"mu and temperature are undefined: degrees identify only (phi + mu/2)/T"};
  count_fixed_pairs(classes, fit);
  return fit;
}

std::vector<std::string> fit_names() { return {"uniform", "fitness"}; }

Network placed_part(Network network, const FitOptions& /*options*/) { return network; }

Fit fit(const Network& network, const FitOptions& options, const Execution& /*execution*/) {
  require_clear_direction(network);
  check_network(network);
  if (options.null == "uniform") return fit_uniform(network);
  if (options.null != "fitness") throw InputError("use --null uniform or fitness");
  if (network.layer_sizes) {
    throw InputError(
        "the network is bipartite, and fit takes one kind of node only: its model would link nodes "
        "within a layer");
  }
  if (network.directed) {
    throw InputError(
        "the network is directed, and fit takes undirected networks only; add --undirected to "
        "ignore the direction");
  }
  std::vector<std::uint32_t> degrees(network.nodes);
  for (const Edge& edge : network.edges) {
    ++degrees[edge.source];
    ++degrees[edge.target];
  }
  return fit_fitness(degrees, network.labels);
}

}  // namespace fermigraph
