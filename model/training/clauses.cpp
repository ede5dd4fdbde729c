// Constraints are rewritten so that samples of their instances are worth something. A relation that holds for one
// pair in a million would never be drawn as an antecedent, so it becomes a guard, which the evaluator looks up.
#include "model/training/clauses.hpp"

#include <algorithm>
#include <map>

#include "logic/eval/formulas.hpp"

namespace ceptor::model::training {
namespace {

Expr number(std::string text) { return leaf(Op::Number, std::move(text)); }

/// Crisp formulas that all hold just where this one is above 1/2.
std::vector<Expr> as_conditions(const Expr& formula) {
  std::vector<Expr> conditions, graded;
  for (Expr& part : conjuncts_of(formula)) (eval::is_crisp(part) ? conditions : graded).push_back(std::move(part));
  if (!graded.empty()) {
    conditions.push_back(compared(Op::Compare, chain(Op::And, std::move(graded)), Comparison::Greater, number("0.5")));
  }
  return conditions;
}

void add_to_guard(Expr& quantifier, std::vector<Expr> conditions) {
  if (conditions.empty()) return;
  if (const Expr* guard = quantifier.guard()) {
    std::vector<Expr> old = conjuncts_of(*guard);
    conditions.insert(conditions.begin(), old.begin(), old.end());
  }
  quantifier.args.resize(2);
  quantifier.args[1] = chain(Op::And, std::move(conditions));
}

/// A fact's degree is 1 - |P - target|, which is P or `not P` for a crisp target.
TrainingClause facts_of(const Declaration& declaration, const Declaration::Member& member, bool are_positive) {
  std::vector<Variable> variables;
  Expr atom = leaf(Op::Predicate, member.name);
  atom.place = declaration.statement->place;
  for (std::size_t k = 0; k < declaration.variables.size(); ++k) {
    variables.push_back({declaration.variables[k], declaration.domains[k].name});
    atom.args.push_back(leaf(Op::Variable, declaration.variables[k]));
  }
  Expr body = are_positive ? atom : node(Op::Not, {atom});
  if (!eval::is_crisp(*member.target)) {
    body = node(Op::Subtract, {number("1"), node(Op::Abs, {node(Op::Subtract, {atom, *member.target})})});
  }
  Expr formula = quantified(Op::Forall, std::move(variables), std::move(body));
  formula.place = atom.place;
  if (declaration.guard) add_to_guard(formula, as_conditions(*declaration.guard));
  std::vector<Expr> positive = as_conditions(*member.target);
  add_to_guard(formula, are_positive ? positive : std::vector{node(Op::Not, {chain(Op::And, positive)})});
  return {are_positive ? TrainingClause::Kind::PositiveFacts : TrainingClause::Kind::NegativeFacts, member.name,
          std::move(formula), declaration.statement->logic, declaration.domains};
}

class ConstraintRewriter {
 public:
  ConstraintRewriter(const Schedule& schedule, const TrainingStage& stage, Place place)
      : schedule_(schedule), live_(stage.symbols), place_(std::move(place)) {}

  using Renaming = std::map<std::string, Expr>;

  /// With each computed predicate that depends on training replaced by its definition.
  Expr rewrite(const Expr& expr, const Renaming& renaming = {}, int depth = 0) {
    constexpr std::size_t most_parts = 200'000;
    if (depth > deepest_nesting || ++parts_ > most_parts) {
      throw InputError(place_,
                       "with its predicates unfolded, this is nested over 1,000 deep or has over 200,000 parts");
    }
    if (expr.op == Op::Variable && renaming.contains(expr.text)) return renaming.at(expr.text);
    Expr result{expr.op, expr.text, {}, expr.comparison, expr.variables, expr.aggregator, expr.place};
    Renaming inner = renaming;
    // Within a definition, bound variables get names that no argument can have.
    for (Variable& variable : result.variables) {
      if (renaming.empty()) break;
      const std::string fresh = variable.name + " " + std::to_string(parts_);
      inner[variable.name] = leaf(Op::Variable, fresh);
      variable.name = fresh;
    }
    for (const Expr& arg : expr.args) result.args.push_back(rewrite(arg, inner, depth + 1));
    if (result.op == Op::Predicate && schedule_.mentions(result, live_)) return unfold(std::move(result), depth);
    if (result.is_quantifier() && !result.aggregator.is_soft()) {
      merge_inner(result);
      move_conditions(result);
    }
    return result;
  }

 private:
  Expr unfold(Expr call, int depth) {
    const auto* computed =
        schedule_.theory().declaration(schedule_.theory().predicates, call.text).as<ComputedPredicate>();
    if (computed == nullptr) return call;
    Renaming arguments;
    for (std::size_t k = 0; k < call.args.size(); ++k) arguments[computed->parameters[k]] = call.args[k];
    Expr value = rewrite(computed->value, arguments, depth + 1);
    if (value.is_formula()) return value;
    return node(Op::Min, {node(Op::Max, {std::move(value), number("0")}), number("1")});
  }

  bool is_condition(const Expr& formula) const {
    return eval::is_crisp(formula) && !schedule_.mentions(formula, live_);
  }

  /// `forall x: forall y: F` to `forall x, y: F`, and likewise `exists`.
  void merge_inner(Expr& outer) const {
    const auto is_bound_outside = [&](const Variable& variable) {
      return std::ranges::count(outer.variables, variable.name, &Variable::name) > 0;
    };
    if (outer.body().op != outer.op || outer.body().aggregator.is_soft() ||
        std::ranges::any_of(outer.body().variables, is_bound_outside) ||
        (outer.guard() != nullptr && !is_condition(*outer.guard()))) {
      return;
    }
    Expr inner = std::move(outer.args[0]);
    outer.variables.insert(outer.variables.end(), inner.variables.begin(), inner.variables.end());
    outer.args[0] = std::move(inner.args[0]);
    if (inner.guard() != nullptr) add_to_guard(outer, conjuncts_of(*inner.guard()));
  }

  /// `forall x: C and A -> B` to `forall x where C: A -> B`, and `exists x: C and A` to `exists x where C: A`.
  void move_conditions(Expr& quantifier) const {
    Expr& body = quantifier.args[0];
    const bool is_forall = quantifier.op == Op::Forall;
    if (is_forall && eval::antecedent(body) == nullptr) return;
    if (!schedule_.mentions(body, live_)) return;
    Expr& premise = is_forall ? body.args[0] : body;
    std::vector<Expr> conditions, rest;
    for (Expr& part : conjuncts_of(premise)) (is_condition(part) ? conditions : rest).push_back(std::move(part));
    if (rest.empty()) {
      body = Expr(std::move(body.args[1]));
    } else {
      premise = chain(Op::And, std::move(rest));
    }
    add_to_guard(quantifier, std::move(conditions));
  }

  const Schedule& schedule_;
  const Names& live_;
  Place place_;
  std::size_t parts_ = 0;
};

}  // namespace

std::vector<Expr> conjuncts_of(const Expr& formula) {
  std::vector<Expr> all;
  for (const Expr* conjunct : eval::conjuncts(formula)) all.push_back(*conjunct);
  return all;
}

std::vector<TrainingClause> clauses_of(const Schedule& schedule, const TrainingStage& stage) {
  std::vector<TrainingClause> clauses;
  for (const Declaration* declaration : stage.declarations) {
    for (const Declaration::Member& member : declaration->members) {
      if (!member.target) continue;
      for (const bool are_positive : {true, false}) clauses.push_back(facts_of(*declaration, member, are_positive));
    }
  }
  for (const Statement* constraint : stage.constraints) {
    Expr formula = ConstraintRewriter(schedule, stage, constraint->place).rewrite(constraint->as<Assertion>()->formula);
    clauses.push_back(
        {TrainingClause::Kind::Constraint, constraint->name, std::move(formula), schedule.recipe().logic});
  }
  return clauses;
}

}  // namespace ceptor::model::training
