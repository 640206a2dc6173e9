#include "host/files/edge_columns.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>

#include "fermigraph/errors.hpp"
#include "host/files/text.hpp"

namespace fermigraph {
namespace {

using namespace std::string_view_literals;

constexpr std::array source_names{
    "source"sv, "from"sv,  "src"sv, "origin"sv,   "fromnodeid"sv, "sourceid"sv, "fromnode"sv,
    "fromid"sv, "node1"sv, "id1"sv, "exporter"sv, "sender"sv,     "ego"sv,      "sourcenode"sv};
constexpr std::array target_names{"target"sv,   "to"sv,       "dst"sv,       "destination"sv,
                                  "dest"sv,     "tonodeid"sv, "targetid"sv,  "tonode"sv,
                                  "toid"sv,     "node2"sv,    "id2"sv,       "importer"sv,
                                  "receiver"sv, "alter"sv,    "targetnode"sv};
constexpr std::array weight_names{"weight"sv, "weights"sv,  "w"sv,    "value"sv,
                                  "count"sv,  "strength"sv, "freq"sv, "amount"sv};
/// Columns of numbers that are neither an end nor a weight.
constexpr std::array other_names{"sample"sv, "time"sv, "timestamp"sv, "year"sv, "date"sv,
                                 "index"sv,  "key"sv,  "layer"sv,     "type"sv};
constexpr std::array id_names{"id"sv, "edgeid"sv, "edge"sv, "label"sv, ""sv};

std::vector<std::string_view> head_values(const Table& table, std::size_t column) {
  std::vector<std::string_view> values;
  for (const Row& row : table.head()) {
    if (column < row.fields.size() && !row.fields[column].empty()) {
      values.push_back(row.fields[column]);
    }
  }
  return values;
}

std::size_t count_shared(std::span<const std::string_view> a, std::span<const std::string_view> b) {
  std::set<std::string_view> unseen(a.begin(), a.end());
  return std::ranges::count_if(b, [&](std::string_view value) { return unseen.erase(value) != 0; });
}

bool mostly_numbers(const Table& table, std::span<const std::string_view> values) {
  const std::size_t numbers = std::ranges::count_if(
      values, [&](std::string_view value) { return table.to_number(value).has_value(); });
  return numbers != 0 && 2 * numbers >= values.size();
}

/// Whether the third column looks more like an end than one of the first two does.
bool third_could_be_end(const Table& table) {
  const auto first = head_values(table, 0);
  const auto second = head_values(table, 1);
  const auto third = head_values(table, 2);
  if (third.empty()) return false;
  if (!mostly_numbers(table, third)) {
    return std::max(count_shared(first, third), count_shared(second, third)) >
               count_shared(first, second) ||
           mostly_numbers(table, first) != mostly_numbers(table, second);
  }
  // Among whole numbers, only a first column that numbers the rows gives itself away. So does that
  // of a chain, or of a tree that lists each node with an earlier one.
  constexpr std::size_t enough_rows = 6;
  if (first.size() < enough_rows || second.size() != first.size() || third.size() != first.size() ||
      std::set(third.begin(), third.end()).size() < 3) {
    return false;
  }
  std::size_t like_chain = 0;
  for (std::size_t row = 0; row < first.size(); ++row) {
    const std::uint64_t number = row + (first[0] == "0" ? 0 : 1);
    if (parse_count(first[row]) != number || !parse_count(third[row])) return false;
    if (parse_count(second[row]).value_or(UINT64_MAX) <= number + 1) ++like_chain;
  }
  return like_chain != first.size();
}

EdgeColumns chosen_columns(const Table& table, const std::vector<std::string>& names) {
  if (names.size() < 2 || names.size() > 3) {
    throw InputError("--columns takes SOURCE,TARGET or SOURCE,TARGET,WEIGHT");
  }
  const std::vector<std::size_t> at = table.columns(names);
  EdgeColumns columns{at[0], at[1]};
  if (at.size() == 3) columns.weight = at[2];
  return columns;
}

bool has_attributes(const Table& table) {
  return std::ranges::any_of(table.head(), [](const Row& row) {
    return row.fields.size() > 2 && row.fields[2].starts_with('{');
  });
}

/// Throws on rows that split into fields, but whose first two are not the labels that were meant.
void refuse_other_notations(const Table& table) {
  const auto all = [&](const auto& holds) {
    return std::ranges::all_of(table.head(),
                               [&](const Row& row) { return row.fields.size() > 1 && holds(row); });
  };
  const auto refuse = [&](std::string_view what, std::string_view advice) {
    table.fail(table.head().front(), fmt::format("its rows look like {}; {}", what, advice));
  };
  constexpr std::string_view rewrite =
      "give each edge a row of two labels, or add --columns 1,2 if these are such rows";
  if (all([](const Row& row) {
        return row.fields.size() > 2 &&
               row.fields[1].find_first_not_of("-<>=") == std::string_view::npos &&
               !row.fields[1].empty();
      })) {
    refuse("'a -> b'", "add --columns 1,3, and --directed if they are arcs");
  }
  if (all([](const Row& row) { return row.fields[0].ends_with(':'); }))
    refuse("an adjacency list", rewrite);
  if (all([](const Row& row) {
        return row.text.find_first_of("([") == 0 &&
               row.fields[0].find_first_of(")]") == std::string_view::npos &&
               row.fields.back().find_first_of(")]") != std::string_view::npos;
      })) {
    refuse("tuples", rewrite);
  }
  if (std::ranges::any_of(table.head(), [](const Row& row) {
        return row.text.starts_with("p edge ") || row.text.starts_with("p sp ");
      })) {
    refuse("the DIMACS format", rewrite);
  }
}

/// Throws unless the first two columns can be taken for the ends.
void check_first_two(const InputText& input, const Table& table, bool konect) {
  const auto& header = table.header();
  if (table.width() == 1) {
    table.fail(table.head().front(),
               "this row has one field, and an edge needs two, with a comma, semicolon, tab or "
               "blank between them");
  }
  refuse_other_notations(table);
  if (konect || has_attributes(table) || table.width() == 2) return;
  const bool other_name = !header.empty() && (table.find_column(other_names).value_or(2) < 2 ||
                                              table.find_column(id_names) == 0 ||
                                              table.find_column(weight_names).value_or(2) < 2 ||
                                              table.find_column(source_names).value_or(0) != 0 ||
                                              table.find_column(target_names).value_or(1) != 1);
  if (table.width() > (header.empty() ? widest_unnamed_edge_list : 3) || other_name ||
      third_could_be_end(table)) {
    input.fail(table.head().front().text.data(),
               fmt::format("it has {} columns, and the ends need not be the first two; name them "
                           "with --columns SOURCE,TARGET, by header or position, or add --format "
                           "matrix if it is one",
                           table.width()));
  }
}

/// One with a weight's name, or else a third column of numbers that has no other meaning.
std::optional<std::size_t> find_weight(const Table& table, const EdgeColumns& ends) {
  const auto is_free = [&](std::size_t c) { return c != ends.source && c != ends.target; };
  if (const auto named = table.find_column(weight_names); named && is_free(*named)) return named;
  if (table.header().empty()) {
    const bool usual = is_free(2) && std::max(ends.source, ends.target) == 1 &&
                       table.width() <= widest_unnamed_edge_list;
    return usual && mostly_numbers(table, head_values(table, 2)) ? std::optional(2) : std::nullopt;
  }
  if (table.width() != 3) return std::nullopt;
  const std::size_t spare = 3 - ends.source - ends.target;
  if (table.find_column(other_names) == spare || table.find_column(id_names) == spare ||
      !mostly_numbers(table, head_values(table, spare))) {
    return std::nullopt;
  }
  return spare;
}

}  // namespace

ColumnNames source_column_names() { return source_names; }
ColumnNames target_column_names() { return target_names; }

TableOptions edge_table_options(const ReadOptions& options) {
  return {{source_names, target_names},
          options.columns,
          options.header,
          options.comments,
          "add --comments or --no-comments"};
}

bool names_both_ends(std::span<const std::string_view> fields) {
  return find_name(fields, source_names) && find_name(fields, target_names);
}

EdgeColumns find_edge_columns(const InputText& input, const Table& table,
                              const ReadOptions& options, bool konect,
                              std::vector<std::string>& notes) {
  const auto& header = table.header();
  const auto source = table.find_column(source_names);
  const auto target = table.find_column(target_names);
  EdgeColumns columns;
  if (!options.columns.empty()) {
    columns = chosen_columns(table, options.columns);
  } else if (source && target) {
    columns = {*source, *target};
  } else {
    check_first_two(input, table, konect);
    if (header.size() > 1) {
      notes.push_back(fmt::format("the columns {} and {} are the ends of each edge",
                                  excerpt(header[0]), excerpt(header[1])));
    } else if (table.width() > 2 && !konect) {
      notes.emplace_back("the first two columns are the ends of each edge");
    }
  }
  if (columns.weight) return columns;
  columns.attributes = header.empty() && has_attributes(table);
  if (columns.attributes) return columns;
  columns.weight = find_weight(table, columns);
  if (options.weighted && !columns.weight) {
    table.fail(table.head().front(),
               "each edge needs a weight, and no column is known to hold one; name it with "
               "--columns SOURCE,TARGET,WEIGHT");
  }
  if (options.weighted && columns.weight != table.find_column(weight_names) && !konect) {
    notes.push_back(fmt::format("column {} holds the weights", columns.weight.value_or(0) + 1));
  }
  return columns;
}

}  // namespace fermigraph
