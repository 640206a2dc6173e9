#include "host/files/log_weights.hpp"

#include <fmt/core.h>

#include <array>

#include "host/files/text.hpp"

namespace fermigraph {
namespace {

using namespace std::string_view_literals;

constexpr std::array weight_names{"weight"sv, "value"sv, "amount"sv, "volume"sv, "flow"sv, "w"sv};

}  // namespace

ColumnNames log_weight_names() { return weight_names; }

double read_weight(const Table& table, const Row& row, std::size_t column) {
  const double weight = table.number(row, column);
  if (weight != 0 && !is_log_weight(weight)) {
    table.fail(row,
               fmt::format("the weight is {}; {}", excerpt(row.fields[column]),
                           weight < 0 ? "an urn only gains weight, so use 0 or more"
                                      : "change the unit, so that it is from 1e-100 to 1e100"));
  }
  return weight;
}

std::vector<double> read_weights(const std::filesystem::path& path) {
  const InputText input(path);
  TableOptions options;
  options.header_names = {weight_names};
  Table table(input, options);
  const std::optional<std::size_t> column = table.find_column(weight_names);
  if (!column && table.width() > 1) input.fail("it needs one column, or one that is named weight");
  std::vector<double> weights;
  for (Row row; table.next(row);) {
    const double weight = read_weight(table, row, column.value_or(0));
    if (weight != 0) weights.push_back(weight);
  }
  return weights;
}

}  // namespace fermigraph
