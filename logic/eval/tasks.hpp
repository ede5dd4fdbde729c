// Parallel work whose result, and whose first error, are those of doing it in order on one thread.
#pragma once

#include <functional>
#include <vector>

#include "logic/eval/program.hpp"
#include "support/parallel.hpp"

namespace ceptor::eval {

/// The values of each slot on `count` instances, where rows[v][i] is the row of variable v in instance i.
std::vector<std::vector<double>> evaluate_slots(const Program& program, const std::vector<Slot>& slots,
                                                const std::vector<std::vector<Row>>& rows, std::size_t count);

}  // namespace ceptor::eval
