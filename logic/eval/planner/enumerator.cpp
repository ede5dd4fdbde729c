#include "logic/eval/planner/enumerator.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace ceptor::eval {
namespace {

/// What a lookup found, in ascending order, which may be in `scratch`.
Rows ascending(const Lookup& lookup, Span span, const Subset& range, std::vector<Row>& scratch) {
  const Rows rows = lookup.index->rows(span);
  if (lookup.order == nullptr || std::is_sorted(rows.begin(), rows.end())) return rows;
  if (rows.size() < range.rows.size() / 32) {
    scratch.assign(rows.begin(), rows.end());
    std::sort(scratch.begin(), scratch.end());
    return scratch;
  }
  // A pass over the range is quicker than sorting so many.
  scratch.resize(rows.size() + 1);
  std::size_t kept = 0;
  for (const Row row : range.rows) {
    scratch[kept] = row;
    kept += lookup.sorted->positions[row] - span.first < rows.size() ? 1 : 0;
  }
  return Rows(scratch).first(kept);
}

}  // namespace

Enumerator::Enumerator(const JoinPlan& plan, Counter counter)
    : plan_(plan), counter_(std::move(counter)), depth_(plan.loops.size()) {
  std::vector<int> bound(plan.first);
  std::iota(bound.begin(), bound.end(), 0);
  levels_.reserve(depth_);
  for (const JoinLoop& loop : plan.loops) {
    Level& level = levels_.emplace_back(Level{Batch(plan.width), bound});
    for (const Lookup& lookup : loop.lookups)
      level.seekers.emplace_back(lookup, loop.bound.variable, bound, plan.width);
    for (const CompiledTest& filter : loop.filters)
      level.filters.emplace_back(*filter.program, std::vector<std::vector<Slot>>{{filter.passes}});
    if (loop.make_shortlist) level.shortlist = loop.make_shortlist();
    bound.push_back(loop.bound.variable);
  }
}

void Enumerator::extend(const Batch& outer, const Sink& sink) {
  sink_ = &sink;
  expand(0, outer);
}

Rows Enumerator::first_candidates(const JoinPlan& plan) {
  const JoinLoop& loop = plan.loops.front();
  if (loop.lookups.empty()) return loop.bound.range->rows;
  std::vector<std::uint32_t> key;
  return loop.lookups[0].index->rows(loop.lookups[0].keyed(Batch(0), 0, key));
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
  if (!last.filters.empty() || last.lookups.size() != 1) {
    run([&](const Batch& batch) { total += batch.size; });
    return total;
  }
  --depth_;
  run([&](const Batch& batch) {
    for (const Span span : levels_.back().seekers[0].seek(batch)) total += span.size();
  });
  ++depth_;
  return total;
}

/// Each loop takes one batch of the candidates of the batch before, one from each of as many equal stretches.
Survey Enumerator::survey() {
  Survey survey{1, 0, Batch(0)};
  survey.sample.size = 1;
  for (std::size_t level = 0; level < depth_ && survey.sample.size > 0; ++level) {
    const Batch& parents = survey.sample;
    double total = 0, seen = 0;
    for_each_parent(level, parents, [&](std::size_t, Rows rows) { total += static_cast<double>(rows.size()); });
    const double weight = survey.instances / static_cast<double>(parents.size);
    const std::size_t wanted = static_cast<std::size_t>(std::min<double>(total, batch_capacity - 1));
    const double stretch = total / static_cast<double>(std::max<std::size_t>(wanted, 1));
    Batch& batch = levels_[level].batch;
    // Multiples of the golden ratio keep in step with no period of the data.
    const auto next = [&, taken = &batch.size] {
      const auto k = static_cast<double>(*taken);
      return (k + std::fmod((k + 1) * std::numbers::phi, 1.0)) * stretch - seen;
    };
    for_each_parent(level, parents, [&](std::size_t parent, Rows rows) {
      while (batch.size < wanted && next() < static_cast<double>(rows.size()))
        append(level, parents, parent, rows.subspan(static_cast<std::size_t>(next()), 1));
      seen += static_cast<double>(rows.size());
    });
    apply_filters(level);
    survey = {weight * stretch * static_cast<double>(batch.size), survey.candidates + weight * total, batch};
    batch.size = 0;
  }
  return survey;
}

void Enumerator::for_each_parent(std::size_t level, const Batch& parents, const CandidateSink& sink) {
  const JoinLoop& loop = plan_.loops[level];
  Level& state = levels_[level];
  std::vector<std::span<const Span>> found;
  found.reserve(state.seekers.size());
  for (Seeker& seeker : state.seekers) found.push_back(seeker.seek(parents));
  if (state.shortlist) return state.shortlist(parents, found[0], sink);
  std::vector<Row> either, more;
  for (std::size_t parent = 0; parent < parents.size; ++parent) {
    Rows rows = loop.bound.range->rows;
    for (std::size_t k = 0; k < found.size(); ++k) {
      const Rows next = ascending(loop.lookups[k], found[k][parent], *loop.bound.range, k == 0 ? state.gathered : more);
      if (k > 0) {
        either.clear();
        std::set_union(rows.begin(), rows.end(), next.begin(), next.end(), std::back_inserter(either));
        std::swap(either, state.gathered);
      }
      rows = k == 0 ? next : Rows(state.gathered);
    }
    if (loop.is_triangular) {
      const Row first = plan_.loops.front().bound.row(parents, parent);
      rows = rows.subspan(std::lower_bound(rows.begin(), rows.end(), first) - rows.begin());
    }
    sink(parent, rows);
  }
}

void Enumerator::expand(std::size_t level, const Batch& parents) {
  for_each_parent(level, parents, [&](std::size_t parent, Rows rows) { append(level, parents, parent, rows); });
  flush(level);
}

void Enumerator::append(std::size_t level, const Batch& parents, std::size_t parent, Rows candidates) {
  Batch& batch = levels_[level].batch;
  while (!candidates.empty()) {
    const std::size_t count = std::min(candidates.size(), batch_capacity - batch.size);
    for (const int variable : levels_[level].earlier)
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
  Batch& batch = levels_[level].batch;
  const std::size_t candidates = batch.size;
  apply_filters(level);
  if (batch.size > 0) level + 1 == depth_ ? (*sink_)(batch) : expand(level + 1, batch);
  batch.size = 0;
  if (counter_ && candidates > 0) counter_(candidates);
}

void Enumerator::apply_filters(std::size_t level) {
  Level& state = levels_[level];
  Batch& batch = state.batch;
  for (std::size_t k = 0; k < state.filters.size() && batch.size > 0; ++k) {
    state.filters[k].compute(batch);
    const double* passes = state.filters[k].values(plan_.loops[level].filters[k].passes);
    const auto compact = [passes, size = batch.size](std::vector<std::uint32_t>& values) {
      std::size_t kept = 0;
      for (std::size_t i = 0; i < size; ++i) {
        values[kept] = values[i];
        kept += passes[i] != 0 ? 1 : 0;
      }
      return kept;
    };
    for (const int variable : state.earlier) compact(batch.rows[variable]);
    compact(batch.outer);
    batch.size = compact(batch.rows[plan_.loops[level].bound.variable]);
  }
}

}  // namespace ceptor::eval
