#include <nanobind/stl/function.h>

#include "python/binding/parts.hpp"

namespace ceptor::python {
namespace {

/// Takes over the stream in a capsule from `__arrow_c_stream__`.
Table table_of_stream(const nb::capsule& capsule) {
  void* stream = PyCapsule_GetPointer(capsule.ptr(), "arrow_array_stream");
  if (stream == nullptr) throw nb::python_error();
  const nb::gil_scoped_release released;
  return Table::from_arrow(static_cast<ArrowArrayStream*>(stream));
}

void set_sequences(Table& table, const std::vector<ArrayIn<double, 2>>& arrays, std::size_t channels) {
  std::vector<std::vector<double>> sequences;
  sequences.reserve(arrays.size());
  for (const auto& array : arrays) sequences.emplace_back(array.data(), array.data() + array.size());
  table.set_sequences(std::move(sequences), channels);
}

void set_recordings(Table& table, const std::vector<ArrayIn<float, 1>>& arrays, const std::vector<int>& rates) {
  std::vector<Recording> recordings;
  recordings.reserve(arrays.size());
  for (std::size_t i = 0; i < arrays.size(); ++i) {
    recordings.push_back({{arrays[i].data(), arrays[i].data() + arrays[i].size()}, rates.at(i)});
  }
  table.set_recordings(std::move(recordings));
}

/// A Python function that the library may call, copy and drop on any thread.
template <class Returned>
auto from_any_thread(nb::callable function) {
  const std::shared_ptr<nb::callable> kept(new nb::callable(std::move(function)), [](nb::callable* dropped) {
    const nb::gil_scoped_acquire acquired;
    delete dropped;
  });
  return [kept](const auto&... arguments) -> Returned {
    const nb::gil_scoped_acquire acquired;
    try {
      return nb::cast<Returned>((*kept)(arguments...));
    } catch (nb::python_error& error) {
      rethrow_as_input_error(error);
    }
  };
}

Table table_of_parts(const std::vector<std::string>& names, const std::vector<std::size_t>& rows, nb::callable load) {
  return Table::from_parts(names, rows, from_any_thread<Table>(std::move(load)));
}

}  // namespace

TableReader table_reader(nb::callable read) { return from_any_thread<std::optional<Table>>(std::move(read)); }

void add_tables(nb::module_& module) {
  nb::class_<Table>(module, "Table")
      .def(nb::init<>())
      .def_static("from_stream", table_of_stream)
      .def_static("from_parts", table_of_parts)
      .def("set_sequences", set_sequences)
      .def("set_recordings", set_recordings);
}

}  // namespace ceptor::python
