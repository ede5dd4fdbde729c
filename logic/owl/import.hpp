// What an `import` statement stands for: an ontology's axioms as formulas over the theory's own names.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "logic/owl/ontology.hpp"
#include "logic/theory/theory.hpp"

namespace ceptor {

/// The ids of the individuals of the named data.
using IdsOf = std::function<std::vector<std::string>(const std::string& data)>;

/// For `Surroundings::imported`. Each class that the theory does not name is declared: as a defined conceptor where a
/// term can stand in for its data, and otherwise as a bare one. Then come the axioms, one assertion each. `ids_of` is
/// called only for the data of the option `over`, and only if the ontology has individuals to look for there.
std::vector<Statement> import_statements(const Statement& import, const Theory& so_far, const IdsOf& ids_of = {});

/// The axioms of the import at this index as the ontology states them, under the theory's names for them and for
/// their entities.
owl::Ontology imported_ontology(const Theory& theory, std::size_t import);

/// Whether an import declared this conceptor, for a class without data.
bool is_stand_in(const Theory& theory, const std::string& conceptor);

/// The theory as `prove` and `reason` read it: stand-ins are unknowns again, and an imported order atom that merely
/// tests nothing has no obstacle.
Theory without_stand_ins(Theory theory);

}  // namespace ceptor
