// Sums over all pairs of a fitness model, in far less than quadratic time.
#pragma once

#include <cstdint>
#include <unordered_map>

#include "host/plan/fitness_order.hpp"

namespace fermigraph {

/// How many of `pairs` have an energy of at most `energy`.
std::uint64_t fitness_pairs_up_to(const FitnessOrder& rows, const FitnessOrder& columns,
                                  const Block& pairs, double energy);

/// Sums p over the same pairs, block by block, with a bound on the error.
class FitnessEdgeSum {
 public:
  struct Estimate {
    double value = 0;
    double error = 0;
  };

  FitnessEdgeSum(const FitnessOrder& rows, const FitnessOrder& columns, const Block& pairs)
      : rows_{&rows, {}}, columns_{&columns, {}}, pairs_(pairs) {}

  /// Splits blocks until none has an error above `block_error`. Needs T > 0.
  Estimate estimate(const FermiLaw& law, double block_error);

 private:
  struct Moments {
    double mean = 0;
    double variance = 0;
  };

  struct Side {
    const FitnessOrder* order;
    std::unordered_map<std::uint64_t, Moments> known;

    Moments moments(Span span);
  };

  void add(const FermiLaw& law, const Block& block, double block_error, Estimate& total);

  Side rows_;
  Side columns_;
  Block pairs_;
};

}  // namespace fermigraph
