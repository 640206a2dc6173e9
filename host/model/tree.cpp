// Ultrametric models, section 7 of the paper: the distance of two leaves is the height of their
// lowest common ancestor. A tree is held as the heights at which consecutive leaves meet.
#include "host/model/tree.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <numeric>

#include "fermigraph/errors.hpp"
#include "host/files/newick.hpp"
#include "host/plan/branchings.hpp"
#include "host/support/sort.hpp"

namespace fermigraph {
namespace {

/// Each gap is the highest between the leaves back to a higher gap and those on to one as high.
std::vector<Shell> shells_of(const std::vector<double>& gaps) {
  std::vector<Shell> shells;
  std::vector<std::size_t> falling;
  // Most trees have few heights, so remembering shells by a hash leaves few to merge.
  std::array<std::size_t, 256> latest{};
  for (std::size_t next = 0; next <= gaps.size(); ++next) {
    while (!falling.empty() && (next == gaps.size() || gaps[falling.back()] <= gaps[next])) {
      const std::size_t gap = falling.back();
      falling.pop_back();
      const std::size_t before = falling.empty() ? gap + 1 : gap - falling.back();
      std::size_t& shell = latest.at(ordinal_of(gaps[gap]) * 0x9e3779b97f4a7c15 >> 56);
      if (shell >= shells.size() || shells[shell].energy != gaps[gap]) {
        shell = shells.size();
        shells.push_back({gaps[gap], 0});
      }
      shells[shell].pairs += static_cast<double>(before * (next - gap));
    }
    falling.push_back(next);
  }
  merge_shells(shells);
  return shells;
}

class TreeEnergies final : public DistanceEnergies {
 public:
  using DistanceEnergies::DistanceEnergies;

  void cover(Plan& plan) const override {
    if (!parts().fitnesses.out.empty() || layer_sizes()) {
      DistanceEnergies::cover(plan);
      return;
    }
    Buffer<Node> order(parts().arrays.contains("places") ? nodes() : 0);
    for (Node i = 0; i < order.size(); ++i) order[static_cast<Node>(parts().coordinates[i])] = i;
    use_order(std::move(order), plan);
    cover_by_branchings(parts().arrays.at("gaps"), std::get<TreeEnergy>(plan.energy).scale, plan);
  }

  /// Blocks have their top level. Other trees have the cliques that form at T = 0 without fitness.
  [[nodiscard]] std::vector<std::uint32_t> groups(double mu, std::uint64_t count) const override {
    const std::vector<double>& gaps = parts().arrays.at("gaps");
    if (count > nodes())
      throw InputError(fmt::format("--groups is {}, but there are {} leaves", count, nodes()));
    std::vector<std::uint32_t> order(gaps.size());
    std::ranges::iota(order, 0);
    std::ranges::sort(order, {}, [&](std::uint32_t i) { return std::pair(-gaps[i], i); });
    if (count == 0) {
      const Costing& costing = parts().costing;
      const bool blocks = parts().arrays.contains("blocks");
      count = 1 + std::ranges::count_if(gaps, [&](double gap) {
                return blocks ? gap > 0 && gap == gaps[order.front()]
                              : costing.weight / costing.unit * gap >= mu;
              });
    }
    std::vector<std::uint32_t> of_place(nodes());
    for (const std::uint32_t gap : std::span(order).first(count - 1)) of_place[gap + 1] = 1;
    std::partial_sum(of_place.begin(), of_place.end(), of_place.begin());
    std::vector<std::uint32_t> of_node(nodes());
    for (Node i = 0; i < nodes(); ++i)
      of_node[i] = of_place[static_cast<Node>(parts().coordinates[i])];
    return of_node;
  }
};

/// Halves the leaves again and again, the larger half first. A branching's height is log2 of its
/// leaves.
void add_dendrogram(std::vector<double>& gaps, Node first, Node leaves) {
  if (leaves < 2) return;
  const Node larger = (leaves + 1) / 2;
  gaps[first + larger - 1] = portable::log2(static_cast<double>(leaves));
  add_dendrogram(gaps, first, larger);
  if (leaves % 2 == 0) {
    std::copy_n(gaps.begin() + first, larger - 1, gaps.begin() + first + larger);
  } else {
    add_dendrogram(gaps, first + larger, leaves - larger);
  }
}

/// Two nodes are as far apart as there are levels from the first at which they differ.
Tree tree_of_blocks(const GroupTable& table) {
  const std::size_t count = table.groups.size() / table.levels;
  const auto path = [&](std::size_t node) {
    return std::span(table.groups).subspan(node * table.levels, table.levels);
  };
  std::vector<Node> order(count);
  std::ranges::iota(order, 0);
  // Stable sorts from the finest level up.
  Buffer<std::uint64_t> keys(count);
  for (std::size_t level = table.levels; level-- > 0;) {
    for (std::size_t i = 0; i < count; ++i)
      keys[i] = (std::uint64_t{path(order[i])[level]} << 32) | i;
    sort_keys(keys);
    for (std::uint64_t& key : keys) key = order[static_cast<Node>(key)];
    std::ranges::copy(keys, order.begin());
  }
  Tree tree{{}, std::vector<double>(count), true};
  tree.gaps.reserve(count);
  for (std::size_t place = 0; place < count; ++place) {
    tree.places[order[place]] = static_cast<double>(place);
    if (place == 0) continue;
    const auto own = path(order[place]);
    tree.gaps.push_back(
        static_cast<double>(own.end() - std::ranges::mismatch(own, path(order[place - 1])).in1));
  }
  return tree;
}

void make(ModelOptions& options, ModelData& model) {
  const std::array sources{options.nodes.has_value(), !options.tree_file.empty(),
                           !options.blocks_file.empty(), !options.blocks.empty()};
  if (std::ranges::count(sources, true) != 1)
    throw InputError("give exactly one of --nodes, --tree and --blocks");
  Tree tree;
  if (options.nodes) {
    const Node nodes = checked_nodes(options.nodes);
    require_room_to_plan(nodes, 1, options.directed);
    tree.gaps.resize(nodes - 1);
    add_dendrogram(tree.gaps, 0, nodes);
  } else {
    tree = given_tree(options, model.labels);
  }
  Fitnesses fitnesses = resolve_fitnesses(options, checked_nodes(tree.gaps.size() + 1), model);
  model.energies = tree_energies(std::move(tree), options.normalize, Costing::of(options),
                                 std::move(fitnesses), options.directed);
}

std::shared_ptr<const Energies> load(Node nodes, bool directed, NamedArrays arrays) {
  Tree tree{std::move(arrays["gaps"]), std::move(arrays["places"]), arrays.contains("blocks")};
  std::vector<double> sorted = tree.places;
  std::ranges::sort(sorted);
  bool sound = tree.gaps.size() + 1 == nodes && (sorted.empty() || sorted.size() == nodes) &&
               std::ranges::none_of(tree.gaps, [](double gap) { return gap < 0; });
  for (std::size_t i = 0; i < sorted.size(); ++i) sound &= sorted[i] == static_cast<double>(i);
  if (!sound) throw InputError("its tree does not match its nodes");
  return tree_energies(std::move(tree), false, Costing::load(arrays),
                       Fitnesses::load(arrays, nodes, directed), directed);
}

}  // namespace

Tree given_tree(const ModelOptions& options, std::vector<std::string>& labels,
                const LabelFilter& wanted) {
  if (!options.tree_file.empty()) {
    NewickTree read = read_newick(options.tree_file);
    labels = std::move(read.labels);
    return {std::move(read.gaps)};
  }
  GroupTable table = options.blocks.empty() ? read_group_table(options.blocks_file, true, wanted)
                                            : GroupTable{{}, options.blocks, 1};
  labels = std::move(table.labels);
  return tree_of_blocks(table);
}

Tree subtree(const Tree& tree, std::span<const std::size_t> nodes) {
  std::vector<std::size_t> at_place(tree.gaps.size() + 1, no_row);
  for (std::size_t i = 0; i < nodes.size(); ++i)
    at_place[tree.places.empty() ? nodes[i] : static_cast<std::size_t>(tree.places[nodes[i]])] = i;
  Tree part{{}, std::vector<double>(nodes.size()), tree.blocks};
  double highest = 0;
  for (std::size_t place = 0, kept = 0; place < at_place.size(); ++place) {
    if (place > 0) highest = std::max(highest, tree.gaps[place - 1]);
    if (at_place[place] == no_row) continue;
    if (kept > 0) part.gaps.push_back(highest);
    part.places[at_place[place]] = static_cast<double>(kept++);
    highest = 0;
  }
  return part;
}

std::shared_ptr<const Energies> tree_energies(Tree tree, bool normalize, Costing costing,
                                              Fitnesses fitnesses, bool directed) {
  if (costing.logarithmic) throw InputError("--cost log does not apply to trees");
  check_magnitudes(tree.gaps, "the height after leaf");
  DistanceEnergies::Parts parts;
  std::vector<Shell>& shells = parts.shells.emplace(shells_of(tree.gaps));
  if (normalize) costing.normalize(mean_of(shells));
  const double scale = costing.weight / costing.unit;
  if (!shells.empty()) parts.parameters.emplace_back("mean_distance", mean_of(shells));
  for (Shell& shell : shells) shell.energy *= scale;
  parts.geometry = tree_geometry(tree.gaps, scale);
  if (!tree.places.empty()) parts.arrays["places"] = tree.places;
  if (tree.blocks) parts.arrays["blocks"] = {1};
  parts.coordinates = std::move(tree.places);
  if (parts.coordinates.empty()) {
    parts.coordinates.resize(tree.gaps.size() + 1);
    std::ranges::iota(parts.coordinates, Node{0});
  }
  parts.arrays["gaps"] = std::move(tree.gaps);
  parts.costing = costing;
  parts.fitnesses = std::move(fitnesses);
  return std::make_shared<TreeEnergies>(std::move(parts), directed);
}

const ModelKind tree_model{
    "tree", "--nodes --tree --blocks --fitness --cost --distance-weight --normalize", make, load};

}  // namespace fermigraph
