// The extension module fermigraph._core. It is private to the package, which checks the names of
// keywords and turns tables into paths; its functions take a job and a dict of keywords.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/stl/string.h>

#include <memory>

#include "host/python/job.hpp"

namespace fermigraph::python {

/// That of the keyword `network`, or null.
inline std::shared_ptr<const Network> network_in(const Keywords& keywords) {
  const nb::object given = keywords["network"];
  return given.is_none() ? nullptr : nb::cast<SharedNetwork>(given).network;
}

inline nb::bytes bytes_of(std::string_view text) { return nb::bytes(text.data(), text.size()); }

/// The JSON and the text, which may hold a file name that is not UTF-8.
inline nb::tuple tuple_of(const Report& report) {
  return nb::make_tuple(bytes_of(report.json), bytes_of(report.text));
}

/// Makes a file of the job, and returns its path. Columns are arrays of int64 or float64, or lists
/// of strings, all of one length. Reals are written so that they read back exactly, and NaN as an
/// empty field.
std::string add_table(Job& job, const nb::list& header, const nb::list& columns);

void bind_graphs(nb::module_& module);
void bind_commands(nb::module_& module);
void bind_tests(nb::module_& module);
void bind_urns(nb::module_& module);

}  // namespace fermigraph::python
