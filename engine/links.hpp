// The ontology as a graph: the axioms that put one concept within, equal to, or apart from another.
#pragma once

#include <vector>

#include "ceptor/check.hpp"
#include "logic/syntax/statement.hpp"

namespace ceptor::engine {

/// From order atoms, and from `forall x in D: A(x) -> B(x)` and its kin. Other assertions give no link.
std::vector<Link> links_of(const std::vector<const Statement*>& assertions);

}  // namespace ceptor::engine
