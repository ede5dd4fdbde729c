#pragma once

#include <cstddef>
#include <functional>
#include <string_view>

#include "support/monitor.hpp"

namespace ceptor {

/// Runs task(0) .. task(count - 1) on all cores. Each writes to a place of its own, so the threads decide nothing.
void for_each_index(std::size_t count, const std::function<void(std::size_t)>& task);

/// The same, reporting progress.
void for_each_index(std::size_t count, const Monitor& monitor, std::string_view activity,
                    const std::function<void(std::size_t)>& task);

/// What a task leaves to be done in order, such as merging its result.
using Commit = std::function<void()>;

/// Runs task(0) to task(count - 1) on all cores. Only a few uncommitted results exist at any time.
void run_tasks(std::size_t count, const std::function<Commit(std::size_t)>& task);

}  // namespace ceptor
