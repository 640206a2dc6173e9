// What the tests share.
#pragma once

#include <doctest/doctest.h>

#include <cstdint>
#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "fermigraph/fermigraph.hpp"

namespace fermigraph::test {

/// Each statistical check fails a correct sampler with this probability.
inline constexpr double significance = 1e-6;
/// The normal quantile for that, on both sides.
inline constexpr double z_limit = 4.892;

/// The upper tail of the chi-square distribution.
double chi_square_tail(double statistic, double degrees_of_freedom);

/// Pearson's test. Cells that expect under 10 are pooled; one that is impossible must be empty.
double chi_square_p_value(std::span<const double> observed, std::span<const double> probabilities);

/// The Fermi probability as the paper writes it, with the standard library's exp.
double fermi(double energy, double mu, double temperature);

/// The quantiles of Exp(1), dealt to the nodes out of order.
std::vector<double> quantile_fitness(Node nodes, std::uint64_t shuffle = 0);

Model uniform(std::uint64_t nodes, double probability, bool directed = false);

/// The bipartite network of a directed one's sources and targets.
Network two_layers(const Network& directed);

/// Calls `check` as on each CPU whose vector instructions this one has too.
void for_each_vector_width(const std::function<void()>& check);

/// Depends on every byte and on their order.
std::uint64_t fingerprint(std::span<const std::byte> bytes);
std::uint64_t fingerprint(const Ensemble& ensemble);

/// All that a summary holds, except for its times and its device.
std::string describe(const Model& model, const Samples& samples, Summary summary);

/// The message of the `InputError` that `action` throws; empty if it throws none.
std::string refusal(const std::function<void()>& action);
bool contains(std::string_view text, std::string_view part);

std::string read_file(const std::filesystem::path& path);

/// A file of the public test data; empty if FERMIGRAPH_TEST_DATA is not set.
std::filesystem::path data_file(std::string_view name);

/// A temporary folder.
class Folder {
 public:
  Folder();
  Folder(const Folder&) = delete;
  Folder& operator=(const Folder&) = delete;
  ~Folder();

  std::filesystem::path operator/(std::string_view name) const { return path_ / name; }
  [[nodiscard]] std::filesystem::path write(std::string_view name, std::string_view text) const;
  /// The names in it, sorted.
  [[nodiscard]] std::vector<std::string> list() const;

 private:
  std::filesystem::path path_;
};

}  // namespace fermigraph::test

#define CHECK_REFUSED(expression, part)                                                   \
  do {                                                                                    \
    const std::string message =                                                           \
        ::fermigraph::test::refusal([&] { static_cast<void>(expression); });              \
    CHECK_MESSAGE(::fermigraph::test::contains(message, part), "the message: ", message); \
  } while (false)
