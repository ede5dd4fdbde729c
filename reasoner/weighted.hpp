// Classification over diagonal or matrix conceptors, whose weights lie anywhere in [0,1]. Each question is a claim for
// the prover. Hard conceptors are among those, so only what follows for hard ones needs to be asked.
#pragma once

#include "prover/core/judgement.hpp"
#include "reasoner/reasoner.hpp"

namespace ceptor {

/// `settings.seconds` is for all questions. `left_out` gets the axioms that the prover leaves out.
Taxonomy classify_weighted(const Theory& theory, const ProverSettings& settings, std::vector<LeftOutAxiom>& left_out);

}  // namespace ceptor
