// Crisp claims over hard conceptors, which are classical sets. The reasoner answers, since these may speak of
// individuals and rest on an ontology; what is beyond it but about weights alone goes to the prover.
#pragma once

#include "prover/claims/axioms.hpp"
#include "reasoner/reasoner.hpp"

namespace ceptor {

/// One thread may use it at a time.
class HardClaims {
 public:
  /// The theory must outlive this, and has been through `without_stand_ins`.
  explicit HardClaims(const Theory& theory);

  Judgement prove(const Expr& claim, const ProverSettings& settings);

 private:
  const Theory& theory_;
  prover::Axioms axioms_;
  Reasoner reasoner_;
};

/// For a law that speaks of individuals. The theory gives it its names, and no axiom.
Judgement prove_hard_law(Theory theory, const Expr& law, double seconds);

}  // namespace ceptor
