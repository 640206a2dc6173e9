#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "fermigraph/network.hpp"

namespace fermigraph {

/// The parameters of a model. They mirror the command line's options, by which errors name them.
struct ModelOptions {
  std::optional<std::uint64_t> nodes;
  /// In place of `nodes`, the two sizes of a bipartite `uniform` or `fitness` model.
  std::vector<std::uint64_t> layers;
  std::optional<double> temperature;  ///< From 0 to infinity; 1 if absent.
  std::optional<double> mu;           ///< Give one of `mu`, `mean_degree` and `probability`.
  std::optional<double> mean_degree;
  std::optional<double> probability;  ///< For `uniform` only.
  bool directed = false;
  std::uint64_t seed = 0;  ///< For random fitnesses, which the whole ensemble shares.

  std::filesystem::path fitness_file;  ///< `node,phi`, `node,phi_out,phi_in` or `node,phi,layer`.
  std::vector<double> fitness;  ///< In place of a file; out-fitnesses if `fitness_in` is set.
  std::vector<double> fitness_in;
  bool exponential_fitness = false;  ///< Adds random fitnesses to a model with distances.

  // For ring, lattice, points and tree.
  std::string cost;                       ///< `linear` (the default) or `log`.
  std::optional<double> distance_weight;  ///< 1 if absent.
  bool normalize = false;                 ///< Measures distances in units of their mean.

  std::vector<std::uint64_t> shape;  ///< Of a lattice, which is periodic unless `open`.
  bool open = false;

  std::optional<std::uint64_t> dimensions;
  std::filesystem::path positions_file;
  std::vector<std::string> position_columns;  ///< By name, or by position from 1.
  std::string label_column;
  std::vector<double> positions;  ///< In place of a file: `dimensions` numbers for each node.
  std::string metric;             ///< `euclidean`, `torus` or `sphere`.
  std::vector<double> box;        ///< The periods of a torus: one for all axes, or one for each.

  std::filesystem::path tree_file;    ///< Newick.
  std::filesystem::path blocks_file;  ///< Rows `node,group,subgroup,...`.
  std::vector<std::uint32_t> blocks;  ///< In place of a file: each node's group.

  std::filesystem::path energies_file;  ///< A matrix, or rows `source,target,energy`.

  std::filesystem::path network_file;      ///< A weighted network.
  std::shared_ptr<const Network> network;  ///< In place of a file.
  ReadOptions read;
  std::string map;                  ///< `fermi` (the default) or `linear`.
  std::optional<double> threshold;  ///< The weight that links with p = 1/2, in place of mu.
  std::optional<double> relative_temperature;  ///< T over the weights' own temperature.
};

/// A temperature, and one of mu and the mean degree.
struct LawOptions {
  std::optional<double> temperature;
  std::optional<double> mu;
  std::optional<double> mean_degree;
};

struct ModelData;

/// A probability for every pair of nodes. Immutable, cheap to copy and safe to share.
class Model {
 public:
  explicit Model(std::shared_ptr<const ModelData> data) : data_(std::move(data)) {}

  [[nodiscard]] std::string_view name() const;
  [[nodiscard]] Node nodes() const;
  [[nodiscard]] bool directed() const;
  [[nodiscard]] LayerSizes layer_sizes() const;
  /// One for each node, or none if nodes go by their numbers.
  [[nodiscard]] const std::vector<std::string>& labels() const;
  /// Absent where the probabilities do not determine it. Only a fit makes it negative.
  [[nodiscard]] std::optional<double> temperature() const;
  [[nodiscard]] std::optional<double> mu() const;
  /// The probability of the edge, or of the arc, in double precision.
  [[nodiscard]] double probability(Node source, Node target) const;

  [[nodiscard]] const ModelData& data() const { return *data_; }

 private:
  std::shared_ptr<const ModelData> data_;
};

/// The names that `make_model` takes.
std::vector<std::string> model_names();

/// Builds a model, solving for mu if a mean degree is given, and plans its sampling.
Model make_model(std::string_view name, const ModelOptions& options);

/// The same nodes and energies under another law.
Model with_law(const Model& model, const LawOptions& law);

/// A saved model draws the same graphs as the original.
void save_model(const Model& model, const std::filesystem::path& path);
Model load_model(const std::filesystem::path& path);

}  // namespace fermigraph
