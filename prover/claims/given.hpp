// Statements about given conceptors. A proof for all values holds for the given ones too, and can be saved. But a
// counterexample must keep the given weights, and so must the best degree.
#pragma once

#include "logic/theory/theory.hpp"
#include "prover/core/judgement.hpp"

namespace ceptor {

/// As they were written, so that 0.1 is 1/10.
ExactWeights given_weights(const GivenConceptor& given, bool as_matrix);

/// `general` is the judgement of a law or a claim with every conceptor an unknown. Where that leaves it open what holds
/// at the given weights, the statement is decided again at those, in their dimension.
Judgement at_given_weights(const Theory& theory, const Statement& statement, Judgement general,
                           const Deadline& deadline);

}  // namespace ceptor
