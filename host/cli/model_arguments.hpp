// MODEL and its options.
#pragma once

#include "fermigraph/model.hpp"
#include "host/cli/command.hpp"

namespace fermigraph::cli {

/// `--cost`, `--distance-weight` and `--normalize`.
void declare_costs(Command& command, ModelOptions& options);

/// The options that place nodes. `points` and `tree` start the help of those for either.
void declare_places(Command& command, ModelOptions& options, const std::string& points,
                    const std::string& tree);

class ModelArguments {
 public:
  /// With `lists`, the temperature, mu and the mean degree each take several values.
  void declare(Command& command, bool lists = false);

  /// The files that the model is read from.
  [[nodiscard]] std::vector<std::filesystem::path> inputs() const;

  /// `seed` serves for random energies unless `--model-seed` was given.
  [[nodiscard]] Model build(std::uint64_t seed, Run& run) const;

  /// Every combination of the listed values. What is not listed stays as in `model`.
  [[nodiscard]] std::vector<LawOptions> laws(const Model& model) const;

 private:
  void declare_law(Command& command, bool lists);
  void declare_distances(Command& command);
  void declare_pairs(Command& command);
  [[nodiscard]] bool is_saved() const;

  std::string name_;
  ModelOptions options_;
  std::optional<std::uint64_t> seed_;
  std::string given_;  ///< One of the options, if any, since a saved model takes none.
  std::vector<double> temperatures_;
  std::vector<double> mus_;
  std::vector<double> mean_degrees_;
};

}  // namespace fermigraph::cli
