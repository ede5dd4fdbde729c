#include <fmt/format.h>

#include "ceptor/report.hpp"
#include "logic/syntax/printer.hpp"
#include "report/json.hpp"

namespace ceptor::report {

std::string render(const std::vector<DiscoveredAxiom>& axioms, const std::filesystem::path& theory,
                   const Options& options) {
  if (wants_json(options)) {
    Json found = Json::array();
    for (const DiscoveredAxiom& axiom : axioms) found.push_back({{"name", axiom.name}, {"formula", axiom.formula}});
    return json_report({{"include", theory.string()}, {"axioms", found}});
  }
  if (theory.native().find_first_of("\r\n") != std::string::npos) {
    throw InputError(theory, "a theory can't include a path that has a line break");
  }
  std::string text = fmt::format("include {}\n\n", print_text(theory.string()));
  for (const DiscoveredAxiom& axiom : axioms)
    text += fmt::format("axiom {}: {}\n", print_name(axiom.name), axiom.formula);
  return text;
}

}  // namespace ceptor::report
