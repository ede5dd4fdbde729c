#include <fmt/format.h>

#include "cli/commands.hpp"
#include "engine/discover.hpp"
#include "logic/syntax/printer.hpp"
#include "report/json.hpp"

namespace ceptor::cli {

Outcome run_discover(const Invocation& call) {
  const Inputs inputs = single_inputs(call.arguments, call.monitor);
  const std::vector<DiscoveredAxiom> axioms = discover(inputs);
  if (axioms.empty())
    call.monitor.note(
        "nothing was found; `discover` compares conceptors that were learned in an evidence space, or given");
  if (call.arguments.format == Format::Json) {
    Json found = Json::array();
    for (const DiscoveredAxiom& axiom : axioms) found.push_back({{"name", axiom.name}, {"formula", axiom.formula}});
    return {json_report({{"include", inputs.theory.string()}, {"axioms", found}})};
  }
  std::string theory = fmt::format("include {}\n\n", print_text(inputs.theory.string()));
  for (const DiscoveredAxiom& axiom : axioms)
    theory += fmt::format("axiom {}: {}\n", print_name(axiom.name), axiom.formula);
  return {theory};
}

}  // namespace ceptor::cli
