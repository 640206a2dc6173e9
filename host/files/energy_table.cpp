#include "host/files/energy_table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "host/files/edge_columns.hpp"
#include "host/files/label_index.hpp"
#include "host/files/table.hpp"
#include "host/files/text.hpp"

namespace fermigraph {
namespace {

using namespace std::string_view_literals;

constexpr std::array energy_names{"energy"sv, "eps"sv, "cost"sv, "distance"sv};

struct Entries {
  LabelIndex labels;
  std::vector<Edge> pairs;
  std::vector<double> energies;

  void add(const Table& table, const Row& row, std::uint32_t source, std::uint32_t target,
           std::size_t column) {
    if (source == target) return;
    pairs.push_back({source, target});
    energies.push_back(
        parse_number(table.field(row, column)) == INFINITY ? INFINITY : table.number(row, column));
  }
};

/// Names decide. The columns that none claims fill the other roles in order, if they are as many.
std::array<std::size_t, 3> find_columns(const InputText& input, const Table& table) {
  const std::array named{table.find_column(source_column_names()),
                         table.find_column(target_column_names()), table.find_column(energy_names)};
  std::vector<std::size_t> spare;
  for (std::size_t column = 0; column < table.width(); ++column) {
    const bool row_names = column < table.header().size() && table.header()[column].empty();
    if (!row_names && !std::ranges::contains(named, std::optional(column))) spare.push_back(column);
  }
  const std::size_t open = std::ranges::count(named, std::optional<std::size_t>());
  if (open != 0 && open != spare.size())
    input.fail("it needs the columns source, target and energy; name them so in a header");
  std::array<std::size_t, 3> columns{};
  auto next = spare.begin();
  std::ranges::transform(named, columns.begin(),
                         [&](auto column) { return column ? *column : *next++; });
  return columns;
}

void read_rows(const InputText& input, Table& table, Entries& entries) {
  const auto [source, target, energy] = find_columns(input, table);
  for (Row row; table.next(row);) {
    const std::uint32_t first = entries.labels.key_of(table.field(row, source));
    entries.add(table, row, first, entries.labels.key_of(table.field(row, target)), energy);
  }
}

/// Rows are matched with columns by their labels if they have any, and else by their order.
void read_matrix(const InputText& input, Table& table, std::vector<Row>& rows, Entries& entries) {
  std::vector<std::string_view> names = table.header();
  const bool corner = names.empty() && rows.front().fields.front().empty();
  if (corner) {
    names = rows.front().fields;
    rows.erase(rows.begin());
  }
  const std::size_t count = rows.size();
  const std::size_t first = table.width() - std::min(count, table.width());
  if (table.width() != count && table.width() != count + 1) {
    input.fail(fmt::format(
        "it has {} rows of {} columns; give a square matrix, or rows source,target,energy", count,
        table.width()));
  }
  std::vector<std::uint32_t> keys(count);
  for (std::size_t i = 0; i < count; ++i) {
    if (names.size() >= count) {
      keys[i] = entries.labels.key_of(names[names.size() - count + i]);
    } else {
      keys[i] = first == 1 ? entries.labels.key_of(rows[i].fields[0])
                           : entries.labels.key_of(std::to_string(i));
    }
  }
  for (std::size_t i = 0; i < count; ++i) {
    const std::uint32_t own = first == 1 ? entries.labels.key_of(rows[i].fields[0]) : keys[i];
    for (std::size_t j = 0; j < count; ++j) entries.add(table, rows[i], own, keys[j], first + j);
  }
  if (entries.labels.size() != count)
    input.fail("the labels of its rows and its columns differ, or repeat");
}

}  // namespace

EnergyTable read_energy_table(const std::filesystem::path& path, bool directed) {
  const InputText input(path);
  TableOptions options;
  options.header_names = {source_column_names(), target_column_names()};
  Table table(input, options);
  if (table.head().empty()) input.fail("there is no pair in it");
  Entries entries;
  const bool named =
      table.find_column(source_column_names()) && table.find_column(target_column_names());
  const bool corner =
      table.header().empty() ? table.head()[0].fields[0].empty() : table.header()[0].empty();
  const auto numeric = [](const Row& row) { return parse_number(row.fields[0]).has_value(); };
  if (!named && table.width() == 3 && table.head().size() == 3 &&
      std::ranges::all_of(table.head(), numeric)) {
    input.fail(
        "three rows of three numbers could be a matrix or a list; label the matrix, or add the "
        "header source,target,energy");
  }
  if (named || (table.width() == 3 && !corner)) {
    read_rows(input, table, entries);
  } else {
    std::vector<Row> rows;
    for (Row row; table.next(row);) rows.push_back(row);
    read_matrix(input, table, rows, entries);
  }

  EnergyTable result;
  result.nodes = static_cast<Node>(entries.labels.size());
  result.labels = entries.labels.finish(entries.pairs);
  for (Edge& pair : entries.pairs) {
    if (!directed && pair.target < pair.source) std::swap(pair.source, pair.target);
  }
  std::vector<std::size_t> order(entries.pairs.size());
  std::ranges::iota(order, 0);
  std::ranges::sort(order, {}, [&](std::size_t i) { return entries.pairs[i]; });
  const auto name = [&](Node node) {
    return result.labels.empty() ? std::to_string(node) : excerpt(result.labels[node]);
  };
  for (std::size_t k = 0; k < order.size(); ++k) {
    const Edge pair = entries.pairs[order[k]];
    const double energy = entries.energies[order[k]];
    const bool repeat = k > 0 && entries.pairs[order[k - 1]] == pair;
    if (repeat && entries.energies[order[k - 1]] != energy) {
      input.fail(fmt::format("the pair {} and {} has two energies, {} and {}; give one{}",
                             name(pair.source), name(pair.target), entries.energies[order[k - 1]],
                             energy, directed ? "" : ", or add --directed"));
    }
    if (repeat || std::isinf(energy)) continue;
    result.pairs.push_back(pair);
    result.energies.push_back(energy);
  }
  return result;
}

}  // namespace fermigraph
