#pragma once

#include <vector>

#include "ceptor/check.hpp"
#include "ceptor/monitor.hpp"
#include "logic/eval/grounding.hpp"

namespace ceptor::engine {

/// Gives each assertion that speaks of conceptors the verdict of its crisp reading on the actual weights.
/// The findings are those of the fuzzy reading, in the same order, and keep their degrees.
void read_crisply(Grounding& grounding, const std::vector<const Statement*>& assertions, std::vector<Finding>& findings,
                  const Monitor& monitor);

}  // namespace ceptor::engine
