// The questions that are put to Z3. They speak of diagonal or hard conceptors, never of matrices.
// Each throws GaveUp, with the reason, where it has no answer.
#pragma once

#include <optional>

#include "prover/core/proof.hpp"
#include "prover/core/valuation.hpp"
#include "support/deadline.hpp"

namespace ceptor::prover {

/// Values for the free names and outer variables of `plain(formula)` at which it fails, or none if it holds in every
/// dimension. `effort` limits Z3's steps in each dimension, unless it is 0.
std::optional<Valuation> falsify(const Expr& formula, ConceptorClass over, const Deadline& deadline,
                                 unsigned effort = 0);

/// The same where some names have rational weights, in their dimension alone. The values include those.
std::optional<Valuation> falsify_at(const Expr& formula, const Valuation& given, ConceptorClass over,
                                    const Deadline& deadline);

/// The truth of a formula that starts with a quantifier, at rational weights.
bool quantifier_holds_at(const Expr& formula, const Valuation& valuation, ConceptorClass over,
                         const Deadline& deadline);

/// The truth of a formula without quantifiers at weights that may be irrational. It is computed from the definitions,
/// with Z3 as a calculator for algebraic numbers.
bool holds_at_roots(const Expr& formula, const Valuation& valuation, const Deadline& deadline);
/// Likewise, whether the assumptions reach their bounds and the claim does not.
bool falls_short_at_roots(const GradedQuestion& question, const Valuation& valuation, const Deadline& deadline);

enum class Shortfall : std::uint8_t { Below, AtMost };

/// Conceptors at which each assumption reaches its bound and the claim's degree falls short of its own, or none if
/// there are none in any dimension. The formulas have no quantifiers.
std::optional<Valuation> falsify_graded(const GradedQuestion& question, const Deadline& deadline,
                                        Shortfall shortfall = Shortfall::Below);

}  // namespace ceptor::prover
