#include "support/parallel.hpp"

#include <tbb/parallel_for.h>
#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>

#include <atomic>

namespace ceptor {

void for_each_index(std::size_t count, const std::function<void(std::size_t)>& task) {
  tbb::parallel_for(std::size_t{0}, count, task);
}

void for_each_index(std::size_t count, const Monitor& monitor, std::string_view activity,
                    const std::function<void(std::size_t)>& task) {
  const std::size_t stride = count / 200 + 1;
  std::atomic<std::size_t> finished = 0;
  monitor.progress(activity, 0, "");
  for_each_index(count, [&](std::size_t index) {
    task(index);
    const std::size_t done = ++finished;
    if (done % stride == 0) monitor.progress(activity, static_cast<double>(done) / static_cast<double>(count), "");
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
  tbb::parallel_pipeline(
      4 * static_cast<std::size_t>(tbb::this_task_arena::max_concurrency()),
      tbb::make_filter<void, std::size_t>(tbb::filter_mode::serial_in_order, hand_out) &
          tbb::make_filter<std::size_t, Commit>(tbb::filter_mode::parallel, work) &
          tbb::make_filter<Commit, void>(tbb::filter_mode::serial_in_order, [](const Commit& commit) { commit(); }));
}

}  // namespace ceptor
