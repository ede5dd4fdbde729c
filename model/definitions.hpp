// What each learned thing was learned by: its statement and all that this rests on, as printed. A saved model fits a
// theory while these stay the same, whatever becomes of axioms, comments and layout.
#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "logic/theory/theory.hpp"

namespace ceptor::model {

/// By "space NAME" and "conceptor NAME". Predicates and functions are trained together, and share "predicates".
using Definitions = std::map<std::string, std::vector<std::string>>;

inline const std::string predicates_key = "predicates";

Definitions definitions_of(const Theory& theory);

/// Whether the training of predicates and functions rests on the data or the relation of one of these names.
bool training_reads(const Theory& theory, const std::set<std::string>& names);

/// The data, subsets and relations that predicates and functions are trained on.
std::vector<const Statement*> training_sources(const Theory& theory);

/// Refuses the first statement that has changed for something that was saved. What is new is no change.
void check_definitions(const Theory& theory, const Definitions& saved, const std::filesystem::path& model);

}  // namespace ceptor::model
