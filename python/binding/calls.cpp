#include "python/binding/calls.hpp"

#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>

namespace ceptor::python {
namespace {

nb::object input_error_type() { return nb::module_::import_("ceptor._errors").attr("InputError"); }

nb::object unless_zero(std::size_t number) { return number == 0 ? nb::none() : nb::cast(number); }

}  // namespace

nb::str text_of(std::string_view text) {
  PyObject* decoded = PyUnicode_DecodeUTF8(text.data(), static_cast<Py_ssize_t>(text.size()), "replace");
  if (decoded == nullptr) throw nb::python_error();
  return nb::steal<nb::str>(decoded);
}

Monitor logging_monitor(const std::stop_source& stop) {
  Monitor monitor{.stop = stop.get_token()};
  monitor.note = [](std::string_view line) {
    const nb::gil_scoped_acquire acquired;
    nb::module_::import_("logging").attr("getLogger")("ceptor").attr("info")("%s", text_of(line));
  };
  return monitor;
}

void translate_errors() {
  nb::register_exception_translator([](const std::exception_ptr& thrown, void* /*payload*/) {
    try {
      std::rethrow_exception(thrown);
    } catch (const InputError& error) {
      const nb::object type = input_error_type();
      const nb::object file = error.file.empty() ? nb::none() : nb::object(text_of(error.file.native()));
      const nb::object raised =
          type(text_of(error.message), file, unless_zero(error.line), unless_zero(error.column), text_of(error.what()));
      PyErr_SetObject(type.ptr(), raised.ptr());
    }
  });
}

void rethrow_as_input_error(nb::python_error& error) {
  if (!error.matches(input_error_type())) throw std::move(error);
  const auto message = nb::cast<std::string>(error.value().attr("message"));
  const auto file = nb::cast<std::optional<std::filesystem::path>>(error.value().attr("file"));
  throw file ? InputError(*file, message) : InputError(message);
}

}  // namespace ceptor::python
