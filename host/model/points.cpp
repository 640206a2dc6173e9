// Points in Euclidean space, on a torus or on the Earth.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "fermigraph/errors.hpp"
#include "host/files/node_table.hpp"
#include "host/model/distance_energies.hpp"
#include "host/model/random_values.hpp"
#include "host/support/parallel.hpp"

namespace fermigraph {
namespace {

constexpr std::uint64_t max_dimensions = 1024;

struct Points {
  std::vector<double> positions;
  std::uint32_t dimensions = 0;
  bool sphere = false;      ///< Then the positions are latitude and longitude, in degrees.
  std::vector<double> box;  ///< Empty unless it is a torus.
};

std::uint32_t checked_dimensions(double dimensions) {
  if (dimensions < 1 || dimensions > max_dimensions || dimensions != std::floor(dimensions)) {
    throw InputError(fmt::format("--dimensions is {}; use 1 to {}", dimensions, max_dimensions));
  }
  return static_cast<std::uint32_t>(dimensions);
}

/// Exact at multiples of 90 degrees, so that the poles and the date line are single places.
double sine_of_degrees(double degrees) {
  double angle = std::remainder(degrees, 360);
  if (std::abs(angle) > 90) angle = std::copysign(180, angle) - angle;
  if (std::abs(angle) == 90) return angle / 90;
  const double x = angle * (std::numbers::pi / 180);
  double sum = 1;
  for (int k = 12; k > 0; --k) sum = 1 - x * x / (2 * k * (2 * k + 1)) * sum;
  return x * sum;
}

std::vector<double> unit_vectors(const std::vector<double>& positions) {
  std::vector<double> vectors;
  vectors.reserve(positions.size() / 2 * 3);
  for (std::size_t i = 0; i < positions.size(); i += 2) {
    const double latitude = positions[i];
    if (std::abs(latitude) > 90 || std::abs(positions[i + 1]) > 360) {
      throw InputError(
          fmt::format("row {} has latitude {} and longitude {}; give degrees, the latitude first",
                      i / 2 + 1, latitude, positions[i + 1]));
    }
    const double longitude = std::remainder(positions[i + 1], 360);
    const double ring = sine_of_degrees(90 - std::abs(latitude));
    vectors.insert(vectors.end(), {ring * sine_of_degrees(90 - std::abs(longitude)),
                                   ring * sine_of_degrees(longitude), sine_of_degrees(latitude)});
  }
  return vectors;
}

std::vector<double> coordinates_of(const Points& points) {
  check_magnitudes(points.positions, "a coordinate of node", points.dimensions);
  if (points.sphere && points.dimensions != 2) {
    throw InputError("--metric sphere needs two coordinates, latitude and longitude");
  }
  const auto sound = [](double side) { return side > 0 && side <= max_magnitude; };
  if (!points.box.empty() &&
      (points.box.size() != points.dimensions || !std::ranges::all_of(points.box, sound))) {
    throw InputError(fmt::format("give --box as one side above 0, or one for each of the {} axes",
                                 points.dimensions));
  }
  auto coordinates = points.sphere ? unit_vectors(points.positions)
                                   : vector_with_room<double>(points.positions.size());
  if (!points.sphere) coordinates = points.positions;
  for (std::size_t first = 0; first < coordinates.size() && !points.box.empty();
       first += points.dimensions) {
    for (std::size_t axis = 0; axis < points.dimensions; ++axis) {
      double& x = coordinates[first + axis];
      const double side = points.box[axis];
      if (x < 0 || x >= side) x = std::fmod(std::fmod(x, side) + side, side);
    }
  }
  // Distances then square without underflow, so only equal points coincide.
  for (double& x : coordinates) x = std::abs(x) < 1e-130 ? 0 : x;
  return coordinates;
}

/// Over all pairs up to 8,000 points. Beyond, each point meets others at 2^25 / N spread-out
/// offsets.
double mean_distance(const Geometry& geometry, const std::vector<double>& coordinates) {
  const std::size_t dimensions = geometry.dimensions();
  const std::size_t count = coordinates.size() / dimensions;
  const std::size_t partners =
      std::min(count - 1, count <= 8000 ? count : 8 + (std::size_t{1} << 25) / count);
  std::vector<double> sums(std::min<std::size_t>(count, 64));
  parallel_for(sums.size(), [&](std::size_t part) {
    const IndexRange range = part_of(count, sums.size(), part);
    for (std::size_t i = range.begin; i < range.end; ++i) {
      const double* a = coordinates.data() + i * dimensions;
      const std::size_t shift =
          (i * 0x9e3779b97f4a7c15 >> 32) % std::max<std::size_t>(count - 1, 1);
      for (std::size_t k = 0; k < partners; ++k) {
        const double* b = coordinates.data() +
                          (i + 1 + (k * (count - 1) + shift) / partners) % count * dimensions;
        sums[part] += geometry.cost_between({a, a}, {b, b}).low;
      }
    }
  });
  return std::accumulate(sums.begin(), sums.end(), 0.0) / static_cast<double>(count * partners);
}

std::shared_ptr<const Energies> energies_of(Points points, bool normalize, Costing costing,
                                            Fitnesses fitnesses, bool directed) {
  DistanceEnergies::Parts parts;
  parts.coordinates = coordinates_of(points);
  const std::uint32_t axes = points.sphere ? 3 : points.dimensions;
  const std::vector<double> periods =
      points.box.empty() ? std::vector<double>(axes, INFINITY) : points.box;
  const auto plain = spatial_geometry(Costing().spatial(axes, 0, points.sphere), periods);
  if (normalize) costing.normalize(mean_distance(*plain, parts.coordinates));
  parts.may_coincide = true;
  const SpatialEnergy energy = costing.spatial(axes, points.dimensions, points.sphere);
  parts.geometry = spatial_geometry(energy, periods);
  parts.costing = costing;
  parts.fitnesses = std::move(fitnesses);
  parts.least_cost = energy.cost(costing.logarithmic ? 0x1p-1000 : 0);
  const char* flat = points.box.empty() ? "euclidean" : "torus";
  parts.parameters.emplace_back("dimensions", static_cast<double>(points.dimensions));
  parts.parameters.emplace_back("metric", points.sphere ? "sphere" : flat);
  if (!points.box.empty()) parts.parameters.emplace_back("box", points.box);
  parts.arrays["dimensions"] = {static_cast<double>(points.dimensions)};
  parts.arrays["sphere"] = {points.sphere ? 1.0 : 0.0};
  parts.arrays["box"] = points.box;
  parts.arrays["positions"] = std::move(points.positions);
  return std::make_shared<DistanceEnergies>(std::move(parts), directed);
}

/// Uniform on a torus, at unit density.
Points random_points(const ModelOptions& options, ModelData& model) {
  if (!options.metric.empty() || !options.box.empty() || !options.position_columns.empty()) {
    throw InputError(
        "--metric, --box and --position-columns describe --positions; random points lie on a "
        "torus");
  }
  const Node nodes = checked_nodes(options.nodes);
  const std::uint32_t dimensions =
      checked_dimensions(static_cast<double>(options.dimensions.value_or(2)));
  require_room_to_plan(nodes, dimensions, options.directed);
  double side = 1 / portable::exp_negative(-portable::log(nodes) / dimensions);
  if (std::abs(side - std::round(side)) < 1e-14 * side) side = std::round(side);
  Points points{
      random_uniforms(std::size_t{nodes} * dimensions, options.seed, Purpose::positions, 0),
      dimensions, false, std::vector(dimensions, side)};
  for (double& x : points.positions) x *= side;
  model.seed = options.seed;
  return points;
}

Points given_points(const ModelOptions& options, ModelData& model) {
  PositionTable table{
      {}, options.positions, options.dimensions.value_or(options.metric == "sphere" ? 2 : 0)};
  if (!options.positions_file.empty()) {
    table =
        read_position_table(options.positions_file, options.label_column, options.position_columns);
  }
  Points points{std::move(table.positions),
                checked_dimensions(static_cast<double>(table.dimensions))};
  model.labels = std::move(table.labels);
  const std::size_t nodes = points.positions.size() / points.dimensions;
  if (points.positions.size() % points.dimensions != 0 || options.nodes.value_or(nodes) != nodes ||
      options.dimensions.value_or(points.dimensions) != points.dimensions) {
    throw InputError("--nodes or --dimensions does not match --positions; leave them out");
  }
  const std::string metric = options.metric.empty() && table.geographic ? "sphere" : options.metric;
  if (metric != "euclidean" && metric != "torus" && metric != "sphere") {
    throw InputError(
        "give --metric euclidean, torus (with --box) or sphere (latitude and longitude)");
  }
  if ((metric == "torus") == options.box.empty())
    throw InputError("--metric torus and --box go together");
  points.sphere = metric == "sphere";
  points.box =
      options.box.size() == 1 ? std::vector(points.dimensions, options.box[0]) : options.box;
  return points;
}

void make(ModelOptions& options, ModelData& model) {
  const Costing costing = Costing::of(options);
  const bool random = options.positions_file.empty() && options.positions.empty();
  Points points = random ? random_points(options, model) : given_points(options, model);
  Fitnesses fitnesses =
      resolve_fitnesses(options, checked_nodes(points.positions.size() / points.dimensions), model);
  model.energies = energies_of(std::move(points), options.normalize, costing, std::move(fitnesses),
                               options.directed);
}

std::shared_ptr<const Energies> load(Node nodes, bool directed, NamedArrays arrays) {
  Points points{std::move(arrays["positions"]),
                checked_dimensions(saved_number(arrays, "dimensions")),
                saved_number(arrays, "sphere") != 0, arrays["box"]};
  if (points.positions.size() != std::size_t{nodes} * points.dimensions ||
      (points.sphere && !points.box.empty())) {
    throw InputError("its positions do not match its nodes and its metric");
  }
  return energies_of(std::move(points), false, Costing::load(arrays),
                     Fitnesses::load(arrays, nodes, directed), directed);
}

}  // namespace

const ModelKind points_model{"points",
                             "--nodes --dimensions --positions --position-columns --label-column "
                             "--metric --box --fitness --cost "
                             "--distance-weight --normalize",
                             make, load};

}  // namespace fermigraph
