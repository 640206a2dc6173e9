#pragma once

#include <cstddef>

#include "host/plan/plan.hpp"

namespace fermigraph {

/// The least interval that holds both.
inline Interval hull(Interval a, Interval b) {
  return {portable::min(a.low, b.low), portable::max(a.high, b.high)};
}

/// The least and the greatest of one or more values, which lie `stride` apart.
inline Interval extent(const double* values, std::size_t count, std::size_t stride) {
  const auto at = [&](std::size_t i) { return Interval{values[i * stride], values[i * stride]}; };
  // Two pairs of running extremes hide the latency of one.
  Interval a = at(count - 1);
  Interval b = a;
  for (std::size_t i = 0; i + 1 < count; i += 2) {
    a = hull(a, at(i));
    b = hull(b, at(i + 1));
  }
  return hull(a, b);
}

}  // namespace fermigraph
