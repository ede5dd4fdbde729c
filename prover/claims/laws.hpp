// Proves or refutes a crisp statement about all conceptors of a class, in every dimension.
#pragma once

#include "prover/core/judgement.hpp"

namespace ceptor {

/// The formula is resolved; a conceptor that it names is one more variable. A proof has passed the checker, and a
/// counterexample exact evaluation.
Judgement prove_law(const Expr& formula, const ProverSettings& settings = {});

}  // namespace ceptor
