// An urn as the kernels take it.
#pragma once

#include <cmath>
#include <utility>

#include "fermigraph/urn.hpp"
#include "kernels/urn_engine.hpp"

namespace fermigraph {

/// Within these limits a mass and its reciprocal stay normal in single precision.
inline constexpr double least_urn_weight = 1e-12;
inline constexpr double most_urn_weight = 1e18;
inline constexpr std::uint64_t most_urn_steps = 1'000'000'000'000;

struct WeightLaw::Data {
  std::string text;
  WeightSampler sampler;
  double mean = 0;
  std::vector<double> table;
  std::filesystem::path file;
};

/// Throws unless the urn and the number of steps are valid.
UrnTables make_tables(const Urn& urn, std::uint64_t steps);

void check_initial_weight(double initial);

/// In ascending order.
std::vector<std::uint32_t> edges_that_are(bool dominant, const UrnTables& tables);

/// The nodes that each edge of an urn over node pairs joins.
std::vector<Edge> node_pairs(const Urn& urn);

/// The power of two in which the weights of a law with this mean are summed.
inline double weight_unit(double mean) { return std::ldexp(1.0, std::ilogb(mean)); }

}  // namespace fermigraph
