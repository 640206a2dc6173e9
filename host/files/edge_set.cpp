// Reads a set of a log's edges.
#include <fmt/core.h>
#include <tsl/robin_map.h>

#include <algorithm>

#include "fermigraph/urn_log.hpp"
#include "host/files/log_edges.hpp"
#include "host/files/text.hpp"

namespace fermigraph {
namespace {

LabelColumns set_columns(const InputText& input, const Table& table, bool pairs) {
  const auto source = table.find_column(pairs ? source_column_names() : edge_column_names());
  const auto target = pairs ? table.find_column(target_column_names()) : std::nullopt;
  if (source && (target || !pairs)) return {*source, target};
  if (table.width() != (pairs ? 2 : 1)) {
    input.fail(pairs ? "it needs the two columns source,target" : "it needs the one column edge");
  }
  return {0, pairs ? std::optional<std::size_t>(1) : std::nullopt};
}

}  // namespace

std::vector<std::uint32_t> read_edge_set(const std::filesystem::path& path, EventLog& log) {
  const InputText input(path);
  TableOptions options;
  options.header_names = {edge_or_source_names()};
  Table table(input, options);
  if (table.head().empty()) input.fail("there is no edge in it");
  std::vector<EdgeLabel> labels;
  labels.reserve(log.edge_count);
  for (std::uint32_t edge = 0; edge < log.edge_count; ++edge) labels.push_back(log.label(edge));
  tsl::robin_map<LabelView, std::uint32_t, LabelHash> numbers;
  for (const EdgeLabel& label : labels) {
    LabelView view{label.source, label.target};
    if (!log.directed && !view.second.empty() && view.second < view.first)
      std::swap(view.first, view.second);
    numbers.emplace(view, numbers.size());
  }

  const LabelColumns columns = set_columns(input, table, !log.label(0).target.empty());
  std::vector<std::uint32_t> set;
  std::vector<EdgeLabel> absent;
  for (Row row; table.next(row);) {
    const LabelView label = columns.read(table, row, log.directed);
    const auto [entry, fresh] = numbers.try_emplace(label, numbers.size());
    if (fresh) absent.push_back({std::string(label.first), std::string(label.second)});
    set.push_back(entry->second);
  }
  if (set.empty() || std::ranges::min(set) >= log.edge_count) {
    input.fail("none of its edges is in the log; spell them as the log does");
  }
  if (!absent.empty()) {
    log.labels = std::move(labels);
    log.labels.insert(log.labels.end(), absent.begin(), absent.end());
    log.notes.push_back(fmt::format("the log has no event for {} of the set's edges, such as {}",
                                    absent.size(), excerpt(log.name(log.edge_count))));
    log.edge_count = static_cast<std::uint32_t>(log.labels.size());
  }
  return set;
}

}  // namespace fermigraph
