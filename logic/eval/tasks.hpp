// Parallel work whose result, and whose first error, are those of doing it in order on one thread.
#pragma once

#include <functional>
#include <vector>

#include "logic/eval/program.hpp"

namespace ceptor::eval {

/// What a task leaves to be done in order, such as merging its result.
using Commit = std::function<void()>;

/// Runs task(0) to task(count - 1) on all cores. Only a few uncommitted results exist at any time.
void run_tasks(std::size_t count, const std::function<Commit(std::size_t)>& task);

/// The values of each slot on `count` instances, where rows[v][i] is the row of variable v in instance i.
std::vector<std::vector<double>> evaluate_slots(const Program& program, const std::vector<Slot>& slots,
                                                const std::vector<std::vector<Row>>& rows, std::size_t count);

}  // namespace ceptor::eval
