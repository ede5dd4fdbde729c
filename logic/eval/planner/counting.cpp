#include "logic/eval/planner/counting.hpp"

#include <algorithm>

#include "logic/eval/planner/enumerator.hpp"
#include "logic/eval/planner/monotonicity.hpp"

namespace ceptor::eval {
namespace {

constexpr double most_instances = 1.8e19;

[[noreturn]] void refuse_count(const Binding& binding) {
  throw InputError(binding.place, "this has more than 10^19 instances");
}

/// Whether few instances fail it, and an index finds those: `x != y`, `y.t != x.t + 1` or `not r(x, y)`.
bool is_exclusion(const Expr& conjunct) {
  if (conjunct.op == Op::Not) return conjunct.args[0].op == Op::Relation;
  return conjunct.comparison == Comparison::Unequal && is_selective(negated_literal(conjunct));
}

/// count(G and not J) = count(G) - count(G and J). Each such conjunct doubles the work, so only a few are taken.
/// Empty if `count` is, for any of the bindings.
template <class Count>
std::optional<std::uint64_t> without_exclusions(const Binding& binding, const Count& count) {
  const std::vector<Expr>& crisp = binding.crisp;
  const auto exclusion = std::find_if(crisp.begin(), crisp.end(), is_exclusion);
  if (exclusion == crisp.end() || std::count_if(exclusion, crisp.end(), is_exclusion) > 6 ||
      std::any_of(crisp.begin(), crisp.end(), may_fail)) {
    return count(binding);
  }
  Binding all = binding, excluded = binding;
  all.crisp.erase(all.crisp.begin() + (exclusion - crisp.begin()));
  excluded.crisp[exclusion - crisp.begin()] = negated_literal(*exclusion);
  const auto whole = without_exclusions(all, count), part = whole ? without_exclusions(excluded, count) : whole;
  return part ? std::optional(*whole - *part) : part;
}

/// A variable that no conjunct mentions only multiplies the count.
std::uint64_t count_planned(const Binding& binding, JoinPlan plan) {
  std::set<int> guarded;
  const auto add_variables = [&](const Expr& conjunct) {
    for (const std::string& name : free_variables(conjunct)) guarded.insert(binding.scope.find(name).variable);
  };
  std::for_each(binding.crisp.begin(), binding.crisp.end(), add_variables);
  if (binding.fuzzy) add_variables(*binding.fuzzy);
  std::uint64_t count = 1;
  const auto multiply = [&](std::uint64_t factor) {
    if (__builtin_mul_overflow(count, factor, &count)) refuse_count(binding);
  };
  std::erase_if(plan.loops, [&](const JoinLoop& loop) {
    const bool is_free = loop.filters.empty() && loop.lookups.empty() && !guarded.contains(loop.bound.variable);
    if (is_free) multiply(loop.bound.range->rows.size());
    return is_free;
  });
  if (!plan.loops.empty()) multiply(Enumerator(plan).count());
  return count;
}

/// By row: its place among the sorted degrees, of which there is one for each row of the range.
Index::Numbers ranks_of(const std::vector<double>& degrees, const Subset& range) {
  std::vector<std::pair<double, Row>> sorted(degrees.size());
  for (std::size_t i = 0; i < degrees.size(); ++i) sorted[i] = {degrees[i], range.rows[i]};
  std::sort(sorted.begin(), sorted.end());
  Index::Numbers ranks(range.dataset->size());
  for (std::uint32_t i = 0; i < sorted.size(); ++i) ranks[sorted[i].second] = i;
  return ranks;
}

/// For a graded guard such as `P(x) and Q(y)`. With the rows sorted by Q, those that pass for an x are one stretch.
/// Empty if the guard has another form, and there is no way but to test each instance.
std::optional<std::uint64_t> count_graded(Context& context, const Binding& binding) {
  Binding crisp = binding;
  crisp.fuzzy.reset();
  JoinPlan plan = make_plan(context, crisp);
  JoinLoop& last = plan.loops.back();
  const Subset& range = *last.bound.range;
  const std::string& name = binding.own()[last.bound.variable].name;
  const std::optional<Dependence> dependence = sole_dependence(*binding.fuzzy, name);
  if (!dependence || !dependence->part.is_formula() || !last.filters.empty() || last.lookups.size() > 1) return {};
  Lookup& lookup = last.lookups.empty() ? last.lookups.emplace_back() : last.lookups[0];
  if (lookup.order != nullptr || (lookup.index != nullptr && lookup.sorted == nullptr)) return {};
  const CompiledTest test = compile_test(context, binding, *binding.fuzzy);
  if (!test.is_exact) return {};
  const auto [degrees, readings] = tabulate_rows(context, {name, &range}, range.rows, dependence->part, binding.logic);
  const SortedRows sorted(range, lookup.sorted != nullptr ? lookup.sorted->codes : std::vector<const std::uint32_t*>(),
                          ranks_of(degrees[readings.fuzzy.value], range).data());
  lookup = {&sorted.index, &sorted, nullptr, lookup.key, {{test, dependence->direction == Direction::Rising}}};
  return count_planned(binding, plan);
}

/// Empty if it would take a visit to each instance.
std::optional<std::uint64_t> count_support(Context& context, Binding binding, const Expr& premise) try {
  add_guard(context, binding, premise);
  if (!binding.fuzzy) return count_instances(context, binding);
  return without_exclusions(binding, [&](const Binding& part) { return count_graded(context, part); });
} catch (const InputError&) {
  return std::nullopt;  // Perhaps in a row that no instance has. If one does, the scan will say so.
}

}  // namespace

std::uint64_t count_instances(Context& context, const Binding& binding) {
  const auto count = [&](const Binding& part) { return std::optional(count_planned(part, make_plan(context, part))); };
  return binding.fuzzy ? *count(binding) : *without_exclusions(binding, count);
}

InstanceEstimate estimate_instances(Context& context, const Binding& binding) {
  Binding indexed = binding;
  indexed.fuzzy.reset();
  const auto is_keyed = [](const Expr& conjunct) { return is_join(conjunct) || is_negated_join(conjunct); };
  std::erase_if(indexed.crisp, [&](const Expr& conjunct) { return !is_keyed(conjunct) && !is_selective(conjunct); });
  if (std::all_of(indexed.crisp.begin(), indexed.crisp.end(), is_keyed)) {
    return {count_instances(context, indexed), indexed.crisp.size() == binding.crisp.size() && !binding.fuzzy};
  }
  const JoinPlan plan = make_plan(context, indexed);
  const double estimate = Enumerator(plan).survey().instances;
  if (estimate > most_instances) refuse_count(binding);
  return {static_cast<std::uint64_t>(estimate), false};
}

std::optional<Totals> skip_neutral_instances(Context& context, Binding& binding, const Expr& quantifier) {
  if (binding.fuzzy || binding.own().size() < 2) return std::nullopt;
  const bool is_universal = quantifier.op == Op::Forall;
  const auto new_joins = [&](const Expr& formula, bool outcome) {
    std::vector<Expr> joins = joins_against(context, formula, outcome);
    for (const Expr& known : binding.crisp) std::erase(joins, known);
    return joins;
  };
  std::vector<Expr> joins = new_joins(quantifier.body(), is_universal);
  std::optional<std::uint64_t> support;
  if (const Expr* premise = antecedent(quantifier.body()); premise != nullptr && !joins.empty()) {
    // An instance that fails a join of the premise is outside the support. Any other may be inside it.
    std::vector<Expr> of_premise = is_universal ? new_joins(*premise, false) : std::vector<Expr>();
    const bool is_narrow_already =
        std::any_of(of_premise.begin(), of_premise.end(), [](const Expr& join) { return join.op == Op::Relation; });
    if (joins != of_premise && !is_narrow_already) support = count_support(context, binding, *premise);
    if (!support) joins = std::move(of_premise);
  }
  if (joins.empty()) return std::nullopt;
  const Totals totals{count_instances(context, binding), support};
  add_conditions(binding, joins);
  return totals;
}

}  // namespace ceptor::eval
