#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "fermigraph/report.hpp"

namespace fermigraph {

/// A power law fitted to the values from `xmin` up (Clauset, Shalizi and Newman, 2009).
struct Tail {
  double exponent = 0;
  double standard_error = 0;
  double xmin = 0;
  std::uint64_t size = 0;
  double distance = 0;   ///< Kolmogorov and Smirnov's.
  bool thinned = false;  ///< There were too many distinct values to try each as xmin.
};

/// Without `xmin`, picks the one that fits best and leaves 50 values or more. Zeros are passed
/// over.
Tail fit_tail(const std::vector<double>& values, bool integers, std::optional<double> xmin = {});

enum class Quantity : std::uint8_t { degrees, weights, fitness };

struct Thermometer {
  Quantity from = Quantity::degrees;
  std::uint64_t values = 0;
  Tail tail;
  /// Each value with the number that are as large: the largest, and then at counts that grow by
  /// a twentieth or more. For plots.
  std::vector<std::pair<double, std::uint64_t>> survival;
  /// The exponent less 1. Degrees tell it only if their exponent is clearly above 2.
  std::optional<double> temperature;
  /// From the fitnesses fitted to degrees of 20 or more, which works at any temperature.
  std::optional<double> fitted_temperature;
  double fitted_standard_error = 0;
  std::vector<std::string> notes;
};

Thermometer measure_temperature(const std::vector<double>& values, Quantity from,
                                std::optional<double> xmin = {});

/// From the numbers of neighbours, or the weights, of a network.
Thermometer measure_temperature(const Network& network, Quantity from,
                                std::optional<double> xmin = {});

/// One column of numbers. `column` is a name or a position from 1; it may be empty
/// if the table has no other, or only labels.
std::vector<double> read_values(const std::filesystem::path& path, const std::string& column = "");

Report temperature_report(const Thermometer& thermometer, const RunRecord& run = {});

}  // namespace fermigraph
