// The crisp truth of a formula at actual weights. Its quantifiers range over the conceptors of that one dimension.
#pragma once

#include "prover/core/proof.hpp"
#include "prover/core/valuation.hpp"
#include "support/deadline.hpp"

namespace ceptor {

/// The formula is resolved, and the valuation has each conceptor that it names. Anything but order atoms, connectives
/// and quantifiers over conceptors is unknown. Z3 is asked for quantifiers alone, about one component at a time.
CrispTruth crisp_truth(const Expr& formula, const Valuation& valuation, const Deadline& deadline,
                       ConceptorClass over = ConceptorClass::Diagonal);

}  // namespace ceptor
