// What an `import` statement stands for: an ontology's axioms as formulas over the theory's own names.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "logic/syntax/theory.hpp"

namespace ceptor {

/// Whether the named data has an individual with this id.
using HasId = std::function<bool(const std::string& data, const std::string& id)>;

/// For `Surroundings::imported`. Each class that the theory does not name is declared: as a defined conceptor where a
/// term can stand in for its data, and otherwise as a bare one. Then come the axioms, one assertion each. `has_id` is
/// called only for the data of the option `over`, and only if the ontology has individuals.
std::vector<Statement> import_statements(const Statement& import, const Theory& so_far, const HasId& has_id = {});

/// The theory as `prove` and `reason` read it: stand-ins are unknowns again, and an imported order atom that merely
/// tests nothing has no obstacle.
Theory without_stand_ins(Theory theory);

}  // namespace ceptor
