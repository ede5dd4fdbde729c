#include "ceptor/conceptor.hpp"

#include "python/binding/parts.hpp"

namespace ceptor::python {
namespace {

using Vectors = ArrayIn<double, 2>;

template <class Work>
auto computed_array(const Work& work) {
  std::vector<double> values;
  {
    const nb::gil_scoped_release released;
    values = work();
  }
  return numpy_array(std::move(values));
}

Conceptor learn_conceptor(const Vectors& states, std::optional<double> aperture, bool is_diagonal) {
  return Conceptor::learn(values_of(states), states.shape(1), aperture,
                          is_diagonal ? Conceptor::Shape::Diagonal : Conceptor::Shape::Matrix);
}

}  // namespace

void add_conceptor(nb::module_& module) {
  const nb::call_guard<nb::gil_scoped_release> unlocked;
  nb::class_<Conceptor>(module, "Conceptor")
      .def_static("learn", learn_conceptor, nb::arg(), nb::arg().none(), nb::arg(), unlocked)
      .def_static("from_weights",
                  [](const ArrayIn<double, 1>& weights) { return Conceptor::from_weights(values_of(weights)); })
      .def_static(
          "from_matrix", [](const Vectors& rows) { return Conceptor::from_matrix(values_of(rows), rows.shape(1)); },
          unlocked)
      .def("dimension", &Conceptor::dimension)
      .def("is_diagonal", &Conceptor::is_diagonal)
      .def("quota", &Conceptor::quota)
      .def("weights", [](const Conceptor& c) { return numpy_array(c.weights()); })
      .def("matrix", [](const Conceptor& c) { return computed_array([&] { return c.matrix(); }); })
      .def("phi", &Conceptor::phi)
      .def("negation", &Conceptor::operator~)
      .def("conjunction", &Conceptor::operator&, unlocked)
      .def("disjunction", &Conceptor::operator|, unlocked)
      .def("similarity", &Conceptor::similarity, unlocked)
      .def("equals", &Conceptor::operator==, unlocked)
      .def(
          "is_within", [](const Conceptor& a, const Conceptor& b) { return a <= b; }, unlocked)
      .def("apply",
           [](const Conceptor& c, const Vectors& x) { return computed_array([&] { return c.apply(values_of(x)); }); })
      .def("evidence", [](const Conceptor& c, const Vectors& x) {
        return computed_array([&] { return c.evidence(values_of(x)); });
      });
}

}  // namespace ceptor::python
