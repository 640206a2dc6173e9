// METIS's graph files: a line "nodes edges [fmt [ncon]]", then
// for each node a line of its neighbours.
#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "fermigraph/errors.hpp"
#include "host/files/formats.hpp"
#include "host/files/lines.hpp"
#include "host/files/text.hpp"

namespace fermigraph {
namespace {

constexpr std::string_view way_out =
    "if this is an edge list rather than METIS, add --format edges";

struct Header {
  std::uint64_t nodes = 0;
  std::uint64_t edges = 0;
  std::uint64_t node_values = 0;  ///< A size and weights, before the neighbours.
  bool edge_weights = false;
};

/// An empty line is no comment: it is a node without neighbours.
bool next_line(Lines& lines, std::string_view& line) {
  while (lines.next(line)) {
    if (!trim(line).starts_with('%')) return true;
  }
  return false;
}

std::optional<Header> read_header(Lines& lines, std::string_view& line) {
  while (lines.next_filled(line) && trim(line).starts_with('%')) {
  }
  const auto nodes = parse_count(take_word(line));
  const auto edges = parse_count(take_word(line));
  const std::string_view flags = take_word(line);
  const std::string_view constraints = take_word(line);
  const auto weights = constraints.empty() ? 1 : parse_count(constraints);
  if (!nodes || !edges || !weights || flags.size() > 3 ||
      flags.find_first_not_of("01") != std::string_view::npos || !take_word(line).empty()) {
    return std::nullopt;
  }
  const std::uint64_t digits = parse_count(flags).value_or(0);
  return Header{*nodes, *edges, digits / 100 + digits / 10 % 10 * *weights, digits % 10 == 1};
}

void read_node(const InputText& input, const Header& header, Node node, std::string_view line,
               Listing& listing) {
  for (std::uint64_t i = 0; i < header.node_values; ++i) {
    if (!parse_number(take_word(line))) {
      input.fail(line.data(),
                 "the node's size or weight, which the first line promises, is missing");
    }
  }
  for (std::string_view word = take_word(line); !word.empty(); word = take_word(line)) {
    const Node neighbour = listing.node_from_one(word, header.nodes);
    const std::string_view text = header.edge_weights ? take_word(line) : "";
    const std::optional<double> weight = parse_number(text);
    if (header.edge_weights && !weight) {
      input.fail(word.data(), fmt::format("the edge to {} needs a number as its weight", word));
    }
    listing.add({node, neighbour}, weight, text, word.data());
  }
}

}  // namespace

void read_metis(const InputText& input, const ReadOptions& /*options*/, Listing& listing) {
  Lines lines(input.view());
  std::string_view line;
  const std::optional<Header> header = read_header(lines, line);
  const char* const first = line.data();
  if (!header) {
    input.fail(first,
               fmt::format("the first line must be 'nodes edges [fmt [ncon]]'; {}", way_out));
  }
  std::vector<const char*> starts;
  Lines rows = lines;
  while (next_line(rows, line) && (starts.size() < header->nodes || trim(line).empty())) {
    if (starts.size() < header->nodes) starts.push_back(line.data());
    line = {};
  }
  // The empty line of a last, isolated node is easily lost.
  const bool too_many =
      starts.size() == header->nodes && !trim(line).empty() && trim(line)[0] != '%';
  if (too_many || starts.size() + 1 < header->nodes) {
    input.fail(first, fmt::format("it declares {} nodes, and has lines for {}; {}", header->nodes,
                                  too_many ? "more" : std::to_string(starts.size()), way_out));
  }
  listing.declare_nodes(header->nodes, first);
  listing.kind = Listing::Kind::matrix;
  listing.directed = false;
  for (Node node = 0; node < starts.size() && next_line(lines, line); ++node) {
    read_node(input, *header, node, line, listing);
  }
  if (const std::optional<Edge> edge = listing.find_unmirrored()) {
    input.fail(starts[edge->source],
               fmt::format("node {0} lists {1}, but {1} does not list {0} alike; {2}",
                           edge->source + 1, edge->target + 1, way_out));
  }
  // Writers differ on whether a loop is listed once or twice.
  const std::uint64_t loops =
      std::ranges::count_if(listing.edges, [](Edge edge) { return edge.source == edge.target; });
  const std::uint64_t pairs = (listing.edges.size() - loops) / 2;
  if (header->edges < pairs || header->edges > pairs + loops) {
    input.fail(first,
               fmt::format("it declares {} edges and lists {}; {}", header->edges, pairs, way_out));
  }
  listing.label_from_one();
}

bool is_metis(const InputText& input) {
  constexpr int enough_lines = 200;
  Lines lines(input.view());
  std::string_view line;
  if (!read_header(lines, line)) return false;
  std::set<std::size_t> widths;
  for (int i = 0; i < enough_lines && next_line(lines, line); ++i) {
    std::size_t width = 0;
    while (!take_word(line).empty()) ++width;
    if (width != 0) widths.insert(width);
  }
  if (widths.empty() || widths == std::set<std::size_t>{2}) return false;
  try {
    const ReadOptions options;
    Listing trial(input, options);
    read_metis(input, options, trial);
    return true;
  } catch (const InputError&) {
    return false;
  }
}

}  // namespace fermigraph
