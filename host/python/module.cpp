// The module itself: errors, jobs, and tables on their way to the library's readers.
#include <fmt/format.h>
#include <nanobind/ndarray.h>

#include <cmath>
#include <iterator>
#include <system_error>

#include "fermigraph/errors.hpp"
#include "fermigraph/files.hpp"
#include "fermigraph/threads.hpp"
#include "host/files/node_table.hpp"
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
    if (!std::isnan(value)) fmt::format_to(std::back_inserter(text), "{}", value);
  };
}

FieldWriter writer_of(nb::handle column) {
  if (Column<std::int64_t> whole; nb::try_cast(column, whole, false)) return writer_of(whole);
  if (Column<double> real; nb::try_cast(column, real, false)) return writer_of(real);
  return [column](std::size_t row, std::string& text) {
    text += quote_field(nb::cast<std::string>(column[row]), ',');
  };
}

/// Columns are arrays of int64 or float64, or lists of strings, all of one length. Reals are
/// written so that they read back exactly, and NaN as an empty field.
std::string add_table(Job& job, const nb::list& header, const nb::list& columns) {
  std::string text;
  const FieldWriter name = writer_of(header);
  std::vector<FieldWriter> fields;
  const std::size_t rows = nb::len(nb::object(columns[0]));
  for (std::size_t i = 0; i < columns.size(); ++i) {
    if (nb::len(nb::object(columns[i])) != rows)
      throw InputError("a table's columns differ in length");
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

void check_paths(const nb::list& outputs, const nb::list& inputs) {
  std::vector<std::filesystem::path> written;
  std::vector<std::filesystem::path> read;
  convert("an output", outputs, written);
  convert("an input", inputs, read);
  check_outputs(written, read);
}

nb::object message_of(const std::exception& error) {
  return bytes_of(error.what()).attr("decode")("utf-8", "replace");
}

void translate(const std::exception_ptr& thrown, void* input_error) {
  try {
    std::rethrow_exception(thrown);
  } catch (const InputError& error) {
    PyErr_SetObject(static_cast<PyObject*>(input_error), message_of(error).ptr());
  } catch (const std::system_error& error) {
    PyErr_SetObject(PyExc_OSError, nb::make_tuple(error.code().value(), message_of(error)).ptr());
  }
}

void bind_module(nb::module_& module) {
  // Notebooks and worker processes keep objects to the very end.
  nb::set_leak_warnings(false);
  PyObject* input_error = PyErr_NewExceptionWithDoc(
      "fermigraph.InputError", "A keyword or a file is wrong. The message says what would work.",
      PyExc_ValueError, nullptr);
  module.attr("InputError") = nb::handle(input_error);
  nb::register_exception_translator(translate, input_error);

  module.attr("version") = std::string(version());
  nb::list label_columns;
  for (const std::string_view name : node_column_names()) label_columns.append(std::string(name));
  module.attr("label_columns") = label_columns;
  module.def("release_threads", release_threads, nb::call_guard<nb::gil_scoped_release>());
  module.def("check_outputs", check_paths);
  module.def("samples_of", [](nb::dict given) {
    const Samples samples = Keywords(std::move(given)).samples();
    return nb::make_tuple(samples.count, samples.seed, samples.first);
  });
  nb::class_<Job>(module, "Job")
      .def(nb::init<nb::callable>())
      .def(
          "add_file",
          [](Job& job, const nb::bytes& text) { return job.add_file({text.c_str(), text.size()}); })
      .def("add_table", add_table)
      .def("file_text",
           [](const Job& job, std::size_t index) { return bytes_of(job.file_text(index)); });
  bind_graphs(module);
  bind_commands(module);
  bind_tests(module);
  bind_urns(module);
}

}  // namespace
}  // namespace fermigraph::python

NB_MODULE(_core, module) { fermigraph::python::bind_module(module); }
