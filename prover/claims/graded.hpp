// Fuzzy entailment over diagonal conceptors of every dimension.
#pragma once

#include "prover/core/judgement.hpp"

namespace ceptor {

/// Whether the claim reaches its bound wherever the assumptions reach theirs. Its `degree` says no more than that.
Judgement decide_graded(const GradedQuestion& question, const Deadline& deadline);

/// Narrows what is `known` of the greatest bound that would be proved: exactly where it is a simple fraction that
/// some conceptors attain, and otherwise to 1e-6 or as near as the time allows.
BestDegree best_degree(const GradedQuestion& question, BestDegree known, const Deadline& deadline);

/// Both, from no assumptions.
Judgement prove_graded_law(const GradedFormula& law, const Deadline& deadline);

}  // namespace ceptor
