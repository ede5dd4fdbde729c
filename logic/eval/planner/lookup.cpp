#include "logic/eval/planner/lookup.hpp"

#include <algorithm>

#include "logic/eval/compiler/compiler.hpp"

namespace ceptor::eval {

CompiledTest compile_test(Context& context, const Binding& binding, const Expr& condition) {
  const auto program = std::make_shared<Program>();
  const Truth truth = Compiler(context, *program, binding.scope, binding.logic).formula(condition);
  return {program, truth.is_crisp() ? truth.fuzzy.high : ProgramBuilder(*program).round(truth.fuzzy).high,
          truth.fuzzy.is_exact()};
}

Span Lookup::keyed(const Batch& batch, std::size_t instance, std::vector<std::uint32_t>& scratch) const {
  scratch.clear();
  for (const KeyPart& part : key) {
    const Row row = part.operand.row(batch, instance);
    scratch.push_back(part.codes == nullptr ? row : part.codes[row]);
  }
  return index->span(scratch);
}

Lookup lookup_in(Context& context, const Subset& range, const std::vector<const Column*>& groups, const Column* order) {
  const SortedRows& sorted = context.remember(context.sorted_rows, {groups, order, &range}, [&] {
    std::vector<const std::uint32_t*> codes;
    codes.reserve(groups.size());
    for (const Column* column : groups) codes.push_back(column == nullptr ? nullptr : context.codes(*column, range));
    return SortedRows(range, codes, order == nullptr ? nullptr : context.cells.ranks(*order, range));
  });
  return {&sorted.index, &sorted, order};
}

Seeker::Seeker(const Lookup& lookup, int variable, std::vector<int> earlier, int width)
    : lookup_(lookup), variable_(variable), earlier_(std::move(earlier)), probes_(lookup.limits.empty() ? 0 : width) {
  for (const Lookup::Limit& limit : lookup.limits)
    machines_.emplace_back(*limit.test.program, std::vector<std::vector<Slot>>{{limit.test.passes}});
}

std::span<const Span> Seeker::seek(const Batch& parents) {
  spans_.resize(parents.size);
  for (std::size_t i = 0; i < parents.size; ++i) spans_[i] = lookup_.keyed(parents, i, key_);
  for (std::size_t limit = 0; limit < machines_.size(); ++limit) apply_limit(limit, parents);
  return spans_;
}

/// All instances search in step. From an anchor the strides double until they pass the boundary (galloping), so one
/// that is k records away takes about 2 log k probes.
void Seeker::apply_limit(std::size_t limit, const Batch& parents) {
  const auto middle = [](Span span) { return span.first + (span.last - span.first) / 2; };
  searches_.clear();
  for (std::uint32_t i = 0; i < parents.size; ++i) {
    const Span span = spans_[i];
    if (span.empty()) continue;
    const std::uint32_t near =
        lookup_.anchor ? lookup_.sorted->positions[lookup_.anchor->row(parents, i)] : SortedRows::absent;
    searches_.push_back(near == SortedRows::absent ? Search{i, span, middle(span), span.size()}
                                                   : Search{i, span, std::clamp(near, span.first, span.last - 1), 1});
  }
  const auto& [test, is_lower] = lookup_.limits[limit];
  const Row* const rows = lookup_.index->rows().data();
  while (!searches_.empty()) {
    probes_.size = searches_.size();
    for (const int variable : earlier_) {
      std::transform(
          searches_.begin(), searches_.end(), probes_.rows[variable].begin(),
          [values = parents.rows[variable].data()](const Search& search) { return values[search.instance]; });
    }
    std::transform(searches_.begin(), searches_.end(), probes_.rows[variable_].begin(),
                   [rows](const Search& search) { return rows[search.probe]; });
    machines_[limit].compute(probes_);
    const double* passes = machines_[limit].values(test.passes);
    std::size_t unfinished = 0;
    for (std::size_t k = 0; k < probes_.size; ++k) {
      Search search = searches_[k];
      const bool lies_beyond = (passes[k] != 0) != is_lower;
      search.open = lies_beyond ? Span{search.probe + 1, search.open.last} : Span{search.open.first, search.probe};
      if (search.open.empty()) {
        (is_lower ? spans_[search.instance].first : spans_[search.instance].last) = search.open.first;
        continue;
      }
      const std::uint32_t half = middle(search.open);
      const auto step = static_cast<std::uint32_t>(
          std::min<std::uint64_t>(search.stride, lies_beyond ? half - search.probe : search.probe - half));
      search.probe = lies_beyond ? search.probe + step : search.probe - step;
      search.stride = 2 * std::uint64_t{step};
      searches_[unfinished++] = search;
    }
    searches_.resize(unfinished);
  }
}

}  // namespace ceptor::eval
