// Which columns of a table hold an edge's ends and its weight.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "fermigraph/network.hpp"
#include "host/files/table.hpp"

namespace fermigraph {

/// KONECT's rows are the widest: source, target, weight and time.
inline constexpr std::size_t widest_unnamed_edge_list = 4;

struct EdgeColumns {
  std::size_t source = 0;
  std::size_t target = 1;
  std::optional<std::size_t> weight;
  bool attributes = false;  ///< Rows end in networkx's {'weight': 2, ...}.
};

/// The headers of the columns of either end.
ColumnNames source_column_names();
ColumnNames target_column_names();

TableOptions edge_table_options(const ReadOptions& options);

/// Whether `fields` has a usual name for each end.
bool names_both_ends(std::span<const std::string_view> fields);

/// Throws if the table leaves them open. A `konect` file has them in a fixed order.
/// What is assumed goes to `notes`.
EdgeColumns find_edge_columns(const InputText& input, const Table& table,
                              const ReadOptions& options, bool konect,
                              std::vector<std::string>& notes);

}  // namespace fermigraph
