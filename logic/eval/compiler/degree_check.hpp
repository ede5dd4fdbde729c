// Numbers that serve as degrees. One that is outside [0, 1] by more than single-precision rounding is refused.
#pragma once

#include "logic/eval/compiler/readings.hpp"

namespace ceptor::eval {

/// Checks and clamps the value of an atom about these individuals. If the value is a cell of its one argument,
/// `column` words the refusal of what is no number.
Value checked_degree(Program& program, const Value& value, const Expr& atom, const std::vector<Operand>& arguments,
                     const Column* column = nullptr);

}  // namespace ceptor::eval
