// How the learned and given conceptors of a theory lie to one another, pair by pair.
#pragma once

#include <string>
#include <vector>

#include "ceptor/check.hpp"
#include "logic/eval/grounding.hpp"
#include "support/monitor.hpp"

namespace ceptor {

/// The conceptors that were learned or given, in the order of their declaration.
std::vector<std::string> conceptors_with_data(const Theory& theory);

std::vector<InclusionTable> inclusion_tables(Grounding& grounding, const std::vector<std::string>& conceptors,
                                             const Monitor& monitor = {});

}  // namespace ceptor
