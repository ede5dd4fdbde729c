// `ceptor discover`: the ontology that the data supports, without redundancy.
#pragma once

#include <string>
#include <vector>

#include "engine/inputs.hpp"

namespace ceptor {

struct DiscoveredAxiom {
  std::string name;  ///< New to the theory.
  std::string formula;
};

/// Equalities, then inclusions, then disjointness, between learned and given conceptors. Each holds under `check`,
/// and none follows from the others.
std::vector<DiscoveredAxiom> discover(const Inputs& inputs);

}  // namespace ceptor
