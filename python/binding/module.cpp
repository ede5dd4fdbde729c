#include "cli/program.hpp"
#include "python/binding/parts.hpp"

namespace ceptor::python {
namespace {

int run_command_line(const std::vector<nb::bytes>& arguments, nb::callable read) {
  std::vector<std::string> words{"ceptor"};
  for (const nb::bytes& argument : arguments) words.push_back(string_of(argument));
  std::vector<char*> pointers;
  pointers.reserve(words.size());
  for (std::string& word : words) pointers.push_back(word.data());
  const TableReader reader = table_reader(std::move(read));
  const nb::gil_scoped_release released;
  return cli::run(static_cast<int>(pointers.size()), pointers.data(), reader);
}

}  // namespace
}  // namespace ceptor::python

NB_MODULE(_core, module) {  // NOLINT(performance-unnecessary-value-param)
  using namespace ceptor::python;
  nb::set_leak_warnings(false);
  translate_errors();
  add_tables(module);
  add_results(module);
  add_session(module);
  add_proving(module);
  add_conceptor(module);
  module.attr("version") = CEPTOR_VERSION;
  module.def("run_command_line", run_command_line);
}
