// The one way to run in parallel. Results, and the error that is thrown, are those of working in order on one thread.
// Every task has ended when a function here returns or throws.
#pragma once

#include <cstddef>
#include <functional>
#include <string_view>

#include "support/monitor.hpp"

namespace ceptor {

/// Runs task(0) to task(count - 1) on all cores. Each writes to a place of its own, so the threads decide nothing.
/// If tasks throw, the error of the lowest index is thrown.
void for_each_index(std::size_t count, const std::function<void(std::size_t)>& task);

/// The same, reporting progress, and stopping if the monitor asks.
void for_each_index(std::size_t count, const Monitor& monitor, std::string_view activity,
                    const std::function<void(std::size_t)>& task);

/// What a task leaves to be done in order, such as merging its result.
using Commit = std::function<void()>;

/// Runs task(0) to task(count - 1) on all cores, and their commits in order. Only a few wait at any time.
void run_tasks(std::size_t count, const std::function<Commit(std::size_t)>& task);

/// Runs `work`, whose parallel loops use at most `threads` threads, the caller's included. 0 sets no limit.
void run_with_threads(int threads, const std::function<void()>& work);

/// Runs `work` so that this thread takes on no other task while it waits in a parallel loop. Use it under a lock,
/// which such a task might want.
void run_isolated(const std::function<void()>& work);

}  // namespace ceptor
