// Rings and lattices, section 6.1 of the paper. Distances are Euclidean, in steps. Their squares
// are whole numbers, so equal distances tie exactly.
#include <fmt/core.h>

#include <cmath>

#include "fermigraph/errors.hpp"
#include "host/model/distance_energies.hpp"
#include "host/plan/ranked_tiles.hpp"

namespace fermigraph {
namespace {

/// The unordered pairs at each squared distance.
std::vector<Shell> squared_distances(const std::vector<double>& shape, bool open) {
  std::vector<Shell> shells{{0, 1}};
  for (const double side : shape) {
    std::vector<Shell> longer;
    for (std::uint32_t count = 0; count <= (open ? side - 1 : side / 2); ++count) {
      const double steps = count;
      const double ordered =
          (open ? side - steps : side) * (count == 0 || (!open && 2 * steps == side) ? 1 : 2);
      for (const Shell& shell : shells)
        longer.push_back({shell.energy + steps * steps, shell.pairs * ordered});
    }
    merge_shells(longer);
    shells = std::move(longer);
  }
  shells.erase(shells.begin());
  for (Shell& shell : shells) shell.pairs /= 2;
  return shells;
}

class LatticeEnergies final : public DistanceEnergies {
 public:
  LatticeEnergies(Parts all, bool arcs, bool open)
      : DistanceEnergies(std::move(all), arcs), open_(open) {}

  [[nodiscard]] bool homogeneous() const override {
    return !open_ && parts().fitnesses.out.empty() && !layer_sizes();
  }

  /// Without fitness, a ring or a torus is tiled by offset, which needs no cells and rejects next
  /// to nothing. A torus is lines along its last axis. It takes a corner for each two of them, so
  /// they must be few.
  void cover(Plan& plan) const override {
    const Node lines = nodes() / side();
    if (!homogeneous() || lines > 4 * std::uint64_t{side()} || lines > 1 << 15) {
      DistanceEnergies::cover(plan);
      return;
    }
    use_order({}, plan);
    for (Node shift = 0; shift < lines; ++shift) {
      const Node back = moved(0, shift, true);
      if (!directed() && back < shift) continue;
      const std::size_t first_corner = plan.corners.size();
      const std::size_t tiles = plan.tiles.size();
      for (Node line = 0; line < lines; ++line) {
        const Node other = moved(line, shift, false);
        if (directed() || back != shift || line <= other)
          plan.corners.push_back({line * side(), other * side()});
      }
      cover_lines(shift, first_corner, plan);
      if (plan.tiles.size() == tiles) plan.corners.resize(first_corner);
    }
  }

 private:
  [[nodiscard]] Node side() const { return static_cast<Node>(shape_.back()); }

  /// Where `line` goes under the shift that takes line 0 to line `shift`, or under its inverse.
  [[nodiscard]] Node moved(Node line, Node shift, bool inverse) const {
    Node result = 0;
    for (Node axis = static_cast<Node>(shape_.size()) - 1, unit = 1; axis-- > 0;) {
      const auto size = static_cast<Node>(shape_[axis]);
      const Node steps = shift / unit % size;
      result += (line / unit % size + (inverse ? size - steps : steps)) % size * unit;
      unit *= size;
    }
    return result;
  }

  /// Covers the pairs between the lines at the plan's last corners, which are `shift` apart.
  void cover_lines(Node shift, std::size_t first_corner, Plan& plan) const {
    const Node n = side();
    const auto pairs = static_cast<Node>(n * (plan.corners.size() - first_corner));
    const auto bounds = [&](Span offsets) {
      return Interval{energy(0, shift * n + offsets.begin), energy(0, shift * n + offsets.end - 1)};
    };
    const auto tile = [&](Node rows, Node width, Node offset) {
      return plan.copies({0, rows, 0, width, n, offset}, first_corner, plan.corners.size());
    };
    const bool both_ways = directed() || shift != 0;
    cover_ranked(plan, {shift == 0 ? 1U : 0U, (n + 1) / 2}, pairs, bounds,
                 [&](Span s) { return tile(n, s.size(), s.begin); });
    if (both_ways) {
      cover_ranked(plan, {1, (n + 1) / 2}, pairs, bounds,
                   [&](Span s) { return tile(n, s.size(), n + 1 - s.end); });
    }
    if (n % 2 == 0) {
      const double p = plan.law.probability(energy(0, shift * n + n / 2));
      plan.add(tile(both_ways ? n : n / 2, 1, n / 2), p, p);
    }
  }

  std::vector<double> shape_ = parts().arrays.at("shape");
  bool open_;
};

Node nodes_of(const std::vector<double>& shape) {
  double nodes = 1;
  for (const double side : shape) nodes *= side >= 1 && side == std::floor(side) ? side : INFINITY;
  if (shape.empty() || shape.size() > 64 || nodes > max_nodes) {
    throw InputError(fmt::format(
        "give --shape as sides of 1 or more, such as 32x32, with at most {} nodes in all",
        max_nodes));
  }
  return static_cast<Node>(nodes);
}

/// Nodes are numbered with the last coordinate changing fastest.
std::vector<double> coordinates_of(const std::vector<double>& shape, Node nodes) {
  auto coordinates = vector_with_room<double>(nodes * shape.size());
  coordinates.resize(nodes * shape.size());
  std::size_t repeats = nodes;
  for (std::size_t axis = 0; axis < shape.size(); ++axis) {
    const auto side = static_cast<Node>(shape[axis]);
    repeats /= side;
    for (std::size_t node = 0; node < nodes;) {
      for (Node place = 0; place < side; ++place) {
        for (const std::size_t end = node + repeats; node < end; ++node)
          coordinates[node * shape.size() + axis] = place;
      }
    }
  }
  return coordinates;
}

std::shared_ptr<const Energies> lattice(const std::vector<double>& shape, bool open, bool normalize,
                                        Costing costing, Fitnesses fitnesses, bool directed) {
  const Node nodes = nodes_of(shape);
  const auto dimensions = static_cast<std::uint32_t>(shape.size());
  require_room_to_plan(nodes, dimensions, directed);
  DistanceEnergies::Parts parts;
  if (normalize) {
    std::vector<Shell> distances = squared_distances(shape, open);
    for (Shell& shell : distances) shell.energy = std::sqrt(shell.energy);
    costing.normalize(mean_of(distances));
  }
  const SpatialEnergy energy = costing.spatial(dimensions, dimensions);
  if (fitnesses.out.empty()) {
    for (Shell& shell : parts.shells.emplace(squared_distances(shape, open)))
      shell.energy = energy.cost(shell.energy);
  }
  parts.geometry =
      spatial_geometry(energy, open ? std::vector<double>(dimensions, INFINITY) : shape);
  parts.coordinates = coordinates_of(shape, nodes);
  parts.costing = costing;
  parts.fitnesses = std::move(fitnesses);
  parts.least_cost = energy.cost(1);
  parts.arrays = {{"shape", shape}, {"open", {open ? 1.0 : 0.0}}};
  parts.parameters.emplace_back("shape", shape);
  parts.parameters.emplace_back("boundary", open ? "open" : "periodic");
  return std::make_shared<LatticeEnergies>(std::move(parts), directed, open);
}

void make_ring(ModelOptions& options, ModelData& model) {
  const std::optional<Node> given =
      options.nodes ? std::optional(checked_nodes(options.nodes)) : std::nullopt;
  Fitnesses fitnesses = resolve_fitnesses(options, given, model);
  const double nodes = given.value_or(static_cast<Node>(fitnesses.out.size()));
  model.energies = lattice({nodes}, false, options.normalize, Costing::of(options),
                           std::move(fitnesses), options.directed);
}

void make_lattice(ModelOptions& options, ModelData& model) {
  const std::vector<double> shape(options.shape.begin(), options.shape.end());
  model.energies = lattice(shape, options.open, options.normalize, Costing::of(options),
                           resolve_fitnesses(options, nodes_of(shape), model), options.directed);
}

std::shared_ptr<const Energies> load(Node nodes, bool directed, NamedArrays arrays) {
  return lattice(arrays["shape"], saved_number(arrays, "open") != 0, false, Costing::load(arrays),
                 Fitnesses::load(arrays, nodes, directed), directed);
}

}  // namespace

const ModelKind ring_model{"ring", "--nodes --fitness --cost --distance-weight --normalize",
                           make_ring, load};
const ModelKind lattice_model{
    "lattice", "--shape --open --fitness --cost --distance-weight --normalize", make_lattice, load};

}  // namespace fermigraph
