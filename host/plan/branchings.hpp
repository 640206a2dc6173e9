#pragma once

#include <span>

#include "host/plan/plan.hpp"

namespace fermigraph {

/// Covers the leaves of a tree, in its order, where a pair's energy is `scale` times the height at
/// which it meets. `gaps` are those heights for consecutive leaves. Each tile has one probability.
void cover_by_branchings(std::span<const double> gaps, double scale, Plan& plan);

}  // namespace fermigraph
