// Tables with a row for each node.
#pragma once

#include <tsl/robin_map.h>

#include <cstdint>
#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "fermigraph/edge.hpp"
#include "host/files/table.hpp"

namespace fermigraph {

/// The headers of a column of labels.
ColumnNames node_column_names();

/// A spreadsheet's row of totals would pass for a very large node.
void refuse_total_row(const InputText& input, std::string_view last_label);

/// Whether a row is of use. An empty one takes every row.
using LabelFilter = std::function<bool(std::string_view)>;

/// Passes each wanted row to `take`, and returns their labels. Throws if one comes twice.
std::vector<std::string> read_node_rows(const InputText& input, Table& table,
                                        std::size_t label_column,
                                        const std::function<void(const Row&)>& take,
                                        const LabelFilter& wanted = {});

inline constexpr std::size_t no_row = SIZE_MAX;

/// Finds some nodes in tables, by their labels or else by their numbers.
class NodeRows {
 public:
  NodeRows(Node nodes, std::span<const std::string> labels);

  /// Takes the rows of these nodes alone. It refers to this object.
  [[nodiscard]] LabelFilter filter() const;
  /// For each node, its row among `table_labels`, or `no_row`; those nodes also go to `absent`.
  std::vector<std::size_t> rows_in(std::span<const std::string> table_labels,
                                   std::vector<Node>& absent) const;

 private:
  std::vector<std::string> numbers_;
  tsl::robin_map<std::string_view, Node> nodes_;
};

/// For each node, its row among `table_labels`. Throws, naming some, if nodes have none.
std::vector<std::size_t> join_by_label(Node nodes, std::span<const std::string> labels,
                                       std::span<const std::string> table_labels,
                                       const std::filesystem::path& path);

/// The first few of `nodes`, for a message.
std::string name_some(std::span<const Node> nodes, std::span<const std::string> labels);

struct PositionTable {
  std::vector<std::string> labels;
  std::vector<double> positions;  ///< One node after another.
  std::uint64_t dimensions = 0;
  bool geographic =
      false;  ///< The header calls them latitude and longitude; they are in that order.
};

/// Reads rows `node,x,y,...`, or the columns that are named. With `wanted`, a coordinate that is
/// blank or marked as missing is NaN.
PositionTable read_position_table(const std::filesystem::path& path,
                                  const std::string& label_column,
                                  const std::vector<std::string>& columns,
                                  const LabelFilter& wanted = {});

struct GroupTable {
  std::vector<std::string> labels;
  std::vector<std::uint32_t>
      groups;  ///< For each node, a number at each level; the coarsest first.
  std::size_t levels = 0;
};

/// Reads rows `node,group,subgroup,...`. Unless `nested`, only the first level matters.
GroupTable read_group_table(const std::filesystem::path& path, bool nested = true,
                            const LabelFilter& wanted = {});

}  // namespace fermigraph
