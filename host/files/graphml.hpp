// The parts of a GraphML file of one graph.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "fermigraph/network.hpp"
#include "host/files/edge_text.hpp"
#include "host/files/output_file.hpp"

namespace fermigraph {

/// Writes all that precedes the edges. A node's id is its label, or else its number. Its
/// layer is the attribute `bipartite`, as in networkx.
void write_graphml_nodes(OutputFile& file, Node nodes, bool directed, const LayerSizes& layers,
                         std::span<const std::string> labels);

inline constexpr std::string_view graphml_edge_prefix = "<edge source=\"";
/// Its `escape` throws on a label that XML cannot hold.
EdgeStyle graphml_edge_style();
inline constexpr std::string_view graphml_ending = "</graph>\n</graphml>\n";

}  // namespace fermigraph
