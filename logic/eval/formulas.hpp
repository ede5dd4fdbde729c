// Questions about the form of a resolved formula, which the evaluator and training both ask.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "logic/syntax/expr.hpp"

namespace ceptor::eval {

/// The operands of an `and`, at any depth, or else the formula itself.
std::vector<const Expr*> conjuncts(const Expr& formula);

/// The antecedent of an implication, or null.
const Expr* antecedent(const Expr& formula);

/// Whether some of a quantifier's variables have no data.
bool is_open(const Expr& quantifier);

/// Whether the degree is always 0 or 1. So is that of `P(x) > 0.7`, though P is graded.
bool is_crisp(const Expr& formula);

/// Whether all its subformulas are crisp too. Then it has the same degree in every logic, and no bounds.
bool is_classical(const Expr& formula);

/// Whether this node binds the variable anew.
bool rebinds(const Expr& expr, const std::string& variable);
/// Whether the variable is free in it.
bool mentions(const Expr& expr, const std::string& variable);

/// Replaces free variables. A bound variable that would capture a replacement is primed.
void substitute(Expr& expr, std::map<std::string, Expr> replacements);

}  // namespace ceptor::eval
