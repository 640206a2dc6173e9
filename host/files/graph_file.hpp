// The formats in which sampled graphs are written.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <span>

#include "fermigraph/sampling.hpp"

namespace fermigraph {

/// A file of one or more graphs, being written.
class GraphFile {
 public:
  GraphFile() = default;
  GraphFile(const GraphFile&) = delete;
  GraphFile& operator=(const GraphFile&) = delete;
  virtual ~GraphFile() = default;

  virtual void write(std::span<const GraphPiece> pieces) = 0;
  virtual void commit() = 0;
};

/// What a file of one graph states before its edges.
struct GraphOutline {
  std::uint64_t edges = 0;
  std::vector<std::uint8_t> linked;  ///< For each node of a model with labels or layers.
};

struct GraphFormat {
  using Open =
      std::function<std::unique_ptr<GraphFile>(const std::filesystem::path&, const GraphOutline*)>;

  /// Opens a file for an ensemble or, given its outline, for one graph. Any thread may call it.
  Open open;
  bool needs_outline = false;  ///< If not, an empty one will do.
  double least_bytes_per_edge = 0;
  bool holds_ensemble = true;  ///< If not, a file holds one graph.
};

/// By the extension of `path`. `model` outlives the result.
GraphFormat graph_format(const Model& model, const std::filesystem::path& path);

}  // namespace fermigraph
