#pragma once

#include "logic/eval/context.hpp"

namespace ceptor::eval {

/// Guaranteed bounds for a closed quantifier over all individuals or all conceptors. Its value is their middle.
Readings<double> bound_open_quantifier(Context& context, const Expr& quantifier, Logic logic);

}  // namespace ceptor::eval
