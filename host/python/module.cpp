// The module itself, with its errors and its jobs.
#include <system_error>

#include "fermigraph/errors.hpp"
#include "fermigraph/files.hpp"
#include "fermigraph/threads.hpp"
#include "host/files/node_table.hpp"
#include "host/python/bindings.hpp"

namespace fermigraph::python {
namespace {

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
