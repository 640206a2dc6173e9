// From tails to p-values.
#pragma once

#include <span>
#include <vector>

#include "fermigraph/null_test.hpp"
#include "kernels/node_records.hpp"

namespace fermigraph {

/// `result` is complete but for its `per_node`.
std::vector<NodeResults> judge_nodes(std::span<const NodeTrial> trials, const TestResult& result);

/// Benjamini and Hochberg's adjusted values. Those that are NaN stay so, and do not count.
std::vector<double> q_values(std::span<const double> p_values);

}  // namespace fermigraph
