#include "logic/eval/instances.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "logic/algebra/threshold.hpp"
#include "logic/eval/compiler/compiler.hpp"
#include "logic/eval/planner/enumerator.hpp"
#include "support/text.hpp"

namespace ceptor {
namespace eval {
namespace {

Scope scope_of(const Instances& instances) {
  Scope scope{.instances = static_cast<double>(instances.size())};
  for (const Range& range : instances.ranges) scope.add(range.name, range.individuals);
  return scope;
}

/// Random tuples that pass the guard. Gives up, with fewer than `limit`, if the guard passes too few.
Instances draw_by_rejection(Context& context, const Binding& binding, Instances drawn, std::size_t limit,
                            Random& random) {
  std::vector<Expr> rest = binding.crisp;
  if (binding.fuzzy) rest.push_back(*binding.fuzzy);
  Program program;
  const Slot guard = Compiler(context, program, binding.scope, binding.logic).formula(chain(Op::And, rest)).fuzzy.value;
  for (int round = 0; round < 16 && drawn.size() < limit; ++round) {
    std::vector<std::vector<Row>> tuples;
    for (const Scope::Entry& entry : binding.own()) {
      const std::vector<Row>& range = entry.operand.range->rows;
      std::generate_n(std::back_inserter(tuples.emplace_back()), limit,
                      [&] { return range[random.index(range.size())]; });
    }
    const std::vector<double> degrees = evaluate_slots(context.monitor, program, {guard}, tuples, limit).front();
    for (std::size_t i = 0; i < limit && drawn.size() < limit; ++i) {
      if (degrees[i] < above_half) continue;
      for (std::size_t v = 0; v < tuples.size(); ++v) drawn.rows[v].push_back(tuples[v][i]);
    }
  }
  return drawn;
}

/// Reservoir sampling: each instance is kept with the same chance.
Instances draw_from_all(const JoinPlan& plan, Instances drawn, std::size_t limit, Random& random) {
  std::uint64_t seen = 0;
  Enumerator(plan).run([&](const Batch& batch) {
    for (std::size_t i = 0; i < batch.size; ++i, ++seen) {
      const std::uint64_t place = seen < limit ? seen : random.index(seen + 1);
      for (std::size_t v = 0; v < batch.rows.size() && place < limit; ++v) {
        if (place == seen) drawn.rows[v].emplace_back();
        drawn.rows[v][place] = batch.rows[v][i];
      }
    }
  });
  return drawn;
}

}  // namespace
}  // namespace eval

Subset select(const Subset& individuals, const Expr& condition) {
  eval::Context context;
  const Subset* kept = &individuals;
  for (const Expr* conjunct : eval::conjuncts(condition))
    kept = &eval::narrow(context, {"", kept}, *conjunct, Logic::Goedel).kept;
  return *kept;
}

Subset range_of_individual(Grounding& grounding, const Statement& declaration) {
  const NamedIndividual& named = *declaration.as<NamedIndividual>();
  const Subset& all = grounding.data(named.data);
  const Row row = all.dataset->row_of(named.id, declaration.place);
  if (!std::ranges::binary_search(all.rows, row)) {
    throw InputError(declaration.place, fmt::format("{} is not among {}", quote(named.id), quote(named.data.name)));
  }
  return {all.dataset, {row}};
}

Instances draw_instances(Grounding& grounding, const std::vector<Range>& ranges, const Expr* guard, Logic logic,
                         std::size_t limit, Random& random, const std::stop_token& stop) {
  eval::Context context(grounding, false, {.stop = stop});
  const eval::Binding binding = eval::make_binding(context, {}, ranges, guard, logic);
  const Instances none{ranges, std::vector<std::vector<Row>>(ranges.size())};
  double tuples = 1;
  for (const auto& entry : binding.own()) tuples *= static_cast<double>(entry.operand.range->rows.size());
  if (tuples > 64.0 * static_cast<double>(limit) &&
      std::none_of(binding.crisp.begin(), binding.crisp.end(), eval::is_join)) {
    Instances drawn = eval::draw_by_rejection(context, binding, none, limit, random);
    if (drawn.size() == limit) return drawn;
  }
  return eval::draw_from_all(eval::make_plan(context, binding), none, limit, random);
}

InnerInstances inner_instances(Grounding& grounding, const Instances& outer, const std::vector<Range>& ranges,
                               const Expr* guard, Logic logic, const std::stop_token& stop) {
  eval::Context context(grounding, false, {.stop = stop});
  const eval::JoinPlan plan =
      eval::make_plan(context, eval::make_binding(context, eval::scope_of(outer), ranges, guard, logic));
  InnerInstances inner{{outer.ranges, std::vector<std::vector<Row>>(plan.width)}};
  inner.instances.ranges.insert(inner.instances.ranges.end(), ranges.begin(), ranges.end());
  constexpr std::size_t most_inner_instances = 1U << 24U;
  eval::Enumerator enumerator(plan);
  eval::Batch parents(outer.rows.size());
  for (std::size_t start = 0; start < outer.size(); start += parents.size) {
    parents.size = std::min(eval::batch_capacity, outer.size() - start);
    for (std::size_t v = 0; v < outer.rows.size(); ++v)
      std::copy_n(&outer.rows[v][start], parents.size, parents.rows[v].data());
    enumerator.extend(parents, [&](const eval::Batch& batch) {
      if (inner.outer.size() > most_inner_instances) {
        throw InputError(guard != nullptr ? guard->place : Place{},
                         "a constraint's inner quantifier has more than 16,777,216 instances; narrow it with a guard");
      }
      for (std::size_t v = 0; v < batch.rows.size(); ++v) {
        std::copy_n(batch.rows[v].begin(), batch.size, std::back_inserter(inner.instances.rows[v]));
      }
      for (std::size_t i = 0; i < batch.size; ++i) inner.outer.push_back(start + batch.outer[i]);
    });
  }
  return inner;
}

std::vector<double> degrees_of(Grounding& grounding, const Expr& formula, Logic logic, const Instances& instances,
                               const std::stop_token& stop) {
  eval::Context context(grounding, false, {.stop = stop});
  eval::Program program;
  const eval::Slot degree = eval::Compiler(context, program, eval::scope_of(instances), logic).value(formula).value;
  return std::move(eval::evaluate_slots(context.monitor, program, {degree}, instances.rows, instances.size()).front());
}

}  // namespace ceptor
