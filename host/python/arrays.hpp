// NumPy arrays over the library's own memory.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "fermigraph/edge.hpp"

namespace fermigraph::python {

namespace nb = nanobind;

/// A Python object that keeps `memory` alive.
inline nb::capsule keeper_of(std::shared_ptr<const void> memory) {
  using Share = std::shared_ptr<const void>;
  return nb::capsule(new Share(std::move(memory)),
                     [](void* share) noexcept { delete static_cast<Share*>(share); });
}

/// A row of two int32 for each edge: node numbers are below 2^31, and SciPy and PyTorch prefer
/// signed indices. `Number` is const if Python must not change them.
template <class Number = std::int32_t, class Framework = nb::numpy>
nb::object edge_array(std::span<const Edge> edges, std::shared_ptr<const void> memory,
                      int device_type = nb::device::cpu::value, int device = 0) {
  auto* numbers = reinterpret_cast<Number*>(const_cast<Edge*>(edges.data()));
  return nb::cast(nb::ndarray<Framework, Number>(numbers, {edges.size(), 2},
                                                 keeper_of(std::move(memory)), {},
                                                 nb::dtype<std::int32_t>(), device_type, device));
}

/// Takes over a vector, whose numbers Python sees as `Number`s of the same size.
template <class Number, class Stored>
nb::object array_of(std::vector<Stored> values) {
  static_assert(sizeof(Number) == sizeof(Stored));
  const auto kept = std::make_shared<std::vector<Stored>>(std::move(values));
  return nb::cast(nb::ndarray<nb::numpy, Number>(reinterpret_cast<Number*>(kept->data()),
                                                 {kept->size()}, keeper_of(kept)));
}

}  // namespace fermigraph::python
