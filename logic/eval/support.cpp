// In all four logics `or` is associative and commutative, De Morgan's laws hold, and `a -> b` is `not a or b`. So a
// body may be read as a clause, and its literals regrouped, without changing its degree.
#include "logic/eval/support.hpp"

#include <algorithm>

#include "logic/eval/formulas.hpp"

namespace ceptor::eval {
namespace {

/// Whether the formula only denies, as `not a and not b` does. Under a mean or a share, `!=` denies too.
bool is_denial(const Expr& formula, bool is_soft) {
  const auto denies = [&](const Expr& part) { return is_denial(part, is_soft); };
  if (formula.op == Op::Not) return !denies(formula.args[0]);
  if (formula.op == Op::And || formula.op == Op::Or) return std::ranges::all_of(formula.args, denies);
  return is_soft && formula.op == Op::Compare && formula.comparison == Comparison::Unequal;
}

bool is_missing_test(const Expr& formula) { return formula.op == Op::Missing; }

Expr opposite(Expr formula) {
  if (formula.op == Op::Not) return std::move(formula.args[0]);
  if (formula.op != Op::Compare || formula.comparison != Comparison::Unequal) return node(Op::Not, {formula});
  formula.comparison = Comparison::Equal;
  return formula;
}

/// A formula as `premises[0] and premises[1] ... -> conclusions[0] or conclusions[1] ...`.
struct Sequent {
  bool is_soft;
  std::vector<Expr> premises, conclusions;

  void add(const Expr& part, bool is_premise) {
    if (part.op == Op::Not) return add(part.args[0], !is_premise);
    if (part.op == (is_premise ? Op::And : Op::Or)) {
      for (const Expr& arg : part.args) add(arg, is_premise);
    } else if (part.op == Op::Implies && !is_premise) {
      add(part.args[0], true);
      add(part.args[1], false);
    } else if (is_denial(part, is_soft)) {
      (is_premise ? conclusions : premises).push_back(opposite(part));
    } else {
      (is_premise ? premises : conclusions).push_back(part);
    }
  }
};

/// A written antecedent that affirms something stays whole, so `a and not b -> c` is about the a that are not b.
Expr as_implication(Expr body, bool is_soft) {
  while (body.op == Op::Residuum && body.args[1].op == Op::Residuum) {
    Expr inner = std::move(body.args[1]);
    body.args = {node(Op::And, {body.args[0], inner.args[0]}), inner.args[1]};
  }
  const bool is_written = body.op == Op::Implies;
  const bool keeps_antecedent = is_written && !is_denial(body.args[0], is_soft);
  Sequent sequent{is_soft};
  sequent.add(keeps_antecedent ? body.args[1] : body, false);
  auto& premises = sequent.premises;
  // `not (a and b)` has no conclusion. It counts as `a -> not b` only under a mean or a share.
  if (sequent.conclusions.empty() && is_soft && (keeps_antecedent || !is_written)) {
    sequent.conclusions.push_back(opposite(std::move(premises.back())));
    premises.pop_back();
  }
  if (premises.empty() || sequent.conclusions.empty()) return body;
  // Such a conclusion may have joined the guard, and then only failing instances would be in the support.
  if (std::ranges::all_of(sequent.conclusions, is_missing_test)) return body;
  if (keeps_antecedent) premises.insert(premises.begin(), body.args[0]);
  return node(Op::Implies, {chain(Op::And, std::move(premises)), chain(Op::Or, std::move(sequent.conclusions))});
}

/// A share of several rules is taken among the instances that test any of them.
Expr with_joint_antecedent(Expr body) {
  std::vector<Expr> antecedents;
  for (const Expr* conjunct : conjuncts(body)) {
    const Expr rule = as_implication(*conjunct, true);
    if (antecedent(rule) == nullptr) return body;
    antecedents.push_back(*antecedent(rule));
  }
  Expr is_tested =
      compared(Op::Compare, node(Op::Max, std::move(antecedents)), Comparison::Greater, leaf(Op::Number, "0.5"));
  return node(Op::Implies, {std::move(is_tested), std::move(body)});
}

/// In `not missing(x.a) -> x.a > 0`, a missing cell settles its instance, and is no error. So that the rest is not
/// read there, the test joins the guard. A mean would change if it lost those instances.
void guard_against_missing(Expr& quantifier) {
  const Aggregator::Kind kind = quantifier.aggregator.kind;
  const bool is_universal = quantifier.op == Op::Forall;
  const bool is_share_of_support = kind == Aggregator::Kind::Share && antecedent(quantifier.body()) != nullptr;
  if (kind != Aggregator::Kind::Extreme && !(is_universal && is_share_of_support)) return;
  Sequent sequent{false};
  sequent.add(quantifier.body(), !is_universal);
  const bool concludes_more = !std::ranges::all_of(sequent.conclusions, is_missing_test);
  std::vector<Expr> guard;
  for (const Expr& test : sequent.conclusions) {
    if (!is_missing_test(test)) continue;
    const auto compares_it = [&](const Expr& atom) {
      return atom.is_atom() && !is_missing_test(atom) &&
             any_part(atom, [&](const Expr& part) { return part == test.args[0]; });
    };
    if (concludes_more || !is_universal || any_part(quantifier.body(), compares_it))
      guard.push_back(node(Op::Not, {test}));
  }
  if (guard.empty()) return;
  if (quantifier.guard() != nullptr) guard.push_back(*quantifier.guard());
  quantifier.args.resize(1);
  quantifier.args.push_back(chain(Op::And, std::move(guard)));
}

/// `forall[95%] x in d: not not (a -> b)` is the way to ask for a share of all instances.
bool is_share_of_all(const Expr& quantifier) {
  const Expr& body = quantifier.body();
  return quantifier.aggregator.kind == Aggregator::Kind::Share && body.op == Op::Not && body.args[0].op == Op::Not;
}

/// The rule that a computed predicate names, or else the body itself.
Expr unfolded_rule(const Expr& body, const Theory& theory, Logic logic) {
  Expr rule = body;
  while (rule.op == Op::Predicate) {
    const Statement& statement = theory.declaration(theory.predicates, rule.text);
    const auto* computed = statement.as<ComputedPredicate>();
    if (computed == nullptr || statement.logic != logic || computed->value.has_quantifier()) return body;
    std::map<std::string, Expr> arguments;
    for (std::size_t k = 0; k < rule.args.size(); ++k) arguments[computed->parameters[k]] = rule.args[k];
    rule = computed->value;
    substitute(rule, std::move(arguments));
  }
  return rule.is_connective() ? rule : body;
}

}  // namespace

Expr with_antecedents(Expr formula, const Theory& theory, Logic logic) {
  for (Expr& arg : formula.args) arg = with_antecedents(std::move(arg), theory, logic);
  const bool is_soft = formula.aggregator.is_soft();
  if (!formula.is_quantifier() || is_open(formula)) return formula;
  if (any_part(formula.body(), is_missing_test)) guard_against_missing(formula);
  if (formula.op == Op::Exists && !is_soft) return formula;
  if (is_share_of_all(formula)) return formula;
  Expr body = is_soft ? unfolded_rule(formula.body(), theory, logic) : formula.body();
  const bool is_joint = body.op == Op::And && formula.aggregator.kind == Aggregator::Kind::Share;
  body = is_joint ? with_joint_antecedent(std::move(body)) : as_implication(std::move(body), is_soft);
  if (antecedent(body) != nullptr) formula.args[0] = std::move(body);
  return formula;
}

}  // namespace ceptor::eval
