// The least degree of a formula over all individuals and conceptors, by branch and bound over the degrees of its atoms.
// A box of degrees gives a lower bound unless no assignment reaches it, and any assignment gives an upper bound.
#pragma once

#include "logic/algebra/interval.hpp"
#include "logic/eval/context.hpp"

namespace ceptor::eval {

/// Where the variables live.
struct Universe {
  View view;
  bool has_unit_individuals = false;  ///< As in an evidence space; otherwise they fill [0,1]^N.
};

/// Encloses the infimum over the assignments that pass the guard, with learned conceptors taken at `side`.
Interval infimum(Context& context, const std::vector<Variable>& variables, const Expr& body, const Expr* guard,
                 Logic logic, const Universe& universe, Side side);

}  // namespace ceptor::eval
