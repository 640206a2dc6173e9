// Tables in memory, as the text that the library's readers take.
#include <fmt/compile.h>
#include <nanobind/ndarray.h>

#include <array>
#include <cmath>

#include "fermigraph/errors.hpp"
#include "host/files/text.hpp"
#include "host/python/bindings.hpp"

namespace fermigraph::python {
namespace {

template <class Number>
using Column = nb::ndarray<const Number, nb::ndim<1>, nb::c_contig, nb::device::cpu>;

/// Appends a column's field in a given row.
using FieldWriter = std::function<void(std::size_t, std::string&)>;

template <class Number>
FieldWriter writer_of(const Column<Number>& column) {
  return [column](std::size_t row, std::string& text) {
    const Number value = column.data()[row];
    if (std::isnan(value)) return;
    std::array<char, 32> field{};  // A double takes at most 24 bytes.
    text.append(field.data(),
                fmt::format_to(field.data(), FMT_COMPILE("{}"), value) - field.data());
  };
}

FieldWriter writer_of(nb::handle column) {
  if (Column<std::int64_t> whole; nb::try_cast(column, whole, false)) return writer_of(whole);
  if (Column<double> real; nb::try_cast(column, real, false)) return writer_of(real);
  return [texts = nb::cast<nb::list>(column)](std::size_t row, std::string& text) {
    text += quote_field(nb::cast<std::string>(texts[row]), ',');
  };
}

}  // namespace

std::string add_table(Job& job, const nb::list& header, const nb::list& columns) {
  std::string text;
  const FieldWriter name = writer_of(header);
  std::vector<FieldWriter> fields;
  const std::size_t rows = nb::len(nb::object(columns[0]));
  for (std::size_t i = 0; i < columns.size(); ++i) {
    if (nb::len(nb::object(columns[i])) != rows) {
      throw InputError("a table's columns differ in length");
    }
    fields.push_back(writer_of(columns[i]));
    name(i, text);
    text += i + 1 < columns.size() ? ',' : '\n';
  }
  for (std::size_t row = 0; row < rows; ++row) {
    if (row % 65536 == 0 && PyErr_CheckSignals() != 0) throw nb::python_error();
    for (const FieldWriter& field : fields) {
      field(row, text);
      text += ',';
    }
    text.back() = '\n';
  }
  return job.add_file(text);
}

}  // namespace fermigraph::python
