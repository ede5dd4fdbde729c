// A quantifier's variables and guard, taken apart for the planner. A crisp conjunct is 0 or 1 in every logic, so a
// guard is above 1/2 exactly when each of those is true and the rest is above 1/2. No t-norm exceeds its
// operands, so a graded conjunct must be above 1/2 too.
#pragma once

#include <optional>

#include "logic/eval/context.hpp"
#include "logic/eval/formulas.hpp"
#include "logic/eval/instances.hpp"
#include "logic/eval/planner/conditions.hpp"

namespace ceptor::eval {

struct Binding {
  Scope scope;    ///< The enclosing variables, then its own, whose ranges the conjuncts on one variable have narrowed.
  int first = 0;  ///< The first of its own variables.
  std::vector<Expr> crisp;    ///< The classical conjuncts on several variables, with definitions written out.
  std::optional<Expr> fuzzy;  ///< The conjunction of the graded ones.
  Logic logic = Logic::Conceptor;
  Place place;

  std::span<const Scope::Entry> own() const { return std::span(scope.entries).last(scope.width - first); }
};

Binding make_binding(Context& context, const Scope& outer, const std::vector<Range>& ranges, const Expr* guard,
                     Logic logic);
Binding make_binding(Context& context, const Scope& outer, const Expr& quantifier, Logic logic);

/// Keeps the instances where `guard` is above 1/2. The binding must have no graded conjuncts yet.
void add_guard(Context& context, Binding& binding, const Expr& guard);
/// Keeps those where some classical conditions hold, and narrows no range.
void add_conditions(Binding& binding, const std::vector<Expr>& conditions);

/// The part of a range that passes a formula in its one variable. In a condition on data, the variable has no name.
const Narrowing& narrow(Context& context, const Range& range, const Expr& condition, Logic logic);

/// The readings of a formula in one variable, for some rows of its range, in their order.
Tables tabulate_rows(Context& context, const Range& range, Rows rows, const Expr& formula, Logic logic);

}  // namespace ceptor::eval
