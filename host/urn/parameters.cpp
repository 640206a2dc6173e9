// An urn of one or two classes, from the command line's options.
#include <fmt/core.h>

#include "fermigraph/errors.hpp"
#include "fermigraph/urn.hpp"

namespace fermigraph {

Urn make_urn(const UrnParameters& p) {
  if (!p.file.empty()) {
    if (p.edges || p.nodes || p.dominant || p.initial || p.directed || p.weights ||
        p.dominant_weights) {
      throw InputError(
          "--urn describes the whole urn; of the other urn options, give only --steps");
    }
    return read_urn(p.file);
  }
  if (p.edges.has_value() == p.nodes.has_value())
    throw InputError("give one of --edges, --nodes and --urn");
  if (p.directed && !p.nodes) throw InputError("--directed needs --nodes");
  if (p.dominant.has_value() != p.dominant_weights.has_value()) {
    throw InputError("--dominant and --dominant-weights go together; give both or neither");
  }
  const std::uint64_t count = p.nodes ? urn_pairs(*p.nodes, p.directed) : p.edges.value_or(0);
  if (count < 2) throw InputError(fmt::format("an urn needs 2 edges or more, not {}", count));
  Urn urn{{{count, p.initial.value_or(1), p.weights.value_or(WeightLaw("constant:1"))}},
          p.nodes.value_or(0),
          p.directed};
  if (!p.dominant || !p.dominant_weights) return urn;
  if (*p.dominant == 0 || *p.dominant >= count) {
    throw InputError(fmt::format("--dominant is {}; use 1 to {}", *p.dominant, count - 1));
  }
  const UrnClass first{*p.dominant, p.initial.value_or(1), *p.dominant_weights};
  const double other_mean = urn.classes[0].weights.mean();
  if (first.weights.mean() < other_mean * (1 - equal_mean_tolerance)) {
    throw InputError(fmt::format(
        "--dominant-weights has mean {:g}, below the {:g} of --weights; exchange the two",
        first.weights.mean(), other_mean));
  }
  urn.classes[0].edges -= first.edges;
  urn.classes.insert(urn.classes.begin(), first);
  return urn;
}

std::vector<std::filesystem::path> files_of(const UrnParameters& parameters, const Urn& urn) {
  std::vector<std::filesystem::path> files{parameters.file};
  for (const UrnClass& c : urn.classes) {
    if (!c.weights.file().empty()) files.push_back(c.weights.file());
  }
  return files;
}

}  // namespace fermigraph
