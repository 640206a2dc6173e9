#include "host/files/graph_file.hpp"

#include <fmt/core.h>

#include <array>

#include "fermigraph/errors.hpp"
#include "host/files/declarations.hpp"
#include "host/files/edge_text.hpp"
#include "host/files/graphml.hpp"
#include "host/files/matrix_market.hpp"
#include "host/files/npz.hpp"
#include "host/files/text.hpp"
#include "host/network/nodes.hpp"
#include "host/support/parallel.hpp"

namespace fermigraph {
namespace fs = std::filesystem;
namespace {

/// What surrounds the edges in a text format.
struct TextLayout {
  EdgeText edges;
  /// Writes what precedes them. The outline is null in a table of all samples.
  std::function<void(OutputFile&, const GraphOutline*)> begin;
  std::string after_sample;  ///< Follows its number, with which a line of that table starts.
  std::string line_prefix;   ///< Starts a line in a file of one graph.
  std::string_view ending;
};

class TextFile final : public GraphFile {
 public:
  TextFile(const fs::path& path, const GraphOutline* outline,
           std::shared_ptr<const TextLayout> layout)
      : file_(path), layout_(std::move(layout)), numbered_(outline == nullptr) {
    layout_->begin(file_, outline);
  }

  /// In each wave one thread writes the text of the last, while the others format the next.
  void write(std::span<const GraphPiece> pieces) override {
    const std::vector<std::vector<GraphPiece>> blocks = blocks_of(pieces);
    const std::size_t wave = blocks.size() > 32 ? 4 * thread_count() : 1;
    std::vector<Buffer<char>> ready(wave);
    std::vector<Buffer<char>> coming(wave);
    for (std::size_t first = 0; first < blocks.size() + wave; first += wave) {
      parallel_for(wave + 1, std::min(wave, thread_count()), [&](std::size_t, std::size_t task) {
        if (task == 0) {
          for (const Buffer<char>& text : ready) file_.write({text.data(), text.size()});
          return;
        }
        coming[task - 1].resize(0);
        if (first + task <= blocks.size()) format(blocks[first + task - 1], coming[task - 1]);
      });
      std::swap(ready, coming);
    }
  }

  void commit() override {
    file_.write(layout_->ending);
    file_.commit();
  }

 private:
  static std::vector<std::vector<GraphPiece>> blocks_of(std::span<const GraphPiece> pieces) {
    constexpr std::size_t block_edges = 1 << 13;
    std::vector<std::vector<GraphPiece>> blocks;
    std::size_t room = 0;
    for (GraphPiece piece : pieces) {
      while (!piece.edges.empty()) {
        if (room == 0) {
          blocks.emplace_back();
          room = block_edges;
        }
        const std::size_t taken = std::min(room, piece.edges.size());
        blocks.back().push_back({piece.sample, piece.edges.first(taken)});
        piece.edges = piece.edges.subspan(taken);
        room -= taken;
      }
    }
    return blocks;
  }

  void format(std::span<const GraphPiece> block, Buffer<char>& out) const {
    for (const GraphPiece& piece : block) {
      const std::string prefix =
          numbered_ ? std::to_string(piece.sample) + layout_->after_sample : layout_->line_prefix;
      layout_->edges.append(out, prefix, piece.edges);
    }
  }

  OutputFile file_;
  std::shared_ptr<const TextLayout> layout_;
  bool numbered_;
};

class NpzFile final : public GraphFile {
 public:
  NpzFile(const fs::path& path, const Model& model) : writer_(path), model_(model) {
    writer_.begin_array("edges");
  }

  /// The pieces of one batch lie end to end.
  void write(std::span<const GraphPiece> pieces) override {
    const std::int64_t before = offsets_.back();
    if (offsets_.size() == 1) first_sample_ = static_cast<std::int64_t>(pieces.front().sample);
    for (const GraphPiece& piece : pieces) {
      if (piece.first) offsets_.push_back(offsets_.back());
      offsets_.back() += std::ssize(piece.edges);
    }
    writer_.append(std::as_bytes(std::span(pieces.front().edges.data(),
                                           static_cast<std::size_t>(offsets_.back() - before))));
  }

  void commit() override {
    // Signed types, since NumPy turns a mixture of signed and unsigned into floats.
    writer_.end_array("<i4", fmt::format("({}, 2)", offsets_.back()));
    writer_.add_array("offsets", "<i8", fmt::format("({},)", offsets_.size()),
                      std::as_bytes(std::span(offsets_)));
    add_scalar("nodes", "<i8", std::int64_t{model_.nodes()});
    add_scalar("directed", "|b1", model_.directed());
    add_scalar("first_sample", "<i8", first_sample_);
    if (const LayerSizes layers = model_.layer_sizes()) {
      const std::array<std::int64_t, 2> sizes{(*layers)[0], (*layers)[1]};
      writer_.add_array("layer_sizes", "<i8", "(2,)", std::as_bytes(std::span(sizes)));
    }
    if (!model_.labels().empty()) writer_.add_strings("labels", model_.labels());
    writer_.commit();
  }

 private:
  template <class T>
  void add_scalar(std::string name, std::string_view type, T value) {
    writer_.add_array(std::move(name), type, "()", std::as_bytes(std::span(&value, 1)));
  }

  NpzWriter writer_;
  const Model& model_;
  std::vector<std::int64_t> offsets_{0};
  std::int64_t first_sample_ = 0;
};

TextLayout table_layout(const Model& model, char delimiter) {
  const auto begin = [&model, delimiter](OutputFile& file, const GraphOutline* outline) {
    if (outline == nullptr) {
      file.write(fmt::format("sample{0}source{0}target\n", delimiter));
      return;
    }
    Declarations declarations{model.directed(), model.nodes(), outline->edges, {}};
    if (const LayerSizes layers = model.layer_sizes()) {
      declarations.nodes = (*layers)[0];
      declarations.second_layer = (*layers)[1];
    }
    for (std::size_t node = 0; node < outline->linked.size(); ++node) {
      if (outline->linked[node] != 0) continue;
      declarations.isolated.at(node < declarations.nodes ? 0 : 1)
          .push_back(label_of(model.labels(), node));
    }
    // Readers of tab-separated edge lists expect no header, and readers of CSV expect one.
    file.write(format_declarations(declarations) +
               (delimiter == ',' ? "source,target\n" : "# source\ttarget\n"));
  };
  return {EdgeText(model.labels(), delimiter), begin, {delimiter}};
}

/// A symmetric matrix is stored by its lower triangle. Two layers are the rows and the columns.
TextLayout matrix_market_layout(const Model& model) {
  const LayerSizes layers = model.layer_sizes();
  return {EdgeText({}, {.between = " ",
                        .first_number = 1,
                        .first_target = layers ? (*layers)[0] : 0,
                        .target_first = !model.directed() && !layers}),
          [&model](OutputFile& file, const GraphOutline* outline) {
            file.write(matrix_market_header(model.nodes(), outline->edges, model.directed(),
                                            model.layer_sizes(), model.labels()));
          }};
}

TextLayout graphml_layout(const Model& model) {
  return {EdgeText(model.labels(), graphml_edge_style()),
          [&model](OutputFile& file, const GraphOutline* /*outline*/) {
            write_graphml_nodes(file, model.nodes(), model.directed(), model.layer_sizes(),
                                model.labels());
          },
          "", std::string(graphml_edge_prefix), graphml_ending};
}

GraphFormat::Open text_opener(TextLayout layout) {
  return [shared = std::make_shared<const TextLayout>(std::move(layout))](
             const fs::path& name, const GraphOutline* outline) {
    return std::make_unique<TextFile>(name, outline, shared);
  };
}

}  // namespace

GraphFormat graph_format(const Model& model, const fs::path& path) {
  const std::string extension = lower_case(path.extension().string());
  if (extension == ".npz") {
    return {[&model](const fs::path& name, const GraphOutline* /*outline*/) {
              return std::make_unique<NpzFile>(name, model);
            },
            false, sizeof(Edge)};
  }
  // Nine tenths of the numbers below N have at least as many digits as N/10.
  const double numbers = 1.8 * static_cast<double>(std::to_string(model.nodes() / 10).size());
  const double ends = model.labels().empty() ? numbers : 2;
  if (extension == ".csv" || extension == ".tsv" || extension == ".txt") {
    return {text_opener(table_layout(model, extension == ".csv" ? ',' : '\t')), true, 2 + ends};
  }
  if (extension == ".mtx")
    return {text_opener(matrix_market_layout(model)), true, 2 + numbers, false};
  if (extension == ".graphml") return {text_opener(graphml_layout(model)), false, 28 + ends, false};
  throw InputError(fmt::format("--output is {}; end it in .csv, .tsv, .txt, .npz, .mtx or .graphml",
                               path.string()));
}

}  // namespace fermigraph
