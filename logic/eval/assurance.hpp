// What a verdict on learned sets rests on: how many units could still contradict it, or what would settle it.
#pragma once

#include "ceptor/check.hpp"
#include "logic/eval/context.hpp"

namespace ceptor::eval {

/// Completes a finding that has its verdict, from the order atoms of its formula that lie in evidence spaces.
void add_assurance(Context& context, const Expr& formula, Finding& finding);

}  // namespace ceptor::eval
