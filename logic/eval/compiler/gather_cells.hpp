#pragma once

#include "logic/eval/compiler/program.hpp"

namespace ceptor::eval {

/// A step that reads a column's numbers, unchecked. With one variable, rows come in order, and are converted from the
/// column's own storage as they are needed. With more, they come in any order, from a copy in doubles.
Slot gather_cells(Program& program, const Column& column, const Operand& owner);

/// One cell, likewise.
double cell_at(const Column& column, Row row);

/// Whether the column is arrays of floats or doubles, whose only possible faults are cells that are not finite.
bool is_real_array(const Column& column);

}  // namespace ceptor::eval
