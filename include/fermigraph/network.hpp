#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "fermigraph/edge.hpp"

namespace fermigraph {

/// Where a file places its nodes.
struct Coordinates {
  std::size_t dimensions = 0;  ///< 0 if it places none.
  bool geographic = false;     ///< Latitude, then longitude, in degrees.
  std::vector<double> values;  ///< Node by node; NaN for a node without a place.
};

/// Of a bipartite graph, which is undirected. The nodes of the first layer come first.
using LayerSizes = std::optional<std::array<Node, 2>>;

/// A simple graph: no loops and no repeated edges.
struct Network {
  Node nodes = 0;
  bool directed = false;
  std::vector<Edge> edges;
  std::vector<double> weights;      ///< One for each edge, or none.
  std::vector<std::string> labels;  ///< One for each node, or none if nodes go by their numbers.

  std::uint64_t self_loops_dropped = 0;
  std::uint64_t repeats_merged = 0;
  std::uint64_t pairs_listed_both_ways = 0;  ///< Of an undirected network.
  /// Nothing said whether it is directed, and it listed some pairs both ways and others not.
  bool direction_unclear = false;
  /// Its nodes are those that its edges name, so an isolated one could not have been seen.
  bool nodes_from_edges = false;
  std::vector<std::string> notes;  ///< What was assumed in reading it.

  LayerSizes layer_sizes;
  Coordinates coordinates;
};

/// Drops loops, merges repeats and sorts the edges.
Network make_network(Node nodes, std::vector<Edge> edges, bool directed = false);

/// The same, with a finite weight for each edge. The weights of repeats are summed.
Network make_weighted_network(Node nodes, std::vector<Edge> edges, std::vector<double> weights,
                              bool directed = false);

struct ReadOptions {
  std::optional<bool> directed;  ///< Overrides what the file declares.
  /// Source, target and perhaps weight, by name or by position from 1.
  std::vector<std::string> columns;
  std::optional<bool> header;         ///< Whether the first row names the columns.
  std::optional<bool> comments;       ///< Whether `#` and `%` start comments among the rows.
  std::optional<std::uint64_t> pick;  ///< The sample to take from a table of several.
  bool weighted = false;              ///< An edge without a readable weight is an error.
  bool bipartite = false;             ///< Sources and targets, or rows and columns, are two layers.
  bool drop_zero_weights = false;     ///< A listed pair of weight 0 is no edge.
  std::string format;                 ///< One of `network_formats()`; if empty, the file shows it.
};

/// A network as a caller holds it, with any loops and repeats.
struct ListedEdges {
  std::uint64_t nodes = 0;
  std::vector<Edge> edges;
  std::vector<double> weights;  ///< One for each edge, NaN where it is missing; or none.
  std::vector<std::string> labels;
  std::optional<bool> directed;     ///< If the caller's own type says so.
  std::optional<Node> first_layer;  ///< Its size, if the network is bipartite.
  bool matrix = false;  ///< They are cells: 0 is no edge, and a symmetric matrix is undirected.
};

/// Applies the rules of `read_network` on direction, weights, layers, loops and repeats.
Network make_network(ListedEdges listed, const ReadOptions& options);

/// The names of the formats that can be read.
std::vector<std::string> network_formats();

/// Reads a network, which may be compressed with gzip. The path `-` is standard input.
Network read_network(const std::filesystem::path& path, const ReadOptions& options = {});

}  // namespace fermigraph
