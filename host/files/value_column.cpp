#include <fmt/core.h>

#include "fermigraph/temperature.hpp"
#include "host/files/node_table.hpp"
#include "host/files/text.hpp"

namespace fermigraph {

std::vector<double> read_values(const std::filesystem::path& path, const std::string& column) {
  const InputText input(path);
  TableOptions options;
  options.header_names = {node_column_names()};
  if (!column.empty()) options.chosen_columns = {column};
  Table table(input, options);
  if (table.head().empty()) input.fail("there is no number in it");
  // Two columns of numbers may be an edge list, or one with decimal commas.
  const auto labels_in = [&](std::size_t i) {
    return table.width() == 2 &&
           (table.find_column(node_column_names()) == i ||
            table.field(table.head()[0], i).find_first_of("0123456789+-.") != 0);
  };
  if (column.empty() && table.width() > 1 && labels_in(0) == labels_in(1)) {
    input.fail(fmt::format("it has {} columns; choose one with --column", table.width()));
  }
  const std::size_t index =
      column.empty() ? static_cast<std::size_t>(labels_in(0)) : table.column(column);
  std::string_view last_label;
  std::vector<double> values;
  for (Row row; table.next(row);) {
    last_label = row.fields[index == 0 ? row.fields.size() - 1 : 0];
    values.push_back(table.number(row, index));
    if (values.back() < 0)
      table.fail(row, fmt::format("the value is {}; use 0 or more", values.back()));
  }
  refuse_total_row(input, last_label);
  return values;
}

}  // namespace fermigraph
