#include "host/files/node_table.hpp"

#include <fmt/format.h>
#include <tsl/robin_set.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "fermigraph/errors.hpp"
#include "host/files/text.hpp"
#include "host/network/nodes.hpp"

namespace fermigraph {
namespace {

using namespace std::string_view_literals;

constexpr std::array node_names{"node"sv, "id"sv,   "nodeid"sv, "label"sv,
                                "iata"sv, "code"sv, "name"sv};
constexpr std::array latitude_names{"latitude"sv, "lat"sv};
constexpr std::array longitude_names{"longitude"sv, "lon"sv, "long"sv, "lng"sv};
constexpr std::size_t examples = 5;

/// The one that a header names, or else the first.
std::size_t find_label_column(const InputText& input, const Table& table,
                              const std::string& chosen) {
  if (table.head().empty()) input.fail("there is no node in it");
  return chosen.empty() ? table.find_column(node_names).value_or(0) : table.column(chosen);
}

std::vector<std::size_t> other_columns(const Table& table, std::size_t label) {
  std::vector<std::size_t> columns;
  for (std::size_t i = 0; i < table.width(); ++i) {
    const bool row_names = i < table.header().size() && table.header()[i].empty();
    if (i != label && !row_names) columns.push_back(i);
  }
  return columns;
}

std::vector<std::size_t> position_columns(const InputText& input, const Table& table,
                                          std::size_t label) {
  const auto latitude = table.find_column(latitude_names);
  const auto longitude = table.find_column(longitude_names);
  if (latitude && longitude) return {*latitude, *longitude};
  std::vector<std::size_t> named;
  for (const std::string_view axis : {"x"sv, "y"sv, "z"sv}) {
    if (const auto column = table.find_column({&axis, 1})) named.push_back(*column);
  }
  if (named.size() >= 2) return named;
  std::vector<std::size_t> rest = other_columns(table, label);
  if (rest.empty()) input.fail("it needs rows node,x,y,...");
  return rest;
}

/// Those named group, subgroup, subsubgroup and so on; without such names, all but the labels.
std::vector<std::size_t> level_columns(const InputText& input, const Table& table,
                                       std::size_t label, bool nested) {
  std::vector<std::size_t> named;
  for (std::string name = "group";; name.insert(0, "sub")) {
    const std::string_view wanted = name;
    const auto column = table.find_column({&wanted, 1});
    if (!column) break;
    named.push_back(*column);
  }
  std::vector<std::size_t> rest = other_columns(table, label);
  if (nested && named.size() == 1 && rest.size() > 1) {
    input.fail(
        "its other columns could be finer groups; name those subgroup, subsubgroup and so on, or "
        "remove them");
  }
  return named.empty() ? rest : named;
}

bool is_blank(const Row& row, std::size_t column) {
  return column >= row.fields.size() || row.fields[column].empty();
}

bool is_missing(const Row& row, std::size_t column) {
  return is_blank(row, column) || marks_missing(row.fields[column]);
}

}  // namespace

void refuse_total_row(const InputText& input, std::string_view last_label) {
  if (names_total(last_label)) {
    input.fail("its last row looks like a total; remove it, or move it up if it is not one");
  }
}

ColumnNames node_column_names() { return node_names; }

std::vector<std::string> read_node_rows(const InputText& input, Table& table,
                                        std::size_t label_column,
                                        const std::function<void(const Row&)>& take,
                                        const LabelFilter& wanted) {
  std::vector<std::string> labels;
  tsl::robin_set<std::string_view> seen;
  std::vector<std::string> repeated;
  const char* first_repeat = nullptr;
  for (Row row; table.next(row);) {
    if (wanted && (is_blank(row, label_column) || !wanted(row.fields[label_column]))) continue;
    const std::string_view label = table.field(row, label_column);
    if (!seen.insert(label).second && repeated.size() < examples &&
        !std::ranges::contains(repeated, excerpt(label))) {
      if (repeated.empty()) first_repeat = row.text.data();
      repeated.push_back(excerpt(label));
    }
    labels.emplace_back(label);
    take(row);
  }
  if (!repeated.empty()) {
    input.fail(first_repeat,
               fmt::format("node {} is listed a second time; {} rows in all repeat a label",
                           fmt::join(repeated, " and node "), labels.size() - seen.size()));
  }
  if (labels.empty() && wanted) {
    input.fail(
        fmt::format("column {} names no node of the network; check the labels", label_column + 1));
  }
  if (labels.empty()) input.fail("there is no node in it");
  if (!wanted) refuse_total_row(input, labels.back());
  return labels;
}

NodeRows::NodeRows(Node nodes, std::span<const std::string> labels)
    : nodes_(2 * std::size_t{nodes}) {
  for (Node node = 0; node < nodes && labels.empty(); ++node)
    numbers_.push_back(std::to_string(node));
  for (Node node = 0; node < nodes; ++node)
    nodes_[labels.empty() ? numbers_[node] : labels[node]] = node;
  if (nodes_.size() != nodes) throw InputError("two nodes have the same label");
}

LabelFilter NodeRows::filter() const {
  return [this](std::string_view label) { return nodes_.contains(label); };
}

std::vector<std::size_t> NodeRows::rows_in(std::span<const std::string> table_labels,
                                           std::vector<Node>& absent) const {
  std::vector<std::size_t> rows(nodes_.size(), no_row);
  for (std::size_t row = 0; row < table_labels.size(); ++row) {
    if (const auto found = nodes_.find(table_labels[row]); found != nodes_.end())
      rows[found->second] = row;
  }
  for (Node node = 0; node < rows.size(); ++node) {
    if (rows[node] == no_row) absent.push_back(node);
  }
  return rows;
}

std::vector<std::size_t> join_by_label(Node nodes, std::span<const std::string> labels,
                                       std::span<const std::string> table_labels,
                                       const std::filesystem::path& path) {
  std::vector<Node> absent;
  std::vector<std::size_t> rows = NodeRows(nodes, labels).rows_in(table_labels, absent);
  if (absent.empty()) return rows;
  throw InputError(fmt::format("{}: {} of the {} nodes have no row, among them {}", path.string(),
                               absent.size(), nodes, name_some(absent, labels)));
}

std::string name_some(std::span<const Node> nodes, std::span<const std::string> labels) {
  std::vector<std::string> names;
  for (const Node node : nodes.first(std::min(nodes.size(), examples)))
    names.push_back(excerpt(label_of(labels, node)));
  return fmt::format("{}", fmt::join(names, ", "));
}

PositionTable read_position_table(const std::filesystem::path& path,
                                  const std::string& label_column,
                                  const std::vector<std::string>& columns,
                                  const LabelFilter& wanted) {
  const InputText input(path);
  TableOptions options;
  options.header_names = {node_names};
  options.chosen_columns = columns;
  Table table(input, options);
  const std::size_t label = find_label_column(input, table, label_column);
  std::vector<std::size_t> axes = table.columns(columns);
  if (axes.empty()) axes = position_columns(input, table, label);
  if (std::ranges::contains(axes, label) || (!table.header().empty() && label_column.empty() &&
                                             lower_case(table.header()[0]) == "x" && label == 0)) {
    input.fail("it has no column of labels; add one named node, or choose one with --label-column");
  }
  PositionTable result;
  const auto latitude = table.find_column(latitude_names);
  const auto longitude = table.find_column(longitude_names);
  result.geographic =
      latitude && longitude && std::ranges::is_permutation(axes, std::array{*latitude, *longitude});
  if (result.geographic && axes[0] == longitude) std::swap(axes[0], axes[1]);
  result.dimensions = axes.size();
  result.labels = read_node_rows(
      input, table, label,
      [&](const Row& row) {
        for (const std::size_t axis : axes)
          result.positions.push_back(wanted && is_missing(row, axis) ? NAN
                                                                     : table.number(row, axis));
      },
      wanted);
  return result;
}

GroupTable read_group_table(const std::filesystem::path& path, bool nested,
                            const LabelFilter& wanted) {
  const InputText input(path);
  TableOptions options;
  options.header_names = {node_names};
  Table table(input, options);
  const std::size_t label = find_label_column(input, table, "");
  const std::vector<std::size_t> levels = level_columns(input, table, label, nested);
  if (levels.empty()) input.fail("it needs rows node,group or node,group,subgroup,...");
  GroupTable result;
  result.levels = levels.size();
  tsl::robin_map<std::string_view, std::uint32_t> numbers;
  result.labels = read_node_rows(
      input, table, label,
      [&](const Row& row) {
        for (const std::size_t level : levels) {
          result.groups.push_back(
              numbers.try_emplace(table.field(row, level), numbers.size()).first->second);
        }
      },
      wanted);
  const bool alone = result.labels.size() > 2 && std::ranges::count(result.groups, 0U) == 1;
  if (table.header().empty() && alone && !parse_number(table.head().front().fields[levels[0]])) {
    table.fail(table.head().front(),
               "this row could be a header or a node in a group of its own; start the file with a "
               "header whose first column is named node");
  }
  return result;
}

}  // namespace fermigraph
