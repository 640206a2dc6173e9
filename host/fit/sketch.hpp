// A sparse stand-in for the covariance of the degrees and the total length: a sample of the pairs,
// each drawn in proportion to its share of its nodes' variance (after Spielman and Srivastava).
// It only steers Newton's method, so it has no bearing on the maximum that is found.
#pragma once

#include "host/fit/newton.hpp"
#include "host/fit/pair_rows.hpp"

namespace fermigraph {

/// The unknowns are the sources', then from `first_target` the targets', and last the slope.
class Sketch {
 public:
  Sketch(std::size_t unknowns, std::size_t first_target, std::size_t parts);

  /// Empties it for a new sample, at rates that suit these variances.
  void begin(const Vector& variance);
  [[nodiscard]] PairSieve sieve(std::size_t part, Node source);
  /// Makes up, on the diagonal, for what the sample has missed of these exact variances.
  void end(const Vector& variance);

  [[nodiscard]] Vector times(const Vector& x) const;

 private:
  /// A cache line apart, since threads fill them.
  struct alignas(64) Part {
    std::vector<KeptPair> pairs;
  };

  std::size_t first_target_;
  double pairs_for_each_;
  std::uint32_t samples_ = 0;
  Vector rates_;
  Vector offsets_;
  Vector diagonal_;
  std::vector<Part> parts_;
};

}  // namespace fermigraph
