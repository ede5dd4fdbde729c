#pragma once

#include <string>
#include <vector>

#include "model/model.hpp"

namespace ceptor::engine {

/// Of conceptors that were learned in one `features` or `states` space. Each axiom holds under `check`.
std::vector<DiscoveredAxiom> supported_branches(model::Model& model, const std::vector<std::string>& conceptors,
                                                std::uint64_t seed);

}  // namespace ceptor::engine
