// Why concepts are empty, and which of them are the root causes.
#pragma once

#include "prover/reasoner/decide.hpp"
#include "prover/reasoner/modules.hpp"
#include "prover/reasoner/reasoner.hpp"

namespace ceptor::dl {

Justification justification_of(const Core& core);

/// A concept follows from another if its explanation holds a smaller one for that other.
std::vector<EmptyConcept> explain_empty(Knowledge& knowledge, Modules& modules, const std::vector<SymbolId>& empty,
                                        const Deadline& deadline);

}  // namespace ceptor::dl
