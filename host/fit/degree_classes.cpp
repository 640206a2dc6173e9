// The expected degrees of a directed graph fill a polytope with a face for each set S of sources:
//
//   sum of out-degrees in S <= sum over all targets j of min(in-degree of j, |S without j|).
//
// The sets that matter are the first nodes in descending order of out-degree, then of in-degree
// (Fulkerson, Chen and Anstee). Inside the polytope the fitnesses are finite. On a face, each
// target either has an arc from all of S or has all its arcs from S. Raising the level of S and
// lowering that of the second kind of target, for each tight inequality, records all such pairs,
// since no pair can be forced both ways. Nodes of a class are interchangeable, so S need only be a
// union of classes.
#include "host/fit/degree_classes.hpp"

#include <fmt/core.h>
#include <tsl/robin_map.h>

#include <algorithm>
#include <map>
#include <numeric>

#include "fermigraph/errors.hpp"

namespace fermigraph {
namespace {

[[noreturn]] void refuse_degrees(std::string_view reason) {
  throw InputError(fmt::format(
      "these degrees are impossible in a graph without loops or repeated edges: {}", reason));
}

struct SpreadHash {
  std::size_t operator()(std::uint64_t key) const { return key * 0x9e3779b97f4a7c15 >> 32; }
};

DegreeClasses count_degrees(std::span<const std::uint32_t> out, std::span<const std::uint32_t> in) {
  const auto key = [](std::uint64_t high, std::uint64_t low) { return high << 32 | low; };
  // First the size of each class, and then its number.
  tsl::robin_map<std::uint64_t, std::uint32_t, SpreadHash> table;
  for (std::size_t node = 0; node < out.size(); ++node) ++table[key(out[node], in[node])];
  DegreeClasses result{{}, std::vector<std::uint32_t>(out.size())};
  for (const auto& [degrees, nodes] : table) {
    result.classes.push_back(
        {{static_cast<std::uint32_t>(degrees >> 32), static_cast<std::uint32_t>(degrees)}, nodes});
  }
  std::ranges::sort(result.classes, std::greater(), &FitClass::degree);
  for (std::uint32_t c = 0; c < result.classes.size(); ++c)
    table[key(result.classes[c].degree[out_side], result.classes[c].degree[in_side])] = c;
  for (std::size_t node = 0; node < out.size(); ++node)
    result.of_node[node] = table[key(out[node], in[node])];
  return result;
}

/// The first `top` classes, of `size` nodes, make a tight inequality.
void record_face(std::span<FitClass> classes, std::size_t top, std::int64_t size) {
  for (std::size_t c = 0; c < classes.size(); ++c) {
    // A target that has exactly its arcs from S is of both kinds, which makes two faces.
    const std::int64_t sources = size - (c < top ? 1 : 0);
    const std::int64_t degree = classes[c].degree[in_side];
    classes[c].level[out_side] += c < top ? 2 : 0;
    classes[c].level[in_side] -= (degree < sources ? 1 : 0) + (degree <= sources ? 1 : 0);
  }
}

void set_levels(std::vector<FitClass>& classes, std::int64_t nodes) {
  std::int64_t largest = 0;
  std::int64_t surplus = 0;
  for (const FitClass& c : classes) {
    largest = std::max({largest, c.degree[out_side], c.degree[in_side]});
    surplus += c.nodes * (c.degree[out_side] - c.degree[in_side]);
  }
  if (largest >= nodes) refuse_degrees(fmt::format("one is {}, among {} nodes", largest, nodes));
  if (surplus != 0)
    refuse_degrees(fmt::format("the sums of their two sides differ by {}", std::abs(surplus)));

  // By in-degree: all nodes, and those in S.
  std::vector<std::int64_t> all(largest + 1);
  std::vector<std::int64_t> inside(largest + 1);
  for (const FitClass& c : classes) all[c.degree[in_side]] += c.nodes;
  std::int64_t size = 0;
  std::int64_t demand = 0;
  std::int64_t supply = 0;           // The sum of min(in-degree, size).
  std::int64_t reaching = nodes;     // The nodes with an in-degree of `size` or more.
  std::int64_t reaching_inside = 0;  // Those of them in S, which cannot link to themselves.
  record_face(classes, 0, 0);
  for (std::size_t top = 0; top < classes.size(); ++top) {
    const FitClass& c = classes[top];
    for (std::int64_t passed = size; passed < std::min(size + c.nodes, largest + 1); ++passed) {
      supply += reaching -= all[passed];
      reaching_inside -= inside[passed];
    }
    size += c.nodes;
    demand += c.nodes * c.degree[out_side];
    inside[c.degree[in_side]] += c.nodes;
    if (c.degree[in_side] >= size) reaching_inside += c.nodes;
    if (demand > supply - reaching_inside) {
      refuse_degrees(fmt::format("the {} largest add up to {}, and the nodes can give them only {}",
                                 size, demand, supply - reaching_inside));
    }
    if (demand == supply - reaching_inside) record_face(classes, top + 1, size);
  }
}

void count_partners(std::vector<FitClass>& classes, Side side) {
  struct Partners {
    std::int64_t free = 0;
    std::int64_t fixed = 0;
  };
  // By the level that a node needs for them to be free.
  std::map<std::int32_t, Partners> partners;
  for (const FitClass& c : classes) {
    partners[-c.level.at(1 - side)].free += c.nodes;
    partners.try_emplace(c.level.at(side));
  }
  std::int64_t below = 0;
  for (auto& [level, count] : partners) below = (count.fixed = below) + count.free;
  for (FitClass& c : classes) {
    const std::int32_t loop = c.level[out_side] + c.level[in_side];
    const Partners& count = partners[c.level.at(side)];
    c.fixed_links.at(side) = count.fixed - (loop > 0 ? 1 : 0);
    c.free_partners.at(side) = count.free - (loop == 0 ? 1 : 0);
  }
}

}  // namespace

DegreeClasses classify_degrees(std::span<const std::uint32_t> out,
                               std::span<const std::uint32_t> in) {
  DegreeClasses result = count_degrees(out, in);
  set_levels(result.classes, std::ssize(out));
  for (const Side side : {out_side, in_side}) count_partners(result.classes, side);
  return result;
}

DegreeClasses classify_degrees(std::span<const std::uint32_t> degrees) {
  const std::uint64_t total = std::accumulate(degrees.begin(), degrees.end(), std::uint64_t{0});
  if (total % 2 != 0) refuse_degrees(fmt::format("their sum, {}, is odd", total));
  return classify_degrees(degrees, degrees);
}

}  // namespace fermigraph
