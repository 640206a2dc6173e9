// Solves, class by class, for the out- and in-fitnesses a and b at which the probabilities
// logistic(a_i + b_j), j != i, add up to the degrees.
#pragma once

#include <span>

#include "fermigraph/devices.hpp"
#include "host/fit/degree_classes.hpp"
#include "host/fit/newton.hpp"

namespace fermigraph {

/// The unknown of class c on a side is number 2 c + side, and its sum is over all the class's
/// nodes.
Maximum solve_degrees(std::span<const FitClass> classes, const Execution& execution = {},
                      int max_iterations = most_newton_steps);

}  // namespace fermigraph
