// Fuzzy entailment over diagonal conceptors of every dimension.
#pragma once

#include "prover/judgement.hpp"

namespace ceptor {

/// Whether the claim reaches its bound wherever the assumptions reach theirs.
Judgement decide_graded(const GradedQuestion& question, double seconds);

/// The greatest bound that would be proved, given what `decide_graded` said: exact where it is a simple fraction that
/// some conceptors attain, and otherwise to 1e-6 or as near as the time allows.
BestDegree best_degree(const GradedQuestion& question, const Judgement& decided, double seconds);

/// Both, from no assumptions.
Judgement prove_graded_law(const GradedFormula& law, double seconds);

}  // namespace ceptor
