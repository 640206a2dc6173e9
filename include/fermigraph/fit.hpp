// Models fitted to a network by maximum likelihood.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "fermigraph/devices.hpp"
#include "fermigraph/model.hpp"
#include "fermigraph/network.hpp"

namespace fermigraph {

struct FitOptions {
  std::string null = "fitness";  ///< One of `fit_names()`.
  /// Positions, a tree or blocks, with their metric and cost. Files join the nodes by label. Arrays
  /// are in the nodes' order, with NaN for no position. Without any, the network's own coordinates
  /// serve.
  ModelOptions space;
  bool drop_unplaced = false;  ///< Leaves out the nodes that `space` does not place.
};

struct Fit {
  Model model;
  double log_likelihood = 0;
  std::uint64_t parameters = 0;
  double aic = 0;  ///< 2 * parameters - 2 * log_likelihood.
  /// The largest gap between an expected and an observed degree, if fitnesses were fitted.
  double max_degree_error = 0;
  /// The largest gap in any of the sums that the null holds fixed, over 1 + that sum's size.
  double residual = 0;
  int iterations = 0;
  std::uint64_t pairs_always_linked = 0;  ///< Pairs that the degrees leave no choice about.
  std::uint64_t pairs_never_linked = 0;

  std::optional<double> temperature;  ///< Where it is identified. It may be infinite or negative.
  std::optional<double> mu;
  std::optional<std::array<double, 2>> mu_interval;  ///< At T = 0, every mu inside fits as well.
  std::vector<std::string> notes;
  /// The network that was fitted, if nodes without a position were dropped; otherwise null. Its
  /// last note says how many went.
  std::shared_ptr<const Network> placed_part;
};

/// The nulls that `fit` takes.
std::vector<std::string> fit_names();

/// The model has the nodes of the network, or of its `placed_part`, in order and with their labels.
/// It runs on the CPU, and throws if it does not converge.
Fit fit(const Network& network, const FitOptions& options = {}, const Execution& execution = {});

/// The undirected fitness model whose expected degrees are `degrees`: the soft configuration model.
/// Throws if no simple graph has them.
Fit fit_fitness(std::span<const std::uint32_t> degrees, std::vector<std::string> labels = {});

/// The same for each node's out- and in-degree.
Fit fit_directed_fitness(std::span<const std::uint32_t> out, std::span<const std::uint32_t> in,
                         std::vector<std::string> labels = {});

/// The same for the degrees in two layers. The labels of the first layer come first.
Fit fit_bipartite_fitness(std::span<const std::uint32_t> first,
                          std::span<const std::uint32_t> second,
                          std::vector<std::string> labels = {});

}  // namespace fermigraph
