// Nodes of equal out- and in-degree have equal fitnesses, so a fit has two unknowns for each class
// of them. Every network is taken as directed: an undirected edge is two arcs, and the edges of a
// bipartite network lead from its first layer to its second.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace fermigraph {

/// A node as a source, and as a target.
enum Side : std::uint8_t { out_side, in_side };

struct FitClass {
  std::array<std::int64_t, 2> degree{};
  std::int64_t nodes = 0;
  /// An arc whose source and target have levels with a positive sum is in every graph with these
  /// degrees, and one with a negative sum in none. The others are free.
  std::array<std::int32_t, 2> level{};
  std::array<std::int64_t, 2> fixed_links{};  ///< Of one node.
  std::array<std::int64_t, 2> free_partners{};
};

struct DegreeClasses {
  std::vector<FitClass> classes;  ///< In descending order of out-degree, then of in-degree.
  std::vector<std::uint32_t> of_node;
};

/// `out` and `in` have one size. Throws if no simple graph has these degrees.
DegreeClasses classify_degrees(std::span<const std::uint32_t> out,
                               std::span<const std::uint32_t> in);

/// The same for an undirected graph.
DegreeClasses classify_degrees(std::span<const std::uint32_t> degrees);

}  // namespace fermigraph
