#include "host/expect/triads.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>

#include "host/expect/pair_totals.hpp"

namespace fermigraph {
namespace {

constexpr std::size_t most_entries = 5'000'000;
constexpr double most_products = 1e10;

struct Entry {
  Node node;
  double p;
};
using Rows = std::vector<std::vector<Entry>>;

/// For each node, log-odds below which its pairs together hold under 1e-16 of its wedges. Those
/// need two neighbours, whom three pairs ensure even if they are arcs.
std::vector<double> negligible_log_odds(const ModelData& model) {
  std::vector<std::array<double, 3>> likeliest(model.plan.nodes, {-INFINITY, -INFINITY, -INFINITY});
  const auto offer = [](std::array<double, 3>& kept, double x) {
    if (x <= kept.back()) return;
    for (double& rank : kept) {
      if (x > rank) std::swap(x, rank);
    }
  };
  for (std::size_t part = 0; part < Survey::parts; ++part) {
    Survey{&model.plan}.run(part, [&](const SurveyedPair& pair) {
      const double x = log_odds_of(model, pair);
      offer(likeliest[pair.source], x);
      offer(likeliest[pair.target], x);
    });
  }
  const double margin = portable::log(1e16 * model.plan.nodes);
  std::vector<double> floors(likeliest.size());
  std::ranges::transform(likeliest, floors.begin(),
                         [&](const auto& kept) { return std::min(kept.back(), 0.0) - margin; });
  return floors;
}

/// Leaves out the pairs that are negligible to both their nodes. Empty if too many remain.
Rows sparse_rows(const ModelData& model, double edges) {
  const Survey survey{&model.plan};
  if (survey.covered_pairs() > exact_pairs || edges > most_entries) return {};
  const std::vector<double> floors = negligible_log_odds(model);
  Rows rows(model.plan.nodes);
  std::size_t entries = 0;
  for (std::size_t part = 0; part < Survey::parts && entries <= most_entries; ++part) {
    survey.run(part, [&](const SurveyedPair& pair) {
      const double x = log_odds_of(model, pair);
      if (entries > most_entries || x < std::min(floors[pair.source], floors[pair.target])) return;
      const double p = logistic(x);
      if (p == 0) return;
      rows[pair.source].push_back({pair.target, p});
      rows[pair.target].push_back({pair.source, p});
      ++entries;
    });
  }
  if (entries > most_entries) return {};
  parallel_for(rows.size(), [&](std::size_t i) {
    std::vector<Entry>& row = rows[i];
    std::ranges::sort(row, {}, [](const Entry& entry) { return std::pair(entry.node, entry.p); });
    std::size_t kept = 0;
    for (const Entry entry : row) {
      // Either of two arcs makes a neighbour.
      if (kept > 0 && row[kept - 1].node == entry.node) {
        row[kept - 1].p += entry.p * (1 - row[kept - 1].p);
      } else {
        row[kept++] = entry;
      }
    }
    row.resize(kept);
  });
  return rows;
}

/// The rows and the columns are classes.
Rows class_rows(const FitnessClasses& classes, bool directed) {
  Rows rows(classes.sources().classes().size());
  for (Node a = 0; a < rows.size(); ++a) {
    for (Node b = 0; b < rows.size(); ++b) {
      const double arc = logistic(classes.log_odds(a, b));
      if (arc != 0 && classes.partners(a, b) != 0)
        rows[a].push_back({b, directed ? arc * (2 - arc) : arc});
    }
  }
  return rows;
}

/// How many nodes of the second class one of the first could link to.
using Partners = std::function<double(Node, Node)>;

/// `dense` is all 0 before and after.
NodeTriads triads_at(const Rows& rows, const Partners& partners, const std::vector<double>& degrees,
                     Node i, std::vector<double>& dense) {
  NodeTriads triads;
  for (const Entry& j : rows[i]) {
    // `dense` holds the neighbours before j, so each triangle is met once. Each partner in a
    // class has half of the others before it.
    const double count = partners(i, j.node);
    const double links = count * j.p;
    const double alike = (count - 1) * j.p / 2;
    dense[j.node] = alike;
    double paths = 0;
    for (const Entry& k : rows[j.node]) {
      if (k.node > j.node) break;
      paths += k.p * dense[k.node];
    }
    triads.closed += 2 * links * paths;
    triads.open += 2 * links * (triads.degree + alike);
    triads.neighbor_ends += links * (1 + degrees[j.node] - j.p);
    triads.degree += dense[j.node] = links;
  }
  for (const Entry& j : rows[i]) dense[j.node] = 0;
  return triads;
}

/// For each row. Nothing if there are too many products.
std::optional<std::vector<NodeTriads>> multiply_out(const Rows& rows, const Partners& partners) {
  std::vector<double> degrees(rows.size());
  double products = 0;
  for (Node i = 0; i < rows.size(); ++i) {
    for (const Entry& entry : rows[i]) degrees[i] += partners(i, entry.node) * entry.p;
    products += static_cast<double>(rows[i].size() * rows[i].size()) / 2;
  }
  if (rows.empty() || products > most_products) return std::nullopt;
  std::vector<NodeTriads> triads(rows.size());
  std::vector dense(thread_count(), std::vector<double>(rows.size()));
  parallel_for(rows.size(), dense.size(), [&](std::size_t thread, std::size_t i) {
    triads[i] = triads_at(rows, partners, degrees, static_cast<Node>(i), dense[thread]);
  });
  return triads;
}

std::optional<std::vector<NodeTriads>> class_triads(const Model& model,
                                                    const FitnessClasses& classes) {
  const std::size_t count = classes.sources().classes().size();
  if (!classes.symmetric() || count * count > most_entries) return std::nullopt;
  const auto of_classes = multiply_out(class_rows(classes, model.directed()),
                                       [&](Node a, Node b) { return classes.partners(a, b); });
  if (!of_classes) return std::nullopt;
  std::vector<NodeTriads> triads(model.nodes());
  const auto parts = divide_up<std::size_t>(triads.size(), 1 << 16);
  parallel_for(parts, [&](std::size_t part) {
    const IndexRange nodes = part_of(triads.size(), parts, part);
    for (auto node = static_cast<Node>(nodes.begin); node < nodes.end; ++node) {
      const Share share = classes.sources().share_of(node);
      NodeTriads own;
      for (std::size_t k = 0; k < share.count; ++k)
        own.add((*of_classes)[share.first + k], share.weights[k]);
      triads[node] = own;
    }
  });
  return triads;
}

/// Where every pair that could link has one probability.
std::vector<NodeTriads> uniform_triads(const Model& model) {
  const double arc = model.probability(0, model.nodes() - 1);
  const double p = model.directed() ? arc * (2 - arc) : arc;
  // A node has `partners`, and each of those has `theirs`.
  const auto triads = [&](double partners, double theirs, double closing) {
    const double open = partners * (partners - 1) * p * p;
    return NodeTriads{open * closing, open, partners * p, partners * p * (1 + (theirs - 1) * p)};
  };
  const LayerSizes layers = model.layer_sizes();
  if (!layers) return std::vector(model.nodes(), triads(model.nodes() - 1, model.nodes() - 1, p));
  const auto [first, second] = *layers;
  std::vector all(first, triads(second, first, 0));
  all.resize(model.nodes(), triads(first, second, 0));
  return all;
}

}  // namespace

std::optional<std::vector<NodeTriads>> exact_triads(const Model& model,
                                                    const std::optional<FitnessClasses>& classes,
                                                    double edges) {
  const ModelData& data = model.data();
  const Energies& energies = *data.energies;
  const bool alike = data.name == uniform_model.name ||
                     (data.temperature == INFINITY && !data.has_fitted_fitnesses());
  if (alike && energies.pairs() == energies.all_pair_count() && energies.forced_pairs() == 0) {
    return uniform_triads(model);
  }
  if (auto triads = classes ? class_triads(model, *classes) : std::nullopt) return triads;
  return multiply_out(sparse_rows(data, edges), [](Node, Node) { return 1.0; });
}

}  // namespace fermigraph
