#include "host/files/fitness_table.hpp"

#include <fmt/core.h>

#include <array>
#include <cmath>

#include "host/files/node_table.hpp"
#include "host/files/text.hpp"

namespace fermigraph {
namespace {

using namespace std::string_view_literals;

constexpr std::array out_names{"phiout"sv, "fitnessout"sv, "outfitness"sv,
                               "out"sv,    "phi"sv,        "fitness"sv};
constexpr std::array in_names{"phiin"sv, "fitnessin"sv, "infitness"sv, "in"sv};
constexpr std::array layer_names{"layer"sv};

struct Columns {
  std::size_t node = 0;
  std::size_t out = 1;
  std::optional<std::size_t> in;
};

Columns find_columns(const InputText& input, const Table& table) {
  const auto node = table.find_column(node_column_names());
  const auto out = table.find_column(out_names);
  const auto in = table.find_column(in_names);
  if (node && out) return {*node, *out, in};
  if (table.width() == 2 && !in && !table.find_column(layer_names))
    return node == 1 || out == 0 ? Columns{1, 0, {}} : Columns{};
  if (table.width() == 3 && table.header().empty()) return {0, 1, 2};
  input.fail(
      "it needs the columns node,phi or node,phi_out,phi_in or node,phi,layer; name them so in a "
      "header");
}

/// The layer of each row.
class LayerMarks {
 public:
  void add(const Table& table, const Row& row, std::size_t column) {
    const std::string_view mark = table.field(row, column);
    if (names_[0].empty()) names_[0] = mark;
    if (names_[1].empty() && mark != names_[0]) names_[1] = mark;
    if (mark != names_[0] && mark != names_[1]) {
      table.fail(row, fmt::format("{} is a third layer, after {} and {}; use two", excerpt(mark),
                                  excerpt(names_[0]), excerpt(names_[1])));
    }
    later_.push_back(mark != names_[0]);
  }

  /// Moves the first layer's rows to the front.
  void sort(const InputText& input, FitnessTable& table) const {
    if (names_[1].empty()) input.fail("all its nodes are in one layer; use two, or no such column");
    if (!table.in.empty()) input.fail("a model with layers is undirected; give one fitness a node");
    const bool swapped =
        parse_number(names_[1]).value_or(NAN) < parse_number(names_[0]).value_or(NAN);
    FitnessTable sorted{.layers = {{0, 0}}};
    for (const bool second : {false, true}) {
      for (std::size_t row = 0; row < later_.size(); ++row) {
        if ((later_[row] != swapped) != second) continue;
        sorted.labels.push_back(std::move(table.labels[row]));
        sorted.out.push_back(table.out[row]);
        ++sorted.layers->at(second ? 1 : 0);
      }
    }
    table = std::move(sorted);
  }

 private:
  std::array<std::string, 2> names_;
  std::vector<bool> later_;  ///< Whether a row has the second of those names.
};

}  // namespace

FitnessTable read_fitness_table(const std::filesystem::path& path) {
  const InputText input(path);
  TableOptions options;
  options.header_names = {node_column_names(), out_names};
  Table table(input, options);
  if (table.head().empty()) input.fail("there is no node in it");
  const Columns columns = find_columns(input, table);
  const std::optional<std::size_t> layer = table.find_column(layer_names);
  LayerMarks marks;
  FitnessTable result;
  result.labels = read_node_rows(input, table, columns.node, [&](const Row& row) {
    result.out.push_back(table.number(row, columns.out));
    if (columns.in) result.in.push_back(table.number(row, *columns.in));
    if (layer) marks.add(table, row, *layer);
  });
  if (layer) marks.sort(input, result);
  return result;
}

}  // namespace fermigraph
