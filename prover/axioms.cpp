#include "prover/axioms.hpp"

#include <fmt/core.h>

#include "logic/syntax/numbers.hpp"
#include "prover/formula.hpp"
#include "support/text.hpp"

namespace ceptor::proving {

Axioms::Axioms(const Theory& theory, Reading reading) {
  const Rational half(1, 2);
  for (const Statement& statement : theory.statements) {
    const auto* assertion = statement.as<Assertion>();
    if (assertion == nullptr || assertion->role != Assertion::Role::Axiom) continue;
    const Rational bound = assertion->bound ? exact_number(*assertion->bound) : half;
    const bool is_soft = any_part(assertion->formula, [](const Expr& part) { return part.aggregator.is_soft(); });
    if (reading == Reading::Crisp && (is_soft || (assertion->bound && bound <= half))) {
      left_out.push_back({statement.name, fmt::format("{} says nothing crisp",
                                                      is_soft ? "a soft quantifier" : "a bound of 1/2 or less")});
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
    left_out.push_back({statement.name, std::move(obstacle)});
  }
}

std::vector<Expr> formulas_of(const std::vector<Axiom>& axioms) {
  std::vector<Expr> formulas;
  formulas.reserve(axioms.size());
  for (const Axiom& axiom : axioms) formulas.push_back(axiom.graded.formula);
  return formulas;
}

}  // namespace ceptor::proving
