#include "support/parallel.hpp"

#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>

#include <atomic>
#include <mutex>
#include <optional>

namespace ceptor {

// Each loop has a context of its own. Otherwise an error in an outer loop would end it early and in silence, and its
// half-made result could be kept.
void for_each_index(std::size_t count, const std::function<void(std::size_t)>& task) {
  std::atomic<std::size_t> first_failed = count;
  std::exception_ptr error;
  std::mutex mutex;
  const auto attempt = [&](std::size_t index) {
    if (index > first_failed.load(std::memory_order_relaxed)) return;
    try {
      task(index);
    } catch (...) {
      const std::scoped_lock lock(mutex);
      if (index > first_failed) return;
      first_failed = index;
      error = std::current_exception();
    }
  };
  tbb::task_group_context context(tbb::task_group_context::isolated);
  tbb::parallel_for(std::size_t{0}, count, attempt, context);
  if (error) std::rethrow_exception(error);
}

void for_each_index(std::size_t count, const Monitor& monitor, std::string_view activity,
                    const std::function<void(std::size_t)>& task) {
  const std::size_t stride = count / 200 + 1;
  std::atomic<std::size_t> finished = 0;
  monitor.progress(activity, 0, "");
  for_each_index(count, [&](std::size_t index) {
    monitor.check();
    task(index);
    const std::size_t done = ++finished;
    if (done % stride == 0 || done == count)
      monitor.progress(activity, static_cast<double>(done) / static_cast<double>(count), "");
  });
}

void run_tasks(std::size_t count, const std::function<Commit(std::size_t)>& task) {
  if (count == 1) return task(0)();
  std::size_t next = 0;
  const auto hand_out = [&](tbb::flow_control& control) {
    if (next == count) control.stop();
    return next++;
  };
  const auto work = [&](std::size_t index) -> Commit {
    try {
      return task(index);
    } catch (...) {
      return [error = std::current_exception()] { std::rethrow_exception(error); };
    }
  };
  tbb::task_group_context context(tbb::task_group_context::isolated);
  tbb::parallel_pipeline(
      4 * static_cast<std::size_t>(tbb::this_task_arena::max_concurrency()),
      tbb::make_filter<void, std::size_t>(tbb::filter_mode::serial_in_order, hand_out) &
          tbb::make_filter<std::size_t, Commit>(tbb::filter_mode::parallel, work) &
          tbb::make_filter<Commit, void>(tbb::filter_mode::serial_in_order, [](const Commit& commit) { commit(); }),
      context);
}

void run_with_threads(int threads, const std::function<void()>& work) {
  if (threads <= 0) return work();
  // The arena limits this work alone. The process-wide setting is needed only for more threads than cores.
  std::optional<tbb::global_control> allowance;
  if (threads > tbb::info::default_concurrency())
    allowance.emplace(tbb::global_control::max_allowed_parallelism, threads);
  tbb::task_arena(threads).execute(work);
}

void run_isolated(const std::function<void()>& work) { tbb::this_task_arena::isolate(work); }

}  // namespace ceptor
