// How the learned and given conceptors of a theory lie to one another, pair by pair.
#pragma once

#include <string>
#include <vector>

#include "logic/eval/grounding.hpp"
#include "support/monitor.hpp"

namespace ceptor {

/// Of conceptors that can be compared: those of one space, or given ones of one dimension.
struct InclusionTable {
  struct Pair {
    double degree = 0;  ///< Of `row <= column`.
    // Whether `check` would say that `row <= column`, and `row & column <= 0`, hold.
    bool is_included = false, is_disjoint = false;
  };

  std::string space;  ///< Empty for given conceptors.
  std::vector<std::string> names;
  std::vector<std::vector<Pair>> pairs;
};

/// The conceptors that were learned or given, in the order of their declaration.
std::vector<std::string> conceptors_with_data(const Theory& theory);

std::vector<InclusionTable> inclusion_tables(Grounding& grounding, const std::vector<std::string>& conceptors,
                                             const Monitor& monitor = {});

}  // namespace ceptor
