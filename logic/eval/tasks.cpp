#include "logic/eval/tasks.hpp"

#include <algorithm>

namespace ceptor::eval {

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
