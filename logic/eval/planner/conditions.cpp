#include "logic/eval/planner/conditions.hpp"

#include <algorithm>
#include <functional>

#include "logic/eval/formulas.hpp"
#include "logic/eval/planner/monotonicity.hpp"

namespace ceptor::eval {
namespace {

/// Definitions and `<->` can double a formula at each level. Past this many more parts, the rest is left as written.
constexpr std::ptrdiff_t most_added_parts = 1000;

std::ptrdiff_t count_parts(const Expr& expr) {
  std::ptrdiff_t count = 0;
  for_each_part(expr, [&](const Expr&) { ++count; });
  return count;
}

bool compares_two_of_a_kind(const Expr& atom) {
  const auto both = [&](auto test) { return test(atom.args[0].op) && test(atom.args[1].op); };
  return (atom.op == Op::Identity && both([](Op op) { return op != Op::Function; })) ||
         (atom.op == Op::Compare && both([](Op op) { return op == Op::Column; }));
}

/// A graded definition may be in another logic, so the result is the same formula only where it is classical.
/// It is 0 or 1 for the same reasons, though.
void write_out_predicates(const Theory& theory, Expr& formula, std::ptrdiff_t& allowance) {
  if (formula.is_connective() || formula.is_quantifier()) {
    for (Expr& arg : formula.args) write_out_predicates(theory, arg, allowance);
  }
  if (formula.op != Op::Predicate) return;
  const auto* computed = theory.declaration(theory.predicates, formula.text).as<ComputedPredicate>();
  if (computed == nullptr || !(computed->value.is_formula() || computed->value.op == Op::Multiply)) return;
  if (allowance < 0 || (allowance -= count_parts(computed->value)) < 0) return;
  std::map<std::string, Expr> arguments;
  for (std::size_t k = 0; k < formula.args.size(); ++k) arguments[computed->parameters[k]] = formula.args[k];
  formula = computed->value;
  if (formula.op ==
      Op::Multiply) {  // A factor of 0 settles a product as it does an `and`. Of numbers, nothing is known.
    formula.op = Op::And;
    std::replace_if(formula.args.begin(), formula.args.end(), std::not_fn(&Expr::is_formula), leaf(Op::Degree, "0.5"));
  }
  substitute(formula, std::move(arguments));
  write_out_predicates(theory, formula, allowance);
}

Conditions all_of(Conditions a, const Conditions& b) {
  a.conjuncts.insert(a.conjuncts.end(), b.conjuncts.begin(), b.conjuncts.end());
  a.is_exact = a.is_exact && b.is_exact;
  return a;
}

Conditions one_of(const Conditions& a, const Conditions& b) {
  if (a.conjuncts.empty() || b.conjuncts.empty()) return {{}, false};
  Expr either = chain(Op::And, a.conjuncts);
  if (either.op != Op::Or) either = node(Op::Or, {std::move(either)});
  either.args.push_back(chain(Op::And, b.conjuncts));
  return {{std::move(either)}, a.is_exact && b.is_exact};
}

Conditions against(const Expr& formula, bool outcome, std::ptrdiff_t& allowance) {
  const auto part = [&](std::size_t k, bool value) { return against(formula.args[k], value, allowance); };
  const auto implication = [&](std::size_t from, std::size_t to) {
    const Conditions premise = part(from, !outcome);
    return outcome ? all_of(premise, part(to, true)) : one_of(premise, part(to, false));
  };
  if (formula.op == Op::Not) return part(0, !outcome);
  if (antecedent(formula) != nullptr) return implication(0, 1);
  if (formula.op == Op::Iff && (allowance -= count_parts(formula)) >= 0) {
    if (!outcome) {
      const Conditions forward = implication(0, 1);
      return all_of(forward, implication(1, 0));
    }
    const Conditions left_is_true = part(0, false), left_is_false = part(0, true);
    const Conditions some_is_true = one_of(left_is_true, part(1, false));
    return all_of(some_is_true, one_of(left_is_false, part(1, true)));
  }
  if (formula.op == Op::And || formula.op == Op::Or) {
    const bool one_settles_it = (formula.op == Op::Or) == outcome;
    if (one_settles_it || (allowance -= std::ssize(formula.args)) >= 0) {
      Conditions result = part(0, outcome);
      for (std::size_t k = 1; k < formula.args.size(); ++k) {
        result = one_settles_it ? all_of(std::move(result), part(k, outcome)) : one_of(result, part(k, outcome));
      }
      return result;
    }
  }
  if (!is_classical(formula) || may_fail(formula)) return {{}, false};
  return {{outcome ? negated_literal(formula) : formula}};
}

}  // namespace

bool is_join(const Expr& atom) {
  return atom.op == Op::Relation || (compares_two_of_a_kind(atom) && atom.comparison == Comparison::Equal);
}

bool is_negated_join(const Expr& atom) {
  return compares_two_of_a_kind(atom) && atom.comparison == Comparison::Unequal;
}

bool is_selective(const Expr& condition) {
  if (condition.op == Op::And) return std::any_of(condition.args.begin(), condition.args.end(), is_selective);
  if (condition.op == Op::Or) return std::all_of(condition.args.begin(), condition.args.end(), is_selective);
  if (condition.op == Op::Relation) return true;
  const std::vector<std::string> names = free_variables(condition);
  if (names.size() < 2) return false;
  if (is_join(condition)) return true;
  const std::vector<Expr> columns = columns_in(condition);
  std::set<std::string> held;
  for (const Expr& column : columns) held.insert(column.text);
  return std::any_of(columns.begin(), columns.end(), [&](const Expr& column) {
    const std::string& owner = column.args[0].text;
    return mentions(condition, owner) && !bounds_on(condition, {owner, column, held}).tests.empty();
  });
}

Expr negated_literal(const Expr& literal) {
  if (literal.op == Op::Not) return literal.args[0];
  if (literal.op != Op::Compare && literal.op != Op::Identity) return node(Op::Not, {literal});
  using enum Comparison;
  Expr result = literal;
  for (const auto& [a, b] : {std::pair(Equal, Unequal), std::pair(Less, GreaterEqual), std::pair(Greater, LessEqual)}) {
    if (literal.comparison == a || literal.comparison == b) result.comparison = literal.comparison == a ? b : a;
  }
  return result;
}

Conditions conditions_against(Context& context, const Expr& formula, bool outcome) {
  Expr written_out = formula;
  std::ptrdiff_t for_definitions = most_added_parts, for_connectives = most_added_parts;
  write_out_predicates(context.theory(), written_out, for_definitions);
  return against(written_out, outcome, for_connectives);
}

std::vector<Expr> joins_against(Context& context, const Expr& formula, bool outcome) {
  std::vector<Expr> joins = conditions_against(context, formula, outcome).conjuncts;
  std::erase_if(joins, [](const Expr& conjunct) { return !is_selective(conjunct); });
  return joins;
}

Expr assuming(Context& context, const Expr& formula, const std::vector<Expr>& facts) {
  if (formula.is_connective()) {
    Expr result{.op = formula.op, .place = formula.place};
    for (const Expr& arg : formula.args) result.args.push_back(assuming(context, arg, facts));
    return result;
  }
  for (const bool value : {true, false}) {
    const Conditions conditions = conditions_against(context, formula, !value);
    const auto is_fact = [&](const Expr& part) { return std::find(facts.begin(), facts.end(), part) != facts.end(); };
    if (conditions.is_exact && std::all_of(conditions.conjuncts.begin(), conditions.conjuncts.end(), is_fact))
      return leaf(Op::Degree, value ? "1" : "0");
  }
  return formula;
}

}  // namespace ceptor::eval
