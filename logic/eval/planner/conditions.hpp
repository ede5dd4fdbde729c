// The crisp conditions that hide in a formula: behind definitions, negations and implications. A 0 settles an `and`
// and a 1 an `or`, exactly, in every logic and both readings; all that is here follows from that.
#pragma once

#include "logic/eval/context.hpp"

namespace ceptor::eval {

/// Whether the atom can pick a variable's rows by a key: a relation, `x = y`, or an equality of two columns.
bool is_join(const Expr& atom);
/// The same for `x != y` and an inequality of two columns.
bool is_negated_join(const Expr& atom);

/// Whether an index might serve a crisp condition: a join, a bound on a column, or an `or` of such.
bool is_selective(const Expr& condition);

/// The opposite of a crisp atom or quantifier, or of its negation.
Expr negated_literal(const Expr& literal);

struct Conditions {
  /// Classical, unable to fail, with computed predicates written out, and `not` only on atoms and quantifiers.
  std::vector<Expr> conjuncts;
  bool is_exact = true;  ///< Whether the formula has the other truth value wherever they all hold.
};

/// Unless all of these hold, the formula's degree is exactly `outcome`.
Conditions conditions_against(Context& context, const Expr& formula, bool outcome);
/// Those of them that are selective.
std::vector<Expr> joins_against(Context& context, const Expr& formula, bool outcome);

/// With 1 or 0 for each atom or quantifier that the facts settle.
Expr assuming(Context& context, const Expr& formula, const std::vector<Expr>& facts);

}  // namespace ceptor::eval
