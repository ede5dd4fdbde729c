// First-order formulas, folded into concepts wherever their shape allows, since concepts are far quicker to decide.
#pragma once

#include <optional>

#include "reasoner/knowledge.hpp"

namespace ceptor::reasoner {

class FormulaBuilder {
 public:
  explicit FormulaBuilder(Knowledge& knowledge) : knowledge_(knowledge) {}

  Argument new_variable() { return {true, variables_++}; }

  static Formula truth(bool value);
  static Formula member(Argument x, Concept c);
  Formula related(SymbolId relation, std::vector<Argument> args);
  Formula same(Argument x, Argument y);
  static Formula negation(Formula formula);
  Formula all_of(std::vector<Formula> parts);
  Formula any_of(std::vector<Formula> parts);
  Formula implies(Formula a, Formula b);
  Formula iff(Formula a, Formula b);
  Formula exists(Argument x, Formula body);
  Formula for_all(Argument x, Formula body) { return negation(exists(x, negation(std::move(body)))); }

  /// Adds a closed formula to an axiom.
  void state(Formula formula, NormalAxiom& axiom);

 private:
  std::optional<Formula> as_restriction(Argument y, const std::vector<Formula>& conjuncts);

  Knowledge& knowledge_;
  std::uint32_t variables_ = 0;
};

}  // namespace ceptor::reasoner
