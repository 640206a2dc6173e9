// GraphML 1.0. Nested graphs are flattened, and ports are ignored.
#include "host/files/graphml.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <new>
#include <pugixml.hpp>
#include <utility>

#include "fermigraph/errors.hpp"
#include "host/files/formats.hpp"
#include "host/files/limits.hpp"
#include "host/files/node_list.hpp"
#include "host/files/text.hpp"
#include "host/support/memory.hpp"

namespace fermigraph {
namespace {

/// Without a namespace's prefix.
std::string_view name_of(pugi::xml_node element) {
  const std::string_view name = element.name();
  return name.substr(name.find(':') + 1);
}

/// A comment or a CDATA section may cut an element's text in pieces.
std::string text_of(pugi::xml_node element) {
  std::string text;
  for (const pugi::xml_node piece : element.children()) text += piece.value();
  return text;
}

class GraphmlReader {
 public:
  GraphmlReader(const InputText& input, const ReadOptions& options, Listing& listing)
      : input_(input), listing_(listing), nodes_(input, options, listing) {}

  void read() {
    const pugi::xml_node graph = find_graph();
    read_graph(graph, std::nullopt, 0);
    nodes_.end_nodes();
    listing_.directed = default_direction(graph);
    const bool any_stated = std::ranges::any_of(edges_, [&](const auto& entry) {
      return direction_of(entry.first, entry.second).has_value();
    });
    for (const auto& [edge, by_default] : edges_) {
      nodes_.add_edge(edge.attribute("source").value(), edge.attribute("target").value(),
                      attributes_of(edge, edge_defaults_), place_of(edge));
      if (any_stated)
        listing_.direct_last(direction_of(edge, by_default).value_or(false), place_of(edge));
    }
  }

 private:
  [[nodiscard]] const char* place_at(std::ptrdiff_t offset) const {
    return input_.view().data() + std::clamp<std::ptrdiff_t>(offset, 0, std::ssize(input_.view()));
  }
  [[nodiscard]] const char* place_of(pugi::xml_node element) const {
    return place_at(element.offset_debug());
  }
  [[noreturn]] void fail(pugi::xml_node element, std::string_view message) const {
    input_.fail(place_of(element), message);
  }

  pugi::xml_node find_graph() {
    const std::string_view text = input_.view();
    require_memory(8.0 * static_cast<double>(text.size()), "reading " + input_.name(),
                   "export it as an edge list");
    const pugi::xml_parse_result parsed = document_.load_buffer(
        text.data(), text.size(), pugi::parse_default | pugi::parse_ws_pcdata_single,
        pugi::encoding_utf8);
    if (parsed.status == pugi::status_out_of_memory) throw std::bad_alloc();
    if (!parsed) {
      input_.fail(place_at(parsed.offset),
                  "the XML is damaged or cut short: " + lower_case(parsed.description()));
    }
    const pugi::xml_node root = document_.document_element();
    if (name_of(root) != "graphml") {
      fail(root, fmt::format("its XML starts with {} and not graphml; export it as GraphML",
                             excerpt(name_of(root))));
    }
    if (!root.next_sibling().empty()) {
      fail(root.next_sibling(), "a second document starts here; keep one in the file");
    }
    pugi::xml_node graph;
    for (const pugi::xml_node child : root.children()) {
      if (name_of(child) == "key") read_key(child);
      if (name_of(child) != "graph") continue;
      if (!graph.empty()) fail(child, "a second graph starts here; keep one in the file");
      graph = child;
    }
    if (graph.empty()) fail(root, "there is no graph in it");
    return graph;
  }

  void read_key(pugi::xml_node key) {
    const std::string_view id = key.attribute("id").value();
    const Attribute attribute = find_attribute(key.attribute("attr.name").as_string(id.data()));
    const std::string_view domain = key.attribute("for").as_string("all");
    keys_[id] = attribute;
    for (const pugi::xml_node child : key.children()) {
      if (name_of(child) != "default" || attribute == Attribute::other) continue;
      if (text_of(child).size() > max_label_bytes) fail(child, "this default is too long");
      if (domain == "node" || domain == "all") node_defaults_[attribute] = text_of(child);
      if (domain == "edge" || domain == "all") edge_defaults_[attribute] = text_of(child);
    }
  }

  [[nodiscard]] Attributes attributes_of(pugi::xml_node element, Attributes attributes) const {
    for (const pugi::xml_node data : element.children()) {
      if (name_of(data) != "data") continue;
      // Some writers use keys that they never declare.
      const std::string_view id = data.attribute("key").value();
      const auto key = keys_.find(id);
      attributes[key == keys_.end() ? find_attribute(id) : key->second] = text_of(data);
    }
    return attributes;
  }

  [[nodiscard]] std::optional<bool> default_direction(pugi::xml_node graph) const {
    const std::string_view word = graph.attribute("edgedefault").value();
    if (word.empty()) return std::nullopt;
    if (word != "directed" && word != "undirected") {
      fail(graph, fmt::format("edgedefault is {}; use directed or undirected", excerpt(word)));
    }
    return word == "directed";
  }

  [[nodiscard]] std::optional<bool> direction_of(pugi::xml_node edge,
                                                 std::optional<bool> by_default) const {
    const std::string_view word = edge.attribute("directed").value();
    if (word.empty()) return by_default;
    if (word == "true" || word == "1") return true;
    if (word == "false" || word == "0") return false;
    fail(edge, fmt::format("directed is {}; use true or false", excerpt(word)));
  }

  void read_graph(pugi::xml_node graph, std::optional<bool> directed, std::size_t depth) {
    if (depth > max_nesting) fail(graph, fmt::format("graphs nest over {} deep", max_nesting));
    if (const std::optional<bool> own = default_direction(graph)) directed = own;
    for (const pugi::xml_node child : graph.children()) {
      const std::string_view name = name_of(child);
      if (name == "hyperedge") fail(child, "a hyperedge is no pair; export the network with edges");
      if (name == "locator") fail(child, "the graph lies in another file; read that one");
      if (name == "node") read_node(child);
      if (name == "edge") edges_.emplace_back(child, directed);
      for (const pugi::xml_node inner : child.children()) {
        if (name == "data" || name_of(inner) != "graph") continue;
        if (!std::exchange(nested_, true)) {
          listing_.notes.emplace_back(
              "nested graphs are read as one, with the nodes that hold them");
        }
        read_graph(inner, directed, depth + 1);
      }
    }
  }

  void read_node(pugi::xml_node node) {
    nodes_.add_node(node.attribute("id").value(), attributes_of(node, node_defaults_),
                    place_of(node));
  }

  const InputText& input_;
  Listing& listing_;
  NodeList nodes_;
  pugi::xml_document document_;
  tsl::robin_map<std::string_view, Attribute> keys_;
  Attributes node_defaults_;
  Attributes edge_defaults_;
  /// With their graph's direction. They wait, since an edge may come before its nodes.
  std::vector<std::pair<pugi::xml_node, std::optional<bool>>> edges_;
  bool nested_ = false;
};

/// For an attribute, in which a reader would turn a plain tab or line ending into a blank.
std::string escape(const std::string& label) {
  const auto refuse = [&] {
    throw InputError(fmt::format(
        "the label {} has a control character, which GraphML cannot hold; use another format",
        excerpt(label)));
  };
  if (label.contains("\uFFFE") || label.contains("\uFFFF")) refuse();
  std::string text;
  for (const char c : label) {
    if (std::string_view("&<>\"\t\n\r").contains(c)) {
      text += fmt::format("&#{};", static_cast<int>(c));
    } else {
      if (static_cast<unsigned char>(c) < ' ') refuse();
      text += c;
    }
  }
  return text;
}

}  // namespace

void write_graphml_nodes(OutputFile& file, Node nodes, bool directed, const LayerSizes& layers,
                         std::span<const std::string> labels) {
  std::string text = fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
      "<graphml xmlns=\"http://graphml.graphdrawing.org/xmlns\">\n"
      "{}<graph edgedefault=\"{}\">\n",
      layers ? "<key id=\"b\" for=\"node\" attr.name=\"bipartite\" attr.type=\"int\"/>\n" : "",
      directed ? "directed" : "undirected");
  for (Node node = 0; node < nodes; ++node) {
    text += "<node id=\"";
    text += labels.empty() ? std::to_string(node) : escape(labels[node]);
    text += layers ? fmt::format("\"><data key=\"b\">{:d}</data></node>\n", node >= (*layers)[0])
                   : "\"/>\n";
    if (text.size() > 1 << 20) file.write(std::exchange(text, {}));
  }
  file.write(text);
}

EdgeStyle graphml_edge_style() { return {"\" target=\"", "\"/>\n", escape}; }

void read_graphml(const InputText& input, const ReadOptions& options, Listing& listing) {
  GraphmlReader(input, options, listing).read();
}

}  // namespace fermigraph
