#include "logic/eval/program.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace ceptor::eval {

Slot Program::add(const std::string& key, std::vector<Slot> inputs, std::function<Kernel()> make_kernel, Slot outputs) {
  std::string identity;
  for (const Slot input : inputs) identity += std::to_string(input) + ' ';
  const auto [entry, is_new] = known_.try_emplace(identity + ':' + key, static_cast<Slot>(step_of_slot_.size()));
  if (is_new) {
    step_of_slot_.insert(step_of_slot_.end(), outputs, static_cast<std::uint32_t>(steps_.size()));
    steps_.push_back({std::move(inputs), entry->second, outputs, std::move(make_kernel)});
  }
  return entry->second;
}

Slot Program::constant(double value) {
  return add_stateless(fmt::format("{}", value), {},
                       [value](const Batch& batch, auto /*in*/, auto out) { std::fill_n(out[0], batch.size, value); });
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

}  // namespace ceptor::eval
