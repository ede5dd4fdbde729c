// The support of a rule is the instances that put it to the test. It is read off an implication, so a rule that is
// written in another way is first turned into one.
#pragma once

#include "logic/theory/theory.hpp"

namespace ceptor::eval {

/// The same formula, with the same degrees, in which each `forall`, mean or share over data has all that its body
/// assumes as its antecedent: `not a or b` and `not b -> not a` become `a -> b`, and `a -> b -> c`, `a and b -> c`.
/// An assumption that a cell is not missing joins the guard too.
Expr with_antecedents(Expr formula, const Theory& theory, Logic logic);

}  // namespace ceptor::eval
