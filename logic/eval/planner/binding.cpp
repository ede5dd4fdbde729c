#include "logic/eval/planner/binding.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "logic/eval/compiler/compiler.hpp"

namespace ceptor::eval {
namespace {

constexpr int most_variables = 64;

bool compares_two_of_a_kind(const Expr& atom) {
  const auto both = [&](auto test) { return test(atom.args[0].op) && test(atom.args[1].op); };
  return (atom.op == Op::Identity && both([](Op op) { return op != Op::Function; })) ||
         (atom.op == Op::Compare && both([](Op op) { return op == Op::Column; }));
}

/// Collects the joins whose falsity alone gives the formula the truth value `outcome`.
void collect_forcing(const Expr& formula, bool outcome, std::vector<Expr>& joins) {
  if (!outcome && is_join(formula)) {
    joins.push_back(formula);
  } else if (outcome && is_negated_join(formula)) {
    joins.push_back(formula);
    joins.back().comparison = Comparison::Equal;
  } else if (formula.op == Op::Not) {
    collect_forcing(formula.args[0], !outcome, joins);
  } else if (formula.op == (outcome ? Op::Or : Op::And)) {
    for (const Expr& arg : formula.args) collect_forcing(arg, outcome, joins);
  } else if (outcome && antecedent(formula) != nullptr) {
    collect_forcing(formula.args[0], false, joins);
  }
}

}  // namespace

Binding make_binding(Context& context, const Scope& outer, const std::vector<Range>& ranges, const Expr* guard,
                     Logic logic) {
  Binding binding{.scope = outer, .first = outer.width, .logic = logic};
  for (const Range& range : ranges) binding.scope.add(range.name, range.individuals);
  if (guard == nullptr) return binding;
  std::vector<Expr> fuzzy;
  bool is_applied = false;
  for (const Expr* conjunct : conjuncts(*guard)) {
    const std::vector<std::string> names = free_variables(*conjunct);
    const int variable = names.size() == 1 ? binding.scope.find(names[0]).variable : Operand::fixed;
    if (variable >= binding.first) {
      const Subset*& range = binding.scope.entries[outer.entries.size() + variable - binding.first].operand.range;
      const Narrowing& narrowing = narrow(context, {names[0], range}, *conjunct, logic);
      range = &narrowing.kept;
      if (narrowing.is_exact && narrowing.is_crisp) continue;
      is_applied = narrowing.is_exact;
      fuzzy.push_back(*conjunct);
    } else if (is_classical(*conjunct)) {
      binding.crisp.push_back(*conjunct);
    } else {
      fuzzy.push_back(*conjunct);
    }
  }
  if (fuzzy.size() == 1 && is_applied) fuzzy.clear();
  if (!fuzzy.empty()) binding.fuzzy = chain(Op::And, std::move(fuzzy));
  return binding;
}

Binding make_binding(Context& context, const Scope& outer, const Expr& quantifier, Logic logic) {
  if (outer.width + quantifier.variables.size() > most_variables) {
    throw InputError(quantifier.place, fmt::format("at most {} variables can range over data at once", most_variables));
  }
  std::vector<Range> ranges;
  ranges.reserve(quantifier.variables.size());
  for (const Variable& variable : quantifier.variables) {
    ranges.push_back({variable.name, &context.data(variable.data, quantifier.place)});
  }
  Binding binding = make_binding(context, outer, ranges, quantifier.guard(), logic);
  binding.place = quantifier.place;
  return binding;
}

const Narrowing& narrow(Context& context, const Range& range, const Expr& condition, Logic logic) {
  const Subset& all = *range.individuals;
  const std::optional<Logic> matters = is_classical(condition) ? std::nullopt : std::optional(logic);
  return context.remember(context.narrowings, {&all, context.id_of(condition), matters}, [&] {
    Scope scope{.instances = static_cast<double>(all.rows.size())};
    scope.add(range.name, &all);
    Program program;
    const Truth truth = Compiler(context, program, scope, logic).formula(condition);
    const std::vector<double> best =
        evaluate_slots(context.monitor, program, {truth.fuzzy.high}, {all.rows}, all.rows.size()).front();
    Narrowing narrowing{{all.dataset}, truth.fuzzy.is_exact(), truth.is_crisp()};
    for (std::size_t i = 0; i < best.size(); ++i) {
      if (best[i] >= above_half) narrowing.kept.rows.push_back(all.rows[i]);
    }
    return narrowing;
  });
}

bool is_join(const Expr& atom) {
  return atom.op == Op::Relation || (compares_two_of_a_kind(atom) && atom.comparison == Comparison::Equal);
}

bool is_negated_join(const Expr& atom) {
  return compares_two_of_a_kind(atom) && atom.comparison == Comparison::Unequal;
}

std::vector<Expr> deciding_joins(const Expr& quantifier) {
  std::vector<Expr> joins;
  collect_forcing(quantifier.body(), quantifier.op == Op::Forall, joins);
  std::erase_if(joins, [](const Expr& join) { return join.op != Op::Relation && free_variables(join).size() < 2; });
  return joins;
}

}  // namespace ceptor::eval
