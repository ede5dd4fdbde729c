// A quantifier's variables and guard, taken apart for the planner. A crisp conjunct is 0 or 1 in every logic, so a
// guard is above 1/2 exactly when each of those is true and the rest is above 1/2. No t-norm exceeds its
// operands, so a graded conjunct must be above 1/2 too.
#pragma once

#include <optional>

#include "logic/eval/context.hpp"
#include "logic/eval/formulas.hpp"
#include "logic/eval/instances.hpp"

namespace ceptor::eval {

struct Binding {
  Scope scope;    ///< The enclosing variables, then its own, whose ranges the conjuncts on one variable have narrowed.
  int first = 0;  ///< The first of its own variables.
  std::vector<Expr> crisp;    ///< The classical conjuncts on several variables.
  std::optional<Expr> fuzzy;  ///< The conjunction of the graded ones.
  Logic logic = Logic::Conceptor;
  Place place;

  std::span<const Scope::Entry> own() const { return std::span(scope.entries).last(scope.width - first); }
};

Binding make_binding(Context& context, const Scope& outer, const std::vector<Range>& ranges, const Expr* guard,
                     Logic logic);
Binding make_binding(Context& context, const Scope& outer, const Expr& quantifier, Logic logic);

/// The part of a range that passes a formula in its one variable. In a condition on data, the variable has no name.
const Narrowing& narrow(Context& context, const Range& range, const Expr& condition, Logic logic);

/// Whether the atom can pick a variable's rows: a relation, `x = y`, or an equality of two columns.
bool is_join(const Expr& atom);
/// The same for `x != y` and an inequality of two columns.
bool is_negated_join(const Expr& atom);

/// Joins in a quantifier's body whose failure makes an instance neutral: of degree 1 and outside the support for
/// `forall`, of degree 0 for `exists`. Only the instances that pass them need evaluating.
std::vector<Expr> deciding_joins(const Expr& quantifier);

}  // namespace ceptor::eval
