// Reads edge lists. Where a file could mean two things, it asks; it never picks one in silence.
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "host/files/declarations.hpp"
#include "host/files/edge_columns.hpp"
#include "host/files/formats.hpp"
#include "host/files/integer_pairs.hpp"
#include "host/files/label_index.hpp"
#include "host/files/sample_picker.hpp"
#include "host/files/table.hpp"
#include "host/files/text.hpp"

namespace fermigraph {
namespace {

using namespace std::string_view_literals;

constexpr std::array type_names{"type"sv};

/// The weight in a row that ends in networkx's {'weight': 2, ...}.
std::string_view weight_attribute(std::string_view row) {
  constexpr std::string_view key = "'weight':";
  const std::size_t at = row.find(key);
  if (at == std::string_view::npos) return {};
  row.remove_prefix(at + key.size());
  row = trim(row.substr(0, row.find_first_of(",})")));
  // NumPy's numbers print as np.float64(2.0).
  return row.substr(row.find('(') + 1);
}

/// Below the comments that fermigraph writes, even the labels "source" and "target" are an edge.
TableOptions table_options(const InputText& input, const ReadOptions& options) {
  TableOptions table = edge_table_options(options);
  if (table.header || !opens_with_own_declarations(input.view())) return table;
  if (Table(input, table).comments().back() == "source\ttarget") table.header = false;
  return table;
}

class EdgeListReader {
 public:
  EdgeListReader(const InputText& input, const ReadOptions& options, Listing& listing)
      : input_(input),
        options_(options),
        listing_(listing),
        table_(input, table_options(input, options)),
        declared_(read_declarations(input, table_.comments())),
        bipartite_(options.bipartite || declared_.bipartite),
        targets_(bipartite_ ? second_layer_ : sources_) {}

  void read() {
    listing_.notes = table_.notes();
    listing_.directed = declared_.directed;
    if (!table_.head().empty()) {
      columns_ = find_edge_columns(input_, table_, options_, declared_.konect, listing_.notes);
      const bool header_is_certain = options_.header || declared_.nodes;
      if (header_is_certain) table_.keep_rows_like_header();
      if (!header_is_certain) check_second_header();
      read_rows();
      if (!header_is_certain) check_first_row();
    }
    if (listing_.edges.empty() && !declared_.nodes) {
      input_.fail(options_.pick ? fmt::format("there is no edge of sample {}", *options_.pick)
                                : "there is no edge in it");
    }
    if (declared_.edges && *declared_.edges > listing_.edges.size()) {
      listing_.notes.push_back(
          fmt::format("the file declares {} edges but lists {}; is it cut short?", *declared_.edges,
                      listing_.edges.size()));
    }
    note_missing_values();
    for (const std::string& label : declared_.isolated[0]) sources_.key_of(label);
    for (const std::string& label : declared_.isolated[1]) targets_.key_of(label);
    if (bipartite_) {
      number_layers();
    } else {
      number_nodes();
    }
  }

 private:
  /// Edges whose labels have no keys yet.
  struct Waiting {
    std::vector<std::size_t> indices;
    std::vector<std::string_view> sources;
    std::vector<std::string_view> targets;
  };

  void read_rows() {
    SamplePicker picker(input_, table_, options_.pick);
    type_column_ = table_.find_column(type_names);
    const bool plain =
        table_.width() == 2 && columns_.source == 0 && !picker.has_column() && !options_.weighted;
    if (!options_.pick) reserve_for_rows(table_.rest(), listing_.edges);
    for (Row row; table_.next(row);) {
      if (picker.takes(row)) read_row(row);
      if (plain) {
        table_.seek(read_integer_pairs(table_.rest(), table_.delimiter(), sources_, targets_,
                                       listing_.edges));
      }
    }
    look_up_labels();
  }

  /// Many at a time, so that their cache misses overlap.
  void look_up_labels() {
    sources_.prefetch(waiting_.sources);
    targets_.prefetch(waiting_.targets);
    for (std::size_t i = 0; i < waiting_.indices.size(); ++i) {
      listing_.edges[waiting_.indices[i]] = {sources_.key_of(waiting_.sources[i]),
                                             targets_.key_of(waiting_.targets[i])};
    }
    waiting_.indices.clear();
    waiting_.sources.clear();
    waiting_.targets.clear();
  }

  void read_row(const Row& row) {
    const auto optional_field = [&](std::optional<std::size_t> column) {
      return column && *column < row.fields.size() ? row.fields[*column] : "";
    };
    if (row.fields.size() > std::max(table_.width(), widest_unnamed_edge_list)) check_surplus(row);
    waiting_.indices.push_back(listing_.edges.size());
    waiting_.sources.push_back(table_.field(row, columns_.source));
    waiting_.targets.push_back(table_.field(row, columns_.target));
    const std::string_view weight =
        columns_.attributes ? weight_attribute(row.text) : optional_field(columns_.weight);
    listing_.add({}, weight.empty() ? std::nullopt : table_.to_number(weight), weight,
                 row.text.data());
    if (waiting_.indices.size() == 128) look_up_labels();
    if (!type_column_) return;
    // Gephi gives each edge's direction.
    const std::string type = lower_case(optional_field(type_column_));
    if (type == "directed" || type == "undirected") {
      listing_.direct_last(type == "directed", row.text.data());
    }
  }

  /// A long row among short ones may list a node's neighbours, which must not pass for one edge.
  void check_surplus(const Row& row) const {
    const bool remark =
        std::ranges::any_of(std::span(row.fields).first(widest_unnamed_edge_list + 1),
                            [](std::string_view field) { return field.find_first_of("#{") == 0; });
    if (remark || !options_.columns.empty() || !table_.header().empty()) return;
    table_.fail(row,
                fmt::format("this row has {} fields and most have {}, as in an adjacency "
                            "list; give each edge a row, or add --columns 1,2 to ignore the rest",
                            row.fields.size(), table_.width()));
  }

  /// A row of units, or the lower row of a header, must not pass for an edge.
  void check_second_header() const {
    const std::vector<Row>& head = table_.head();
    const bool has_header = !table_.header().empty();
    if (head.size() < 2) return;
    // A word among a few numbers, or one that comes again, is likelier a label.
    const auto comes_again = [&](std::string_view word) {
      return std::any_of(head.begin() + 1, head.end(),
                         [&](const Row& row) { return std::ranges::contains(row.fields, word); });
    };
    const bool second = has_header ? table_.words_above_numbers(0) &&
                                         (table_.width() > 2 || head.size() > 3) &&
                                         std::ranges::none_of(head[0].fields, comes_again)
                                   : names_both_ends(head[1].fields);
    if (!second) return;
    const Row& row = head[has_header ? 0 : 1];
    table_.fail(
        row, fmt::format("{} looks like the second row of a header; keep one such row, or "
                         "add {} if this is an edge",
                         excerpt(row.text), has_header ? "--header" : "--header or --no-header"));
  }

  /// Two words that never come again may be a header, and a header whose words do may be an edge.
  void check_first_row() const {
    const auto& header = table_.header();
    const auto& edges = listing_.edges;
    const auto& fields = header.empty() ? table_.head().front().fields : header;
    if (std::max(columns_.source, columns_.target) >= fields.size() || edges.size() < 2) return;
    const std::array words{fields[columns_.source], fields[columns_.target]};
    const auto comes_again = [&](std::string_view word) {
      const std::optional<std::uint32_t> source = sources_.find_text(word);
      const std::optional<std::uint32_t> target = targets_.find_text(word);
      return (source || target) &&
             std::any_of(edges.begin() + (header.empty() ? 1 : 0), edges.end(),
                         [&](Edge e) { return e.source == source || e.target == target; });
    };
    // "n1", "a" and "ABE" are like the labels in the next row; "person" is like none.
    const auto like_label = [&](std::size_t column) {
      const std::string_view word = fields[column];
      const auto same_form = [&](const Row& row) {
        const std::string_view label = column < row.fields.size() ? row.fields[column] : "";
        const auto has_digit = [](std::string_view text) {
          return text.find_first_of("0123456789") != std::string_view::npos;
        };
        return has_digit(word) == has_digit(label) &&
               (has_digit(word) || word.size() == label.size());
      };
      return parse_number(word) || std::ranges::all_of(table_.head(), same_form);
    };
    const bool number_beside = std::ranges::any_of(
        fields, [&](std::string_view field) { return table_.to_number(field).has_value(); });
    const bool unclear = header.empty()
                             ? !number_beside && std::ranges::none_of(words, comes_again) &&
                                   !(like_label(columns_.source) && like_label(columns_.target))
                             : std::ranges::any_of(words, comes_again);
    if (unclear) {
      table_.fail(
          header.empty() ? table_.head().front() : table_.header_row(),
          fmt::format("the first row, {} and {}, could be a header or an edge; add --header "
                      "or --no-header",
                      excerpt(words[0]), excerpt(words[1])));
    }
    if (header.empty()) check_size_line(fields);
  }

  /// Some lists open with their numbers of nodes and edges, which look like one more edge.
  void check_size_line(std::span<const std::string_view> fields) const {
    constexpr std::size_t beyond_chance = 5;
    const std::size_t others = listing_.edges.size() - 1;
    const bool as_matrix = fields.size() == 3 && fields[0] == fields[1];
    if ((others < beyond_chance && !as_matrix) || parse_count(fields.back()) != others ||
        parse_count(fields[0]).value_or(0) + 2 < sources_.size()) {
      return;
    }
    table_.fail(
        table_.head().front(),
        "the first row could be an edge, or the numbers of nodes and edges; add --no-header "
        "if it is an edge, or --header to pass over it");
  }

  void note_missing_values() {
    for (const std::string_view word : {"NA", "N/A", "#N/A", "NaN", "nan", "NULL", "\\N"}) {
      if (!sources_.find_text(word) && !targets_.find_text(word)) continue;
      listing_.notes.push_back(fmt::format(
          "{} is read as a node; if it marks a missing value, remove its rows", excerpt(word)));
    }
  }

  /// Adds isolated nodes up to a declared number, and returns how many there are then.
  std::uint64_t pad(LabelIndex& labels, std::optional<std::uint64_t> declared) {
    const std::uint64_t named = labels.size();
    const std::uint64_t nodes = std::max(named, declared.value_or(0));
    listing_.declare_nodes(nodes, declared_.nodes_place);
    listing_.nodes_from_edges = !declared || *declared < named;
    if (nodes > named) {
      labels.pad_to(nodes);
      listing_.notes.push_back(fmt::format(
          "{} of the {} declared nodes are in no row, and are isolated", nodes - named, nodes));
    } else if (declared && *declared < named) {
      listing_.notes.push_back(
          fmt::format("the file declares {} nodes but names {}; all are kept", *declared, named));
    }
    return nodes;
  }

  void number_nodes() {
    pad(sources_, declared_.nodes);
    listing_.labels = sources_.finish(listing_.edges);
  }

  void number_layers() {
    const bool sized = declared_.second_layer.has_value();
    const std::uint64_t first = pad(sources_, sized ? declared_.nodes : std::nullopt);
    const std::uint64_t second = pad(second_layer_, declared_.second_layer);
    listing_.declare_nodes(first + second, declared_.nodes_place);
    listing_.first_layer = static_cast<Node>(first);
    listing_.labels = sources_.finish(listing_.edges, &Edge::source, 0);
    std::ranges::move(second_layer_.finish(listing_.edges, &Edge::target, static_cast<Node>(first)),
                      std::back_inserter(listing_.labels));
  }

  const InputText& input_;
  const ReadOptions& options_;
  Listing& listing_;
  Table table_;
  Declarations declared_;
  bool bipartite_;
  EdgeColumns columns_;
  std::optional<std::size_t> type_column_;
  Waiting waiting_;
  LabelIndex sources_;
  LabelIndex second_layer_;
  LabelIndex& targets_;  ///< One of those two.
};

}  // namespace

void read_edge_list(const InputText& input, const ReadOptions& options, Listing& listing) {
  EdgeListReader(input, options, listing).read();
}

}  // namespace fermigraph
