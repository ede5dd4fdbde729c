// Consequences of a theory's axioms about weights: crisp over diagonal or matrix conceptors, and graded.
// Written definitions are unfolded, and every other conceptor is an unknown. For crisp claims over hard conceptors,
// see reasoner/hard_claims.hpp.
#pragma once

#include <functional>

#include "logic/theory/theory.hpp"
#include "prover/claims/assumptions.hpp"
#include "prover/core/judgement.hpp"

namespace ceptor {
namespace prover {

/// Judges one claim from some of the axioms.
using Judge = std::function<Judgement(const Selection&, const Deadline& deadline)>;

/// With the fewest axioms. `contradict` is asked whether they prove the claim only because nothing meets them.
Judgement judge_claim(const Assumptions& axioms, const Judge& judge, const Judge& contradict, const Deadline& deadline);

/// With the best degree that follows. The claim is unfolded, and `given` may have no weights.
Judgement judge_graded_claim(const Assumptions& axioms, const GradedFormula& claim, const Valuation& given,
                             const Deadline& deadline);

}  // namespace prover

/// `claim` was resolved in the theory. A proof names the minimal axioms that it uses.
Judgement prove_claim(const Theory& theory, const Expr& claim, const ProverSettings& settings);

/// Whether the claim reaches its bound wherever each axiom reaches its own, or 1/2 if it states none, over diagonal
/// conceptors of every dimension; and the best degree that follows.
Judgement prove_graded_claim(const Theory& theory, const GradedFormula& claim, const Deadline& deadline);

/// Whether some diagonal conceptors give every axiom its bound, or 1/2 if it states none.
GradedConsistency graded_consistency(const Theory& theory, const Deadline& deadline);

}  // namespace ceptor
