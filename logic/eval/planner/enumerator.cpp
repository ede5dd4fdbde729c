#include "logic/eval/planner/enumerator.hpp"

#include <algorithm>
#include <numeric>

namespace ceptor::eval {

Enumerator::Enumerator(const JoinPlan& plan) : plan_(plan), depth_(plan.loops.size()) {
  std::vector<int> bound(plan.first);
  std::iota(bound.begin(), bound.end(), 0);
  for (const JoinLoop& loop : plan.loops) {
    batches_.emplace_back(plan.width);
    earlier_.push_back(bound);
    bound.push_back(loop.bound.variable);
    filters_.emplace_back();
    for (const JoinLoop::Filter& filter : loop.filters) {
      filters_.back().emplace_back(*filter.program, std::vector<std::vector<Slot>>{{filter.passes}});
    }
  }
}

void Enumerator::extend(const Batch& outer, const Sink& sink) {
  sink_ = &sink;
  expand(0, outer);
}

Rows Enumerator::first_candidates(const JoinPlan& plan) {
  std::vector<std::uint32_t> key;
  return plan.loops.front().candidates(Batch(0), 0, key);
}

void Enumerator::run(Rows first_values, const Sink& sink) {
  sink_ = &sink;
  append(0, Batch(0), 0, first_values);
  flush(0);
}

std::uint64_t Enumerator::count() {
  const JoinLoop& last = plan_.loops.back();
  if (depth_ == 1 && last.filters.empty()) return first_candidates(plan_).size();
  std::uint64_t total = 0;
  if (!last.filters.empty()) {
    run([&](const Batch& batch) { total += batch.size; });
    return total;
  }
  --depth_;
  run([&](const Batch& batch) {
    for (std::size_t i = 0; i < batch.size; ++i) total += last.candidates(batch, i, key_).size();
  });
  ++depth_;
  return total;
}

void Enumerator::expand(std::size_t level, const Batch& parents) {
  const JoinLoop& loop = plan_.loops[level];
  for (std::size_t parent = 0; parent < parents.size; ++parent) {
    Rows candidates = loop.candidates(parents, parent, key_);
    if (loop.is_triangular) {
      const Row first = plan_.loops.front().bound.row(parents, parent);
      candidates =
          candidates.subspan(std::lower_bound(candidates.begin(), candidates.end(), first) - candidates.begin());
    }
    append(level, parents, parent, candidates);
  }
  flush(level);
}

void Enumerator::append(std::size_t level, const Batch& parents, std::size_t parent, Rows candidates) {
  Batch& batch = batches_[level];
  while (!candidates.empty()) {
    const std::size_t count = std::min(candidates.size(), batch_capacity - batch.size);
    for (const int variable : earlier_[level])
      std::fill_n(&batch.rows[variable][batch.size], count, parents.rows[variable][parent]);
    std::copy_n(candidates.begin(), count, &batch.rows[plan_.loops[level].bound.variable][batch.size]);
    std::fill_n(&batch.outer[batch.size], count, level == 0 ? parent : parents.outer[parent]);
    batch.size += count;
    candidates = candidates.subspan(count);
    if (batch.size == batch_capacity) flush(level);
  }
}

void Enumerator::flush(std::size_t level) {
  plan_.monitor->check();
  Batch& batch = batches_[level];
  for (std::size_t k = 0; k < filters_[level].size() && batch.size > 0; ++k) {
    filters_[level][k].compute(batch);
    keep_passing(level, filters_[level][k].values(plan_.loops[level].filters[k].passes));
  }
  if (batch.size == 0) return;
  if (level + 1 == depth_) {
    (*sink_)(batch);
  } else {
    expand(level + 1, batch);
  }
  batch.size = 0;
}

void Enumerator::keep_passing(std::size_t level, const double* passes) {
  Batch& batch = batches_[level];
  const auto compact = [passes, size = batch.size](std::vector<std::uint32_t>& values) {
    std::size_t kept = 0;
    for (std::size_t i = 0; i < size; ++i) {
      values[kept] = values[i];
      kept += passes[i] != 0 ? 1 : 0;
    }
    return kept;
  };
  for (const int variable : earlier_[level]) compact(batch.rows[variable]);
  compact(batch.outer);
  batch.size = compact(batch.rows[plan_.loops[level].bound.variable]);
}

}  // namespace ceptor::eval
