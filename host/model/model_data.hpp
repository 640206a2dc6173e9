// What a model is made of. To add one, write a file that implements `Energies` and defines a
// `ModelKind`, and list the kind in registry.cpp.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "fermigraph/model.hpp"
#include "host/model/pair_sums.hpp"
#include "host/plan/plan.hpp"

namespace fermigraph {

/// The numbers from which a kind rebuilds its energies, by their names in a saved model.
using NamedArrays = std::map<std::string, std::vector<double>, std::less<>>;

/// A resolved parameter, for reports.
using Parameter = std::pair<std::string, std::variant<double, std::string, std::vector<double>>>;

/// An energy for each pair of nodes, apart from mu and T. Every result must have the same bits on
/// every machine, so implementations use portable.hpp and sum in a fixed order.
class Energies {
 public:
  Energies(Node nodes, bool directed, LayerSizes layers = {})
      : nodes_(nodes), directed_(directed), layers_(layers) {}
  Energies(const Energies&) = delete;
  Energies& operator=(const Energies&) = delete;
  virtual ~Energies() = default;

  [[nodiscard]] Node nodes() const { return nodes_; }
  [[nodiscard]] bool directed() const { return directed_; }
  [[nodiscard]] LayerSizes layer_sizes() const { return layers_; }
  /// The pairs that could be edges: in a bipartite model, those across the layers.
  [[nodiscard]] Block pair_block() const { return all_pairs(nodes_, directed_, layers_); }
  [[nodiscard]] double all_pair_count() const { return pair_count(nodes_, directed_, layers_); }

  /// For one of those pairs; +inf if it never links, and -inf if it always does.
  [[nodiscard]] virtual double energy(Node source, Node target) const = 0;
  [[nodiscard]] virtual double probability(const FermiLaw& law, Node source, Node target) const;
  /// The number of pairs with an energy below +inf, and of those at -inf.
  [[nodiscard]] virtual double pairs() const { return all_pair_count(); }
  [[nodiscard]] virtual double forced_pairs() const { return 0; }
  /// Every finite energy lies in this.
  [[nodiscard]] virtual Interval range() const { return sums()->range(); }
  /// Null if the model has no such list.
  [[nodiscard]] virtual const Spectrum* spectrum() const { return nullptr; }
  /// Null if sums over the pairs must come from surveys.
  [[nodiscard]] virtual const PairSums* sums() const { return spectrum(); }
  /// Whether all nodes of a layer are alike, as on a ring.
  [[nodiscard]] virtual bool homogeneous() const { return false; }
  /// Each node's community, in `count` groups or, if that is 0, in the model's own. May be empty.
  [[nodiscard]] virtual std::vector<std::uint32_t> groups(double /*mu*/,
                                                          std::uint64_t /*count*/) const {
    return {};
  }
  [[nodiscard]] virtual std::vector<Parameter> parameters() const { return {}; }
  /// Covers every pair with tiles, for the law that `plan` holds.
  virtual void cover(Plan& plan) const = 0;
  [[nodiscard]] virtual NamedArrays arrays() const = 0;

 private:
  Node nodes_;
  bool directed_;
  LayerSizes layers_;
};

struct FitRecord {
  std::string null;
  double log_likelihood = 0;
  double max_degree_error = 0;
  /// Those of the network, by which a test knows it again: one for each node or, if directed, the
  /// out-degrees and then the in-degrees.
  std::vector<std::uint32_t> degrees;

  [[nodiscard]] bool has_fitnesses() const { return null.starts_with("fitness"); }
};

struct ModelData {
  std::string_view name;
  std::shared_ptr<const Energies> energies;
  std::vector<std::string> labels;
  FermiLaw law;
  std::optional<double> temperature;  ///< Absent if only the probabilities were given or fitted.
  std::optional<double> mean_degree;  ///< If mu was solved for it.
  double mean_degree_error = 0;       ///< The standard error of that, if it came from a survey.
  bool fixed_law = false;  ///< Its probabilities were given, and have no mu and T to vary.
  std::optional<std::uint64_t> seed;  ///< If the energies were drawn at random.
  std::optional<FitRecord> fit;
  Plan plan;
  double plan_seconds = 0;

  /// Such fitnesses take in mu, so the energies have no zero.
  [[nodiscard]] bool has_fitted_fitnesses() const { return fit && fit->has_fitnesses(); }
};

struct ModelKind {
  std::string_view name;
  std::string_view options;  ///< Those that it takes, beyond T, mu, the mean degree and direction.
  /// Sets `energies`, and `labels` and `seed` where they apply. It may turn options of its own into
  /// a temperature and mu, or set `fixed_law` and the law.
  void (*make)(ModelOptions& options, ModelData& model);
  std::shared_ptr<const Energies> (*load)(Node nodes, bool directed, NamedArrays arrays);
};

extern const ModelKind uniform_model;
extern const ModelKind fitness_model;
extern const ModelKind ring_model;
extern const ModelKind lattice_model;
extern const ModelKind points_model;
extern const ModelKind tree_model;
extern const ModelKind pairs_model;
extern const ModelKind weights_model;

const ModelKind& model_kind(std::string_view name);

/// Throws if an option is given that the kind does not take.
void check_applicable(const ModelKind& kind, const ModelOptions& options);

Plan plan_of(const Energies& energies, const FermiLaw& law, const PlanOptions& options = {});

/// Plans the sampling of `model`, adding the time that takes to its `plan_seconds`.
Model plan_model(ModelData model, const PlanOptions& options = {});

/// Why mu, and perhaps the temperature, is undefined; empty if neither is.
std::string_view undefined_law_note(const Model& model);

/// The value of `--nodes`, which must be given and in range.
Node checked_nodes(const std::optional<std::uint64_t>& nodes);

}  // namespace fermigraph
