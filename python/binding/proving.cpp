// What needs no session: laws, the replay of proofs, and simplification.
#include "python/binding/parts.hpp"

namespace ceptor::python {
namespace {

Result prove_given_laws(const std::vector<std::string>& laws, const std::optional<std::string>& over,
                        std::optional<double> seconds, std::uint64_t seed, int threads) {
  return run_monitored([&](const Monitor& monitor) {
    return result_of(report::ProveRun{
        prove_laws(laws, {conceptor_class(over), seconds.value_or(default_proof_seconds), seed, monitor, threads})});
  });
}

Result verify_given_text(const std::string& text, std::optional<double> seconds, int threads) {
  return run_monitored([&](const Monitor& monitor) {
    return result_of(verify_text(text, seconds.value_or(default_replay_seconds), monitor, threads));
  });
}

Result verify_given_file(const std::filesystem::path& file, std::optional<double> seconds, int threads) {
  return run_monitored([&](const Monitor& monitor) {
    return result_of(verify(file, seconds.value_or(default_replay_seconds), monitor, threads));
  });
}

Result simplify_given_term(const std::string& term, bool with_steps) {
  return run_monitored([&](const Monitor& monitor) { return result_of(simplify(term, with_steps, monitor)); });
}

}  // namespace

std::optional<ConceptorClass> conceptor_class(const std::optional<std::string>& name) {
  if (!name) return std::nullopt;
  if (const auto found = class_named(*name)) return found;
  throw InputError("`over` is diagonal, matrix or hard, not `" + *name + "`");
}

void add_proving(nb::module_& module) {
  module.def("prove", prove_given_laws, nb::arg(), nb::arg().none(), nb::arg().none(), nb::arg(), nb::arg());
  module.def("verify_text", verify_given_text, nb::arg(), nb::arg().none(), nb::arg());
  module.def("verify_file", verify_given_file, nb::arg(), nb::arg().none(), nb::arg());
  module.def("simplify", simplify_given_term);
}

}  // namespace ceptor::python
