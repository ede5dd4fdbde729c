#include "logic/eval/compiler/program.hpp"

#include <algorithm>
#include <bit>

#include "support/parallel.hpp"

namespace ceptor::eval {

Slot Program::add(Operation operation, std::vector<Slot> inputs, std::function<Kernel()> make_kernel, Slot outputs) {
  auto [code, logic, number, source, formula, operands] = std::move(operation);
  const auto [entry, is_new] = known_.try_emplace(
      {inputs, code, logic, std::bit_cast<std::uint64_t>(number), source, formula, std::move(operands)},
      static_cast<Slot>(step_of_slot_.size()));
  if (is_new) {
    step_of_slot_.insert(step_of_slot_.end(), outputs, static_cast<std::uint32_t>(steps_.size()));
    steps_.push_back({std::move(inputs), entry->second, outputs, std::move(make_kernel), code, logic, number});
  }
  return entry->second;
}

Slot Program::constant(double value) {
  return add_stateless({.code = Opcode::Constant, .number = value}, {},
                       [value](const Batch& batch, auto /*in*/, auto out) { std::fill_n(out[0], batch.size, value); });
}

Program::Form Program::form(Slot slot) const {
  const Step& step = steps_[step_of_slot_[slot]];
  return {step.code, step.logic, step.number, step.inputs};
}

/// For each group, the steps that it needs and no earlier group did. Inputs precede their step, so sorting orders them.
std::vector<std::vector<std::uint32_t>> Machine::schedule(const Program& program,
                                                          const std::vector<std::vector<Slot>>& groups) {
  std::vector<bool> is_scheduled(program.steps_.size());
  std::vector<std::vector<std::uint32_t>> steps;
  for (std::vector<Slot> wanted : groups) {
    steps.emplace_back();
    while (!wanted.empty()) {
      const std::uint32_t step = program.step_of_slot_[wanted.back()];
      wanted.pop_back();
      if (is_scheduled[step]) continue;
      is_scheduled[step] = true;
      steps.back().push_back(step);
      wanted.insert(wanted.end(), program.steps_[step].inputs.begin(), program.steps_[step].inputs.end());
    }
    std::sort(steps.back().begin(), steps.back().end());
  }
  return steps;
}

Machine::Machine(const Program& program, const std::vector<std::vector<Slot>>& groups)
    : tasks_(groups.size()), location_(program.step_of_slot_.size()) {
  const auto steps = schedule(program, groups);
  std::vector<std::uint32_t> uses_left(location_.size());
  for (std::size_t group = 0; group < groups.size(); ++group) {
    for (const Slot slot : groups[group]) ++uses_left[slot];
    for (const std::uint32_t step : steps[group]) {
      for (const Slot slot : program.steps_[step].inputs) ++uses_left[slot];
    }
  }
  std::vector<double*> spare;
  const auto release = [&](const std::vector<Slot>& slots) {
    for (const Slot slot : slots) {
      if (--uses_left[slot] == 0) spare.push_back(location_[slot]);
    }
  };
  for (std::size_t group = 0; group < groups.size(); ++group) {
    for (const std::uint32_t index : steps[group]) {
      const Program::Step& step = program.steps_[index];
      Task& task = tasks_[group].emplace_back(Task{step.make_kernel()});
      for (const Slot slot : step.inputs) task.in.push_back(location_[slot]);
      for (Slot slot = step.first_output; slot < step.first_output + step.outputs; ++slot) {
        if (spare.empty()) spare.push_back(registers_.emplace_back(batch_capacity).data());
        task.out.push_back(location_[slot] = spare.back());
        spare.pop_back();
      }
      release(step.inputs);
    }
    release(groups[group]);
  }
}

void Machine::compute(const Batch& batch, std::size_t group) {
  for (const Task& task : tasks_[group]) task.kernel(batch, task.in, task.out);
}

std::vector<std::vector<double>> evaluate_slots(const Monitor& monitor, const Program& program,
                                                const std::vector<Slot>& slots,
                                                const std::vector<std::vector<Row>>& rows, std::size_t count) {
  std::vector<std::vector<double>> values(slots.size(), std::vector<double>(count));
  const std::size_t chunk = std::max(batch_capacity, count / 64);
  run_tasks((count + chunk - 1) / chunk, [&](std::size_t task) -> Commit {
    Machine machine(program, {slots});
    Batch batch(rows.size());
    const std::size_t end = std::min(count, (task + 1) * chunk);
    for (std::size_t start = task * chunk; start < end; start += batch.size) {
      monitor.check();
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
