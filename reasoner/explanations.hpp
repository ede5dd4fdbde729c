// Why concepts are empty, and which of them are the root causes.
#pragma once

#include "reasoner/decide.hpp"
#include "reasoner/modules.hpp"
#include "reasoner/reasoner.hpp"

namespace ceptor::reasoner {

Justification justification_of(const Core& core);

/// Replaces each `root`, which may name any cause, by the first cause, and puts those first. Causes may lead round in
/// a circle, whose first member then counts as the root.
void trace_to_roots(std::vector<EmptyConcept>& empty);

/// A concept follows from another if its explanation holds a smaller one for that other.
std::vector<EmptyConcept> explain_empty(Knowledge& knowledge, Modules& modules, const std::vector<SymbolId>& empty,
                                        const Deadline& deadline);

}  // namespace ceptor::reasoner
