#include "host/statistics/tables.hpp"

#include <fmt/format.h>

#include <cmath>
#include <iterator>
#include <utility>
#include <vector>

#include "host/files/text.hpp"
#include "host/network/nodes.hpp"

namespace fermigraph {

ReportTable::ReportTable(const std::filesystem::path& path)
    : file_(path), delimiter_(lower_case(path.extension().string()) == ".tsv" ? '\t' : ',') {}

void ReportTable::write_header(std::span<const std::string_view> columns) {
  pending_ += fmt::format("{}\n", fmt::join(columns, std::string(1, delimiter_)));
}

void ReportTable::write_row(std::span<const std::string_view> names,
                            std::span<const double> values) {
  for (const std::string_view& name : names) {
    if (&name != names.data()) pending_ += delimiter_;
    const bool formula = name.find_first_of("=+-@\t\r") == 0 && !parse_number(name);
    pending_ += quote_field(formula ? "'" + std::string(name) : std::string(name), delimiter_);
  }
  for (const double value : values) {
    pending_ += delimiter_;
    if (!std::isnan(value)) fmt::format_to(std::back_inserter(pending_), "{}", value);
  }
  pending_ += '\n';
  if (pending_.size() > 1 << 16) file_.write(std::exchange(pending_, {}));
}

void ReportTable::commit() {
  file_.write(pending_);
  file_.commit();
}

void write_node_table(ReportTable& table, std::span<const NodeSums> sums,
                      std::span<const std::string> labels, std::uint64_t samples,
                      const Census& census, Convention convention) {
  std::vector<std::string_view> columns{"node", "degree"};
  if (samples > 1) columns.emplace_back("degree_sd");
  if (census.directed) columns.insert(columns.end(), {"in_degree", "out_degree"});
  columns.emplace_back(census.bipartite ? "four_cycles" : "triangles");
  if (!census.bipartite) columns.emplace_back("clustering");
  columns.emplace_back("neighbor_degree");
  table.write_header(columns);

  const bool igraph = convention == Convention::igraph;
  const auto ratio = [&](WideCount sum, WideCount count) {
    if (count == 0) return igraph ? double{NAN} : 0.0;
    return static_cast<double>(sum) / static_cast<double>(count);
  };
  const WideCount n = samples;
  std::vector<double> row;
  for (std::size_t node = 0; node < sums.size(); ++node) {
    const NodeSums& s = sums[node];
    row = {ratio(s.degree, n)};
    if (samples > 1) {
      row.push_back(std::sqrt(ratio(n * s.squared_degree - s.degree * s.degree, n * (n - 1))));
    }
    if (census.directed) row.insert(row.end(), {ratio(s.in_degree, n), ratio(s.out_degree, n)});
    const double clustering =
        igraph ? ratio(s.plain_clustering, s.with_wedge) : ratio(s.clustering, n);
    row.push_back(ratio(s.cycles, n));
    if (!census.bipartite) row.push_back(clustering * NodeSums::clustering_unit);
    row.push_back(ratio(s.neighbor_degrees, s.degree));
    table.write_row(label_of(labels, node), row);
  }
}

}  // namespace fermigraph
