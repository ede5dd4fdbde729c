#include "logic/eval/tasks.hpp"

#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <exception>

namespace ceptor::eval {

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

std::vector<std::vector<double>> evaluate_slots(const Program& program, const std::vector<Slot>& slots,
                                                const std::vector<std::vector<Row>>& rows, std::size_t count) {
  std::vector<std::vector<double>> values(slots.size(), std::vector<double>(count));
  const std::size_t chunk = std::max(batch_capacity, count / 64);
  run_tasks((count + chunk - 1) / chunk, [&](std::size_t task) -> Commit {
    Machine machine(program, {slots});
    Batch batch(rows.size());
    const std::size_t end = std::min(count, (task + 1) * chunk);
    for (std::size_t start = task * chunk; start < end; start += batch.size) {
      batch.size = std::min(batch_capacity, end - start);
      for (std::size_t v = 0; v < rows.size(); ++v) std::copy_n(&rows[v][start], batch.size, batch.rows[v].data());
      machine.compute(batch);
      for (std::size_t s = 0; s < slots.size(); ++s)
        std::copy_n(machine.values(slots[s]), batch.size, &values[s][start]);
    }
    return [] {};
  });
  return values;
}

}  // namespace ceptor::eval
