// A theory's axioms, as far as they are formulas about weights.
#pragma once

#include <string>
#include <vector>

#include "logic/theory/theory.hpp"
#include "prover/core/judgement.hpp"

namespace ceptor::prover {

struct Axiom {
  std::string name;
  GradedFormula graded;  ///< With definitions unfolded, and the bound 1/2 if it states none.
};

struct Axioms {
  enum class Reading : std::uint8_t { Crisp, Graded };

  Axioms(const Theory& theory, Reading reading);

  std::vector<Axiom> usable;
  std::vector<LeftOutAxiom> left_out;
  /// Why a model of the usable ones need not be a model of all; "" if it is.
  std::string doubt;
};

/// Why an axiom says nothing crisp, or "".
std::string softness(const Assertion& axiom);

std::vector<Expr> formulas_of(const std::vector<Axiom>& axioms);

}  // namespace ceptor::prover
