// A fitness model as a few classes of nodes, so that sums over its pairs and triples take linear
// time.
//
// The classes are proxies of the fitnesses, and their sizes need not be whole or positive. Still,
// any formula for a model of true classes gives this model's value, to rounding.
#pragma once

#include <optional>
#include <vector>

#include "host/fit/proxies.hpp"
#include "host/model/fitnesses.hpp"

namespace fermigraph {

/// The nodes as sources, or as targets.
class ClassSide {
 public:
  struct Class {
    double fitness = 0;
    std::int64_t level = 0;
    bool second_layer = false;
    double nodes = 0;
  };

  /// Functions of `scale` times the fitness must be as smooth as the logistic.
  ClassSide(const std::vector<double>& fitness, const Strata& strata, double scale);

  [[nodiscard]] const std::vector<Class>& classes() const { return classes_; }
  /// Its share in the classes.
  [[nodiscard]] Share share_of(Node node) const;

 private:
  struct Stratum {
    ProxyPoints points;
    std::size_t first_class = 0;
  };

  Vector scaled_;
  std::vector<Stratum> strata_;
  std::vector<std::uint32_t> stratum_of_;
  std::vector<Class> classes_;
};

class FitnessClasses {
 public:
  /// Nothing if the model is of another kind, or too small or too cold to gain by classes.
  static std::optional<FitnessClasses> of(const ModelData& model);

  [[nodiscard]] const ClassSide& sources() const { return sources_; }
  [[nodiscard]] const ClassSide& targets() const { return targets_ ? *targets_ : sources_; }
  /// Whether each node is the same as a source and as a target.
  [[nodiscard]] bool symmetric() const { return !targets_; }

  /// For two nodes of these classes of the sources and of the targets.
  [[nodiscard]] double energy(std::size_t source, std::size_t target) const;
  [[nodiscard]] double log_odds(std::size_t source, std::size_t target) const;
  /// The nodes of the target class that one of the source class could link to. Unless the classes
  /// are symmetric, it counts itself, and its loop must be taken out.
  [[nodiscard]] double partners(std::size_t source, std::size_t target) const;

  [[nodiscard]] double loop_energy(Node node) const;
  [[nodiscard]] double loop_log_odds(Node node) const;

 private:
  FitnessClasses(Fitnesses values, const FermiLaw& law, double scale);

  [[nodiscard]] double log_odds_at(std::int64_t level, double energy) const;

  Fitnesses values_;
  FermiLaw law_;
  ClassSide sources_;
  std::optional<ClassSide> targets_;
};

}  // namespace fermigraph
