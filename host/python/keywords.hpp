// Reads Python's keyword arguments into the library's structs of options.
#pragma once

#include <nanobind/nanobind.h>

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "fermigraph/fit.hpp"
#include "fermigraph/statistics.hpp"

namespace fermigraph::python {

namespace nb = nanobind;

/// Each throws, naming the keyword, if `given` is not of the kind that it should be.
void convert(const char* name, nb::handle given, bool& value);
void convert(const char* name, nb::handle given, double& value);
void convert(const char* name, nb::handle given, std::uint64_t& value);  ///< Takes 1e6 too.
void convert(const char* name, nb::handle given, std::string& value);
void convert(const char* name, nb::handle given, std::filesystem::path& value);
void convert(const char* name, nb::handle given, std::vector<double>& values);
void convert(const char* name, nb::handle given, std::vector<std::uint64_t>& values);
void convert(const char* name, nb::handle given, std::vector<std::string>& values);
void convert(const char* name, nb::handle given, std::vector<std::filesystem::path>& values);

template <class T>
void convert(const char* name, nb::handle given, std::optional<T>& value) {
  convert(name, given, value.emplace());
}

class Keywords {
 public:
  explicit Keywords(nb::dict given) : given_(std::move(given)) {}

  /// None if it is absent.
  [[nodiscard]] nb::object operator[](const char* name) const {
    return given_.get(name, nb::none());
  }

  /// Leaves `value` as it is if the keyword is absent or None.
  template <class T>
  void read(const char* name, T& value) const {
    if (const nb::object given = (*this)[name]; !given.is_none()) convert(name, given, value);
  }

  template <class T>
  [[nodiscard]] T get(const char* name) const {
    T value{};
    read(name, value);
    return value;
  }

  /// The index of the keyword's value among `words`, the first of which is the default.
  [[nodiscard]] std::size_t choice(const char* name, const std::vector<std::string>& words) const;

  [[nodiscard]] Samples samples() const;
  [[nodiscard]] ReadOptions reading() const;
  [[nodiscard]] LawOptions law() const;
  /// All but the network of the weights model.
  [[nodiscard]] ModelOptions model() const;
  [[nodiscard]] FitOptions fit() const;

 private:
  nb::dict given_;
};

}  // namespace fermigraph::python
