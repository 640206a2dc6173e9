#include "host/expect/triads.hpp"

#include <algorithm>
#include <cmath>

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

/// Leaves out pairs that together hold under 1e-16 of the edges. Empty if too many remain.
Rows sparse_rows(const ModelData& model, double edges) {
  const Survey survey{&model.plan};
  const double covered = survey.covered_pairs();
  if (covered > exact_pairs || edges > most_entries) return {};
  Rows rows(model.plan.nodes);
  std::size_t entries = 0;
  for (std::size_t part = 0; part < Survey::parts && entries <= most_entries; ++part) {
    survey.run(part, [&](const SurveyedPair& pair) {
      const double p = entries > most_entries ? 0 : probability_of(model, pair);
      if (p * covered <= 1e-16 * edges) return;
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

/// `dense` is all 0 before and after.
NodeTriads triads_at(const Rows& rows, const std::vector<double>& degrees, Node i,
                     std::vector<double>& dense) {
  NodeTriads triads;
  double earlier = 0;
  for (const Entry& j : rows[i]) {
    // `dense` holds the neighbours before j, so each triangle is met once.
    double paths = 0;
    for (const Entry& k : rows[j.node]) {
      if (k.node >= j.node) break;
      paths += k.p * dense[k.node];
    }
    triads.closed += 2 * j.p * paths;
    triads.open += 2 * j.p * earlier;
    triads.neighbor_degree += j.p * (1 + degrees[j.node] - j.p) / degrees[i];
    earlier += dense[j.node] = j.p;
  }
  for (const Entry& j : rows[i]) dense[j.node] = 0;
  return triads;
}

/// Where every pair that could link has one probability.
std::vector<NodeTriads> uniform_triads(const Model& model) {
  const double arc = model.probability(0, model.nodes() - 1);
  const double p = model.directed() ? arc * (2 - arc) : arc;
  // A node has `partners`, and each of those has `theirs`.
  const auto triads = [&](double partners, double theirs, double closing) {
    const double open = partners * (partners - 1) * p * p;
    return NodeTriads{open * closing, open, p == 0 ? 0 : 1 + (theirs - 1) * p};
  };
  const LayerSizes layers = model.layer_sizes();
  if (!layers) return std::vector(model.nodes(), triads(model.nodes() - 1, model.nodes() - 1, p));
  const auto [first, second] = *layers;
  std::vector all(first, triads(second, first, 0));
  all.resize(model.nodes(), triads(first, second, 0));
  return all;
}

}  // namespace

std::optional<std::vector<NodeTriads>> exact_triads(const Model& model, double edges) {
  const ModelData& data = model.data();
  const Energies& energies = *data.energies;
  const bool alike = data.name == uniform_model.name ||
                     (data.temperature == INFINITY && !data.has_fitted_fitnesses());
  if (alike && energies.pairs() == energies.all_pair_count() && energies.forced_pairs() == 0) {
    return uniform_triads(model);
  }
  const Rows rows = sparse_rows(data, edges);
  std::vector<double> degrees(rows.size());
  double products = 0;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    for (const Entry& entry : rows[i]) degrees[i] += entry.p;
    products += static_cast<double>(rows[i].size() * rows[i].size()) / 2;
  }
  if (rows.empty() || products > most_products) return std::nullopt;
  std::vector<NodeTriads> triads(rows.size());
  std::vector dense(thread_count(), std::vector<double>(rows.size()));
  parallel_for(rows.size(), dense.size(), [&](std::size_t thread, std::size_t i) {
    triads[i] = triads_at(rows, degrees, static_cast<Node>(i), dense[thread]);
  });
  return triads;
}

}  // namespace fermigraph
