// What single pairs add to the averages of an ensemble.
#pragma once

#include <array>
#include <cmath>
#include <cstddef>

#include "kernels/fermi.hpp"

namespace fermigraph {

struct Totals {
  double edges = 0;
  double variance = 0;
  double energy = 0;
  double entropy = 0;
  double log_partition = 0;
  double binding = 0;  ///< Minus the grand potential at T = 0.

  static constexpr std::array terms = {&Totals::edges,   &Totals::variance,      &Totals::energy,
                                       &Totals::entropy, &Totals::log_partition, &Totals::binding};

  void add(const Totals& other, double times = 1) {
    for (const auto term : terms) this->*term += times * other.*term;
  }
};

struct PairBatch {
  static constexpr std::size_t capacity = 512;

  std::size_t size = 0;
  std::array<double, capacity> energy{};
  std::array<double, capacity> log_odds{};
  std::array<double, capacity> pairs{};
};

/// Compiled for each instruction set, with the same bits on all.
Totals totals_of(const PairBatch& batch, const FermiLaw& law);

/// Sums the terms of pairs, a batch at a time.
class TermSum {
 public:
  explicit TermSum(const FermiLaw& law) : law_(law) {}

  /// Some pairs of one energy. Their number need not be whole, or positive.
  void add(double energy, double log_odds, double pairs) {
    if (log_odds == -INFINITY) return;
    batch_.energy[batch_.size] = energy;
    batch_.log_odds[batch_.size] = log_odds;
    batch_.pairs[batch_.size] = pairs;
    if (++batch_.size == PairBatch::capacity) flush();
  }

  [[nodiscard]] Totals finish() {
    flush();
    return totals_;
  }

 private:
  void flush() {
    totals_.add(totals_of(batch_, law_));
    batch_.size = 0;
  }

  FermiLaw law_;
  PairBatch batch_;
  Totals totals_;
};

}  // namespace fermigraph
