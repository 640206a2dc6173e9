#include "host/files/declarations.hpp"

#include <fmt/core.h>

#include "host/files/row_scanner.hpp"
#include "host/files/text.hpp"
#include "host/support/json.hpp"

namespace fermigraph {
namespace {

constexpr std::array<std::string_view, 2> isolated_prefixes{"Isolated node: ",
                                                            "Isolated node of layer 2: "};

bool read_isolated(const InputText& input, std::string_view comment, Declarations& declared) {
  for (std::size_t layer = 0; layer < isolated_prefixes.size(); ++layer) {
    const std::string_view prefix = isolated_prefixes.at(layer);
    if (!comment.starts_with(prefix)) continue;
    declared.isolated.at(layer).push_back(read_quoted_label(input, comment.substr(prefix.size())));
    return true;
  }
  return false;
}

std::vector<std::string> words_of(std::string_view comment) {
  // A spreadsheet pads comments with delimiters.
  const std::string line = lower_case(comment.substr(0, comment.find_last_not_of(",;") + 1)) + '\n';
  RowScanner scanner({line.data(), line.size() - 1}, ' ');
  Row row;
  scanner.next(row);
  return {row.fields.begin(), row.fields.end()};
}

}  // namespace

Declarations read_declarations(const InputText& input, std::span<const std::string_view> comments) {
  Declarations declared;
  for (const std::string_view comment : comments) {
    if (read_isolated(input, comment, declared)) continue;
    const std::vector<std::string> words = words_of(comment);
    if (words.empty()) continue;
    const std::string& first = words[0];
    if (first == "bip" || first == "sym" || first == "asym") {
      declared.directed = first == "asym";
      declared.bipartite = first == "bip";
      declared.konect = true;
    } else if (declared.konect && words.size() == 3 && parse_count(first) &&
               (declared.bipartite || words[1] == words[2])) {
      declared.edges = parse_count(first);
      declared.nodes = parse_count(words[1]);
      declared.nodes_place = comment.data();
      if (declared.bipartite) declared.second_layer = parse_count(words[2]);
    } else if ((first == "directed" || first == "undirected") && !declared.directed &&
               (words.size() == 1 || words[1].starts_with("graph") ||
                words[1].starts_with("network"))) {
      declared.directed = first == "directed";
    } else if (first == "nodes:" && words.size() > 1) {
      declared.nodes = parse_count(words[1]);
      declared.nodes_place = comment.data();
      if (words.size() > 3 && words[2] == "edges:") declared.edges = parse_count(words[3]);
    } else if (first == "layers:" && words.size() == 3 &&
               opens_with_own_declarations(input.view())) {
      declared.bipartite = true;
      declared.nodes = parse_count(words[1]);
      declared.second_layer = parse_count(words[2]);
    }
  }
  return declared;
}

std::string format_declarations(const Declarations& declarations) {
  std::string text =
      fmt::format("# {} graph\n# Nodes: {} Edges: {}\n",
                  declarations.directed == true ? "Directed" : "Undirected",
                  declarations.nodes.value_or(0) + declarations.second_layer.value_or(0),
                  declarations.edges.value_or(0));
  if (const auto second = declarations.second_layer)
    text += fmt::format("# Layers: {} {}\n", declarations.nodes.value_or(0), *second);
  for (std::size_t layer = 0; layer < isolated_prefixes.size(); ++layer) {
    for (const std::string& label : declarations.isolated.at(layer))
      text += fmt::format("# {}{}\n", isolated_prefixes.at(layer), quote_label(label));
  }
  return text;
}

bool opens_with_own_declarations(std::string_view text) {
  return text.starts_with("# Directed graph\n# Nodes: ") ||
         text.starts_with("# Undirected graph\n# Nodes: ");
}

std::string quote_label(const std::string& label) { return Json(label).dump(); }

std::string read_quoted_label(const InputText& input, std::string_view text) {
  const Json label = text.starts_with('"') ? Json::parse(text, nullptr, false) : Json();
  if (!label.is_string()) input.fail(text.data(), "a label in a comment must be in quotes");
  return label.get<std::string>();
}

}  // namespace fermigraph
