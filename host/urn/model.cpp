#include "host/urn/model.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "fermigraph/errors.hpp"
#include "host/files/input.hpp"
#include "host/files/text.hpp"
#include "host/support/json.hpp"

namespace fermigraph {
namespace {

constexpr std::uint64_t most_edges = std::uint64_t{1} << urn_edge_bits;

void check_keys(const Json& object, std::initializer_list<std::string_view> keys) {
  if (!object.is_object()) throw InputError(excerpt(object.dump()) + " should be an object");
  for (const auto& [key, value] : object.items()) {
    if (!std::ranges::contains(keys, key)) throw InputError(excerpt(key) + " is not a known key");
  }
}

std::uint64_t count_of(const Json& object, const char* key, double otherwise) {
  const double value = object.value(key, otherwise);
  if (value < 0 || value > most_edges || value != std::floor(value)) {
    throw InputError(fmt::format("{} is {}; use a whole number up to {}", key, value, most_edges));
  }
  return static_cast<std::uint64_t>(value);
}

}  // namespace

std::uint64_t Urn::edges() const {
  std::uint64_t sum = 0;
  for (const UrnClass& c : classes) sum += c.edges;
  return sum;
}

std::uint64_t urn_pairs(std::uint64_t nodes, bool directed) {
  const std::uint64_t pairs = nodes * (nodes - 1) / (directed ? 1 : 2);
  if (nodes < 2 || nodes > most_edges || pairs > most_edges) {
    throw InputError(
        fmt::format("--nodes is {}; use 2 or more, with at most {} pairs", nodes, most_edges));
  }
  return pairs;
}

Urn read_urn(const std::filesystem::path& path) {
  const InputText input(path);
  Urn urn;
  std::string where;
  try {
    const Json json = Json::parse(input.view());
    check_keys(json, {"classes", "nodes", "directed"});
    urn.nodes = count_of(json, "nodes", 0);
    urn.directed = json.value("directed", false);
    std::map<std::string, WeightLaw> laws;
    for (const Json& entry : json.at("classes")) {
      where = fmt::format("class {}: ", urn.classes.size() + 1);
      check_keys(entry, {"edges", "initial", "weights"});
      const auto text = entry.at("weights").get<std::string>();
      const WeightLaw& law = laws.try_emplace(text, text, path.parent_path()).first->second;
      urn.classes.push_back({count_of(entry, "edges", 1), entry.value("initial", 1.0), law});
      check_initial_weight(urn.classes.back().initial);
    }
  } catch (const InputError& error) {
    input.fail(where + error.what());
  } catch (const Json::exception& error) {
    const std::string_view what = error.what();
    input.fail(fmt::format(
        R"({}{}; an urn looks like {{"classes": [{{"edges": 10, "initial": 1, "weights": "constant:1"}}]}})",
        where, what.substr(what.find(' ') + 1)));
  }
  return urn;
}

void check_initial_weight(double initial) {
  if (initial >= least_urn_weight && initial <= most_urn_weight) return;
  throw InputError(fmt::format("the initial weight is {}; use 1e-12 to 1e18", initial));
}

UrnTables make_tables(const Urn& urn, std::uint64_t steps) {
  if (steps == 0 || steps > most_urn_steps) {
    throw InputError(fmt::format("--steps is {}; use 1 to 1e12", steps));
  }
  double best = 0;
  for (const UrnClass& c : urn.classes) {
    if (c.edges == 0 || c.edges > most_edges) {
      throw InputError(fmt::format("a class has {} edges; use 1 to {}", c.edges, most_edges));
    }
    check_initial_weight(c.initial);
    best = std::max(best, c.weights.mean());
  }
  if (urn.edges() < 2 || urn.edges() > most_edges) {
    throw InputError(fmt::format("an urn needs 2 to {} edges, not {}", most_edges, urn.edges()));
  }
  if (urn.nodes != 0 && urn_pairs(urn.nodes, urn.directed) != urn.edges()) {
    throw InputError(fmt::format("{} nodes have {} pairs, but the classes have {} edges", urn.nodes,
                                 urn_pairs(urn.nodes, urn.directed), urn.edges()));
  }
  UrnTables tables;
  std::map<const WeightLaw::Data*, std::size_t> table_starts;
  for (const UrnClass& c : urn.classes) {
    const WeightLaw::Data& law = c.weights.data();
    EdgeClass kind{law.sampler, c.initial, law.mean, law.mean >= best * (1 - equal_mean_tolerance)};
    if (!law.table.empty()) {
      const auto [start, fresh] = table_starts.try_emplace(&law, tables.table.size());
      if (fresh) tables.table.insert(tables.table.end(), law.table.begin(), law.table.end());
      kind.sampler.first = static_cast<std::uint32_t>(start->second);
    }
    tables.class_of.insert(tables.class_of.end(), c.edges, tables.classes.size());
    tables.classes.push_back(kind);
  }
  return tables;
}

std::vector<std::uint32_t> edges_that_are(bool dominant, const UrnTables& tables) {
  std::vector<std::uint32_t> edges;
  const UrnView urn = tables.view();
  for (std::uint32_t edge = 0; edge < urn.edges; ++edge) {
    if (urn.of(edge).dominant == dominant) edges.push_back(edge);
  }
  return edges;
}

std::vector<Edge> node_pairs(const Urn& urn) {
  std::vector<Edge> pairs;
  for (Node source = 0; source < urn.nodes; ++source) {
    for (Node target = urn.directed ? 0 : source; target < urn.nodes; ++target) {
      if (target != source) pairs.push_back({source, target});
    }
  }
  return pairs;
}

}  // namespace fermigraph
