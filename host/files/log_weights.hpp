// The weights of events, in a log or in a list of their own.
#pragma once

#include <filesystem>
#include <vector>

#include "host/files/table.hpp"

namespace fermigraph {

/// Within these limits, squares of weights neither overflow nor vanish.
inline bool is_log_weight(double weight) { return weight >= 1e-100 && weight <= 1e100; }

ColumnNames log_weight_names();

/// 0, or a weight that `is_log_weight`.
double read_weight(const Table& table, const Row& row, std::size_t column);

/// The positive numbers in a table's only column, or in its column of weights.
std::vector<double> read_weights(const std::filesystem::path& path);

}  // namespace fermigraph
