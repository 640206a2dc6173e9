// The soft configuration model. Degrees identify only theta = (phi + mu/2)/T, which is the fitness
// at mu = 0 and T = 1.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "fermigraph/errors.hpp"
#include "host/fit/degree_equations.hpp"
#include "host/fit/fitted.hpp"
#include "host/model/fitness.hpp"
#include "host/model/layers.hpp"
#include "host/network/check.hpp"

namespace fermigraph {
namespace {

using Degrees = std::span<const std::uint32_t>;

DegreeClasses classify(Degrees degrees, bool directed, const LayerSizes& layers) {
  if (directed)
    return classify_degrees(degrees.first(degrees.size() / 2), degrees.last(degrees.size() / 2));
  if (layers) {
    std::vector<std::uint32_t> out(degrees.size());
    std::vector<std::uint32_t> in(degrees.begin(), degrees.end());
    std::swap_ranges(out.begin(), out.begin() + (*layers)[0], in.begin());
    return classify_degrees(out, in);
  }
  return classify_degrees(degrees);
}

/// `value(class, side)` for each node, as the model holds it: on both sides if directed, on its own
/// side in a layer, and otherwise as `merged(out, in)`.
template <class T, class Value, class Merged>
void deal_out(const DegreeClasses& classes, bool directed, const LayerSizes& layers,
              const Value& value, const Merged& merged, std::array<std::vector<T>*, 2> sides) {
  const std::size_t nodes = classes.of_node.size();
  sides[out_side]->resize(nodes);
  sides[in_side]->resize(directed ? nodes : 0);
  for (std::size_t node = 0; node < nodes; ++node) {
    const T out = value(classes.of_node[node], out_side);
    const T in = value(classes.of_node[node], in_side);
    T& own = (*sides[out_side])[node];
    if (directed) {
      own = out;
      (*sides[in_side])[node] = in;
    } else if (layers) {
      own = node < (*layers)[0] ? out : in;
    } else {
      own = merged(out, in);
    }
  }
}

Fit fit_sequence(std::vector<std::uint32_t> degrees, bool directed, const LayerSizes& layers,
                 std::vector<std::string> labels) {
  const std::size_t nodes = degrees.size() / (directed ? 2 : 1);
  if (nodes == 0) throw InputError("there are no nodes to fit");
  check_layers(layers, checked_nodes(nodes), directed);
  check_labels(labels, nodes);
  return finish_fit(fit_degrees(std::move(degrees), directed, layers, {}), "fitness",
                    std::move(labels));
}

std::vector<std::uint32_t> joined(Degrees first, Degrees second) {
  std::vector both(first.begin(), first.end());
  both.insert(both.end(), second.begin(), second.end());
  return both;
}

}  // namespace

Fitted fit_degrees(std::vector<std::uint32_t> degrees, bool directed, const LayerSizes& layers,
                   const Execution& execution) {
  const DegreeClasses classes = classify(degrees, directed, layers);
  const Maximum solution = solve_degrees(classes.classes, execution);
  const auto nodes = static_cast<Node>(classes.of_node.size());
  const int arcs_in_edge = directed || layers ? 1 : 2;

  Fitted fitted;
  Fit& fit = fitted.fit;
  std::uint64_t free_pairs = 0;
  for (std::size_t c = 0; c < classes.classes.size(); ++c) {
    const FitClass& own = classes.classes[c];
    fit.pairs_always_linked += own.nodes * own.fixed_links[out_side];
    free_pairs += own.nodes * own.free_partners[out_side];
    for (const Side side : {out_side, in_side}) {
      const double error =
          std::abs(solution.residuals[2 * c + side]) / static_cast<double>(own.nodes);
      fit.max_degree_error = std::max(fit.max_degree_error, error);
      fit.residual = std::max(fit.residual, error / static_cast<double>(1 + own.degree.at(side)));
    }
  }
  const auto pairs = static_cast<std::uint64_t>(pair_count(nodes, directed, layers));
  fit.pairs_always_linked /= arcs_in_edge;
  fit.pairs_never_linked = pairs - fit.pairs_always_linked - free_pairs / arcs_in_edge;
  fit.log_likelihood = solution.log_likelihood / arcs_in_edge;
  fit.iterations = solution.iterations;
  // With two sides, a constant can pass from one to the other.
  fit.parameters = std::min<std::uint64_t>(pairs, degrees.size() - (arcs_in_edge == 1 ? 1 : 0));

  Fitnesses& values = fitted.fitnesses;
  values.layers = layers;
  deal_out<double>(
      classes, directed, layers,
      [&](std::size_t c, Side side) { return solution.theta[2 * c + side]; },
      [](double out, double in) { return (out + in) / 2; }, {&values.out, &values.in});
  if (fit.pairs_always_linked + fit.pairs_never_linked != 0) {
    deal_out<std::int32_t>(
        classes, directed, layers,
        [&](std::size_t c, Side side) { return classes.classes[c].level.at(side); }, std::plus(),
        {&values.levels, &values.levels_in});
  }
  fitted.model.name = fitness_model.name;
  fitted.model.energies = fitness_energies(values, directed);
  fitted.degrees = std::move(degrees);
  return fitted;
}

Fit fit_fitness(Degrees degrees, std::vector<std::string> labels) {
  return fit_sequence({degrees.begin(), degrees.end()}, false, {}, std::move(labels));
}

Fit fit_directed_fitness(Degrees out, Degrees in, std::vector<std::string> labels) {
  if (out.size() != in.size()) {
    throw InputError(
        fmt::format("there are {} out-degrees but {} in-degrees", out.size(), in.size()));
  }
  return fit_sequence(joined(out, in), true, {}, std::move(labels));
}

Fit fit_bipartite_fitness(Degrees first, Degrees second, std::vector<std::string> labels) {
  const LayerSizes layers{{static_cast<Node>(first.size()), static_cast<Node>(second.size())}};
  return fit_sequence(joined(first, second), false, layers, std::move(labels));
}

}  // namespace fermigraph
