#include "prover/claims/axioms.hpp"

#include <fmt/format.h>

#include "logic/syntax/numbers.hpp"
#include "prover/core/formula.hpp"
#include "support/text.hpp"

namespace ceptor::prover {

std::string softness(const Assertion& axiom) {
  if (axiom.bound && 2 * exact_number(*axiom.bound) <= 1) return "a bound of 1/2 or less says nothing crisp";
  if (any_part(axiom.formula, [](const Expr& part) { return part.aggregator.is_soft(); })) {
    return "a mean or a share says nothing crisp";
  }
  const bool has_similarity = any_part(axiom.formula, [](const Expr& part) { return part.op == Op::Similar; });
  return has_similarity ? "`similar` has no crisp reading" : "";
}

Axioms::Axioms(const Theory& theory, Reading reading) {
  const Rational half(1, 2);
  for (const Statement& statement : theory.statements) {
    const auto* assertion = statement.as<Assertion>();
    if (assertion == nullptr || assertion->role != Assertion::Role::Axiom) continue;
    const Rational bound = assertion->bound ? exact_number(*assertion->bound) : half;
    if (reading == Reading::Crisp && !softness(*assertion).empty()) {
      left_out.push_back({statement.name, softness(*assertion)});
      continue;
    }
    Axiom axiom{statement.name, {{}, bound, statement.logic}};
    std::string obstacle = assertion->obstacle;
    if (obstacle.empty()) {
      axiom.graded.formula = unfold_definitions(assertion->formula, theory);
      obstacle =
          reading == Reading::Crisp ? crisp_obstacle(axiom.graded.formula) : graded_obstacle(axiom.graded.formula);
    }
    if (obstacle.empty()) {
      usable.push_back(std::move(axiom));
      continue;
    }
    if (doubt.empty()) doubt = fmt::format("the axiom {} had to be left out: {}", quote(statement.name), obstacle);
    left_out.push_back({statement.name, std::move(obstacle), true});
  }
}

std::vector<Expr> formulas_of(const std::vector<Axiom>& axioms) {
  std::vector<Expr> formulas;
  formulas.reserve(axioms.size());
  for (const Axiom& axiom : axioms) formulas.push_back(axiom.graded.formula);
  return formulas;
}

}  // namespace ceptor::prover
