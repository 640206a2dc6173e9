// The sampler of kernels/draw.hpp on one thread, with the widest vectors that the CPU has.
#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "host/plan/plan.hpp"
#include "host/support/buffer.hpp"
#include "host/support/parallel.hpp"

namespace fermigraph {

struct RoughSpace;

/// Drawing may use this much room beyond the last edge.
inline constexpr std::size_t draw_slack = 1024;

/// Draws some items of a slice, and appends their edges to `edges` unless that is null. If `sizes`
/// is not empty, it receives the number of edges drawn in each sample that the items touch.
/// `rough`, if there is one, saves time and changes no edge.
void draw_items(const PlanView& plan, const Energy& energy, const Slice& slice, IndexRange items,
                Buffer<Edge>* edges, std::span<std::uint64_t> sizes = {},
                const RoughSpace* rough = nullptr);

/// The instruction set in use, as in "AVX2".
std::string vector_instructions();

}  // namespace fermigraph
