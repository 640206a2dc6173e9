// Tells the formats of network files apart.
#include "host/files/formats.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <new>

#include "fermigraph/errors.hpp"
#include "host/files/declarations.hpp"
#include "host/files/lines.hpp"
#include "host/files/text.hpp"
#include "host/support/memory.hpp"

namespace fermigraph {
namespace {

struct Format {
  std::string_view name;
  void (*read)(const InputText&, const ReadOptions&, Listing&);
};

constexpr std::array<Format, 7> formats{{{"edges", read_edge_list},
                                         {"matrix", read_matrix_table},
                                         {"mtx", read_matrix_market},
                                         {"graphml", read_graphml},
                                         {"gml", read_gml},
                                         {"pajek", read_pajek},
                                         {"metis", read_metis}}};

/// The first statements, in lower case and without blanks or comments.
std::string opening_of(const InputText& input) {
  constexpr std::size_t enough = 400;
  std::string opening;
  Lines lines(input.view());
  for (std::string_view line; opening.size() < enough && lines.next_filled(line);) {
    const std::string start = lower_case(trim(line).substr(0, enough));
    const bool banner = start.starts_with("%%matrixmarket") || start.starts_with("%matrixmarket");
    if (start.find_first_of("#%") == 0 && !banner) continue;
    std::ranges::copy_if(start, std::back_inserter(opening),
                         [](char c) { return c != ' ' && c != '\t'; });
  }
  return opening;
}

std::string_view find_format(const InputText& input, const ReadOptions& options) {
  if (opens_with_own_declarations(input.view())) return "edges";
  const std::string opening = opening_of(input);
  const auto opens = [&](std::initializer_list<std::string_view> signs) {
    return std::ranges::any_of(signs, [&](std::string_view s) { return opening.starts_with(s); });
  };
  std::filesystem::path name = lower_case(input.name());
  if (name.extension() == ".gz") name = name.stem();
  const std::string extension = name.extension().string();

  if (opens({"%%matrixmarket", "%matrixmarket"}) || extension == ".mtx") return "mtx";
  if (opens({"<?xml", "<graphml", "<gexf", "<!--", "<!doctype"}) || extension == ".graphml") {
    return "graphml";
  }
  if (opens({"*vertices", "*network"})) return "pajek";
  const bool gml_preamble =
      opens({"creator\"", "version", "comment\""}) && opening.contains("graph[");
  if (opens({"graph["}) || gml_preamble || extension == ".gml") return "gml";
  const auto refuse = [&](std::string_view what) {
    input.fail(
        fmt::format("this is {}, which cannot be read; export it as an edge list or as "
                    "GraphML, or add --format edges if it is an edge list",
                    what));
  };
  if (opens({"{\"", "[[", "[{"})) refuse("JSON");
  const bool braces = opens({"digraph", "graph", "strict"}) && opening.find('{') < 40 &&
                      !opening.contains("{'") && !opening.contains("{}");
  if (braces || extension == ".dot" || extension == ".gv") {
    refuse("Graphviz's DOT");
  }
  if (opens({"dln=", "dlformat="})) refuse("UCINET's DL");
  if (opens({"nodedef>"})) refuse("GDF");
  if (extension == ".adjlist") refuse("an adjacency list");
  if (!options.columns.empty()) return "edges";
  if (extension == ".graph" || extension == ".metis" || is_metis(input)) return "metis";
  return is_matrix_table(input, options) ? "matrix" : "edges";
}

}  // namespace

std::vector<std::string> network_formats() {
  std::vector<std::string> names;
  names.reserve(formats.size());
  for (const Format& format : formats) names.emplace_back(format.name);
  return names;
}

Network read_network(const InputText& input, const ReadOptions& options) {
  if (input.view().empty()) input.fail("it is empty, so there is no edge in it");
  const std::string_view name =
      options.format.empty() ? find_format(input, options) : std::string_view(options.format);
  const auto* format = std::ranges::find(formats, name, &Format::name);
  if (format == formats.end()) {
    throw InputError(fmt::format("--format is {}; use one of {}", excerpt(name),
                                 fmt::join(network_formats(), ", ")));
  }
  if (name != "edges" && (!options.columns.empty() || options.pick)) {
    input.fail(fmt::format("--columns and --pick apply to edge lists, and its format is {}", name));
  }
  Listing listing(input, options);
  format->read(input, options, listing);
  return listing.finish();
}

Network read_network(const std::filesystem::path& path, const ReadOptions& options) {
  try {
    return read_network(InputText(path), options);
  } catch (const std::bad_alloc&) {
    throw InputError(fmt::format("{} does not fit in the {} of memory that there is", path.string(),
                                 format_bytes(static_cast<double>(memory_limit()))));
  }
}

}  // namespace fermigraph
