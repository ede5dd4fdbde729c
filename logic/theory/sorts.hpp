#pragma once

#include <vector>

#include "logic/theory/theory.hpp"

namespace ceptor::theory {

/// Sets the sort of each variable that a quantifier of the parsed tree binds. One without data is an individual if it
/// is used as one, or is equated with one; otherwise it is a conceptor.
void infer_sorts(Expr& expr, std::vector<Variable> bound, const Theory& theory);

}  // namespace ceptor::theory
