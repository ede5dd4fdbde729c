// The short spellings that stand for longer formulas: patterns for families of predicates, sums, and time.
#pragma once

#include "logic/theory/theory.hpp"

namespace ceptor::theory {

/// Writes out each Pattern, Temporal and `sum` of a tree whose names are not yet resolved.
void expand_shorthands(Expr& expr, const std::vector<Variable>& bound, const Theory& theory);

/// Refuses a family that would change what a pattern in an earlier statement stands for.
void check_patterns_stay(const Theory& theory, const Statement& family, const std::vector<FamilyMember>& members);

}  // namespace ceptor::theory
