// The random graph, equation (10) of the paper: every pair has energy 1.
#include "host/model/layers.hpp"

namespace fermigraph {
namespace {

class UniformEnergies final : public Energies {
 public:
  UniformEnergies(Node count, bool arcs, LayerSizes layers)
      : Energies(count, arcs, layers), spectrum_({{1, all_pair_count()}}) {}

  [[nodiscard]] double energy(Node /*source*/, Node /*target*/) const override { return 1; }
  [[nodiscard]] const Spectrum* spectrum() const override { return &spectrum_; }
  [[nodiscard]] bool homogeneous() const override { return true; }

  void cover(Plan& plan) const override {
    const double p = plan.law.probability(1);
    plan.add(pair_block(), p, p);
  }

  [[nodiscard]] NamedArrays arrays() const override {
    NamedArrays saved;
    save_layers(layer_sizes(), saved);
    return saved;
  }

 private:
  Spectrum spectrum_;
};

void make(ModelOptions& options, ModelData& model) {
  const LayerSizes layers = layers_of(options);
  const Node nodes = layers ? (*layers)[0] + (*layers)[1] : checked_nodes(options.nodes);
  model.energies = std::make_shared<UniformEnergies>(nodes, options.directed, layers);
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): other kinds keep the arrays.
std::shared_ptr<const Energies> load(Node nodes, bool directed, NamedArrays arrays) {
  const LayerSizes layers = load_layers(arrays);
  check_layers(layers, nodes, directed);
  return std::make_shared<UniformEnergies>(nodes, directed, layers);
}

}  // namespace

const ModelKind uniform_model{"uniform", "--nodes --layers --probability", make, load};

}  // namespace fermigraph
