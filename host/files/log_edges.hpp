// How event logs, and sets of their edges, name an edge: by its two nodes, or by a label of its
// own.
#pragma once

#include <array>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "host/files/edge_columns.hpp"

namespace fermigraph {

inline ColumnNames edge_column_names() {
  static constexpr std::array<std::string_view, 1> names{"edge"};
  return names;
}

/// A header has one of these.
inline ColumnNames edge_or_source_names() {
  static const std::vector<std::string_view> names = [] {
    std::vector both(source_column_names().begin(), source_column_names().end());
    both.push_back(edge_column_names().front());
    return both;
  }();
  return names;
}

using LabelView = std::pair<std::string_view, std::string_view>;

struct LabelHash {
  std::size_t operator()(const LabelView& label) const {
    const std::hash<std::string_view> hash;
    return hash(label.first) * 1'000'003 + hash(label.second);
  }
};

/// Where a row names its edge. There is no target if one column does.
struct LabelColumns {
  std::size_t source = 0;
  std::optional<std::size_t> target;

  [[nodiscard]] LabelView read(const Table& table, const Row& row, bool directed) const {
    LabelView label{table.field(row, source),
                    target ? table.field(row, *target) : std::string_view()};
    if (target && !directed && label.second < label.first) std::swap(label.first, label.second);
    return label;
  }
};

}  // namespace fermigraph
