// A class without data stands for the classes below it, but may have other members. So a violation that would go away
// if it had is none.
#pragma once

#include <vector>

#include "ceptor/check.hpp"
#include "ceptor/monitor.hpp"
#include "logic/eval/grounding.hpp"

namespace ceptor::engine {

/// Judges each assertion that is violated with such a stand-in again, by what it says whatever the class holds. If that
/// is not violated, it is undecided. The findings are those of the assertions, in the same order.
void doubt_stand_ins(Grounding& grounding, const std::vector<const Statement*>& assertions,
                     std::vector<Finding>& findings, bool is_crisp, const Monitor& monitor);

}  // namespace ceptor::engine
