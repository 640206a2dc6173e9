// The per-sample and per-node tables.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>

#include "fermigraph/statistics.hpp"
#include "host/files/output_file.hpp"
#include "kernels/node_records.hpp"

namespace fermigraph {

/// Rows of names and numbers, separated by commas or, in a `.tsv` file, by tabs.
class ReportTable {
 public:
  explicit ReportTable(const std::filesystem::path& path);

  void write_header(std::span<const std::string_view> columns);
  /// NaN leaves its cell empty. No name can run as a formula in a spreadsheet.
  void write_row(std::span<const std::string_view> names, std::span<const double> values);
  void write_row(std::string_view name, std::span<const double> values) {
    write_row({&name, 1}, values);
  }
  void commit();

 private:
  OutputFile file_;
  char delimiter_;
  std::string pending_;
};

/// Each node's means over the samples.
void write_node_table(ReportTable& table, std::span<const NodeSums> sums,
                      std::span<const std::string> labels, std::uint64_t samples,
                      const Census& census, Convention convention);

}  // namespace fermigraph
