// Degrees for Z3. An atom's degree is its least component, so dropping the other components leaves it as it is, and
// can only raise those of other atoms. One component for each atom that must stay low thus decides every dimension.
#include "logic/syntax/numbers.hpp"
#include "prover/solver/encoding.hpp"
#include "prover/solver/session.hpp"
#include "prover/solver/solver.hpp"

namespace ceptor::prover {
namespace {

/// How many components must be kept for the degree not to rise, and for it not to fall.
struct ComponentsNeeded {
  std::size_t not_to_rise = 0, not_to_fall = 0;
};

ComponentsNeeded components_needed(const Expr& formula) {
  if (formula.op == Op::Order) {
    const Comparison comparison = formula.comparison;
    if (comparison == Comparison::Unequal) return {0, 1};
    return {1, comparison == Comparison::Less || comparison == Comparison::Greater ? 1U : 0U};
  }
  ComponentsNeeded total;
  for (const Expr& arg : formula.args) {
    ComponentsNeeded part = components_needed(arg);
    const bool is_antecedent = (formula.op == Op::Implies || formula.op == Op::Residuum) && &arg == &formula.args[0];
    if (formula.op == Op::Not || is_antecedent) std::swap(part.not_to_rise, part.not_to_fall);
    total.not_to_rise += part.not_to_rise;
    total.not_to_fall += part.not_to_fall;
  }
  if (formula.op != Op::Iff) return total;
  // No atom needs more than its two directions, whichever way the degree is to stay.
  std::size_t directions = 0;
  for_each_part(formula, [&](const Expr& part) {
    if (part.op != Op::Order) return;
    const ComponentsNeeded atom = components_needed(part);
    directions += atom.not_to_rise + atom.not_to_fall;
  });
  return {directions, directions};
}

SymbolicWeight either(const z3::expr& condition, const SymbolicWeight& first, const SymbolicWeight& second) {
  const SymbolicWeight a = first.settled(), b = second.settled();
  return {z3::ite(condition, a.is_zero, b.is_zero), z3::ite(condition, a.is_one, b.is_one),
          z3::ite(condition, a.numerator, b.numerator), z3::ite(condition, a.denominator, b.denominator)};
}

SymbolicWeight least_of(const SymbolicWeight& a, const SymbolicWeight& b) { return either(a.at_most(b), a, b); }

/// With odds n / d, the degree is n / (n + d).
SymbolicWeight t_norm(Logic logic, const SymbolicWeight& first, const SymbolicWeight& second) {
  if (logic == Logic::Conceptor) return first.complement().join(second.complement()).complement();
  if (logic == Logic::Goedel) return least_of(first, second);
  const SymbolicWeight a = first.settled(), b = second.settled();
  const z3::expr whole = (a.numerator + a.denominator) * (b.numerator + b.denominator);
  z3::expr part = a.numerator * b.numerator;
  if (logic == Logic::Lukasiewicz) part = z3::max(part - a.denominator * b.denominator, part.ctx().real_val(0));
  return SymbolicWeight::from_odds(part, whole - part);
}

SymbolicWeight t_conorm(Logic logic, const SymbolicWeight& a, const SymbolicWeight& b) {
  return t_norm(logic, a.complement(), b.complement()).complement();
}

SymbolicWeight t_residuum(Logic logic, const SymbolicWeight& first, const SymbolicWeight& second) {
  if (logic == Logic::Lukasiewicz) return t_conorm(logic, first.complement(), second);
  const SymbolicWeight a = first.settled(), b = second.settled();
  const z3::expr gap = a.numerator * b.denominator - b.numerator * a.denominator;
  const z3::expr scale = logic == Logic::Product ? a.numerator + a.denominator : a.numerator;
  return either(a.at_most(b), SymbolicWeight::from_value(gap.ctx(), 1),
                logic == Logic::Goedel ? b : SymbolicWeight::from_odds(scale * b.numerator, gap));
}

class DegreeEncoding {
 public:
  DegreeEncoding(z3::context& context, std::size_t dimension)
      : context_(context), terms_(context, Encoding::Weights::All, dimension) {}

  std::optional<Valuation> falsify(const GradedQuestion& question, Shortfall shortfall) {
    z3::expr_vector conditions(context_);
    for (const GradedFormula& assumption : question.assumptions) {
      conditions.push_back(!falls_short(assumption, Shortfall::Below));
    }
    conditions.push_back(falls_short(question.claim, shortfall));
    conditions.push_back(terms_.ranges());
    const std::optional<z3::model> model = find_model(z3::mk_and(conditions), Fragment::Polynomial);
    return model ? std::optional(terms_.read(*model)) : std::nullopt;
  }

 private:
  /// A degree as the least of several, which a bound can meet one by one.
  using Least = std::vector<SymbolicWeight>;

  z3::expr falls_short(const GradedFormula& graded, Shortfall shortfall) {
    const SymbolicWeight bound = SymbolicWeight::from_value(context_, graded.bound);
    z3::expr_vector ways(context_);
    for (const SymbolicWeight& part : parts(graded.formula, graded.logic)) {
      ways.push_back(shortfall == Shortfall::Below ? !bound.at_most(part) : part.at_most(bound));
    }
    return z3::mk_or(ways);
  }

  static SymbolicWeight least(const Least& parts) {
    SymbolicWeight result = parts[0];
    for (std::size_t i = 1; i < parts.size(); ++i) result = least_of(result, parts[i]);
    return result;
  }

  Least inclusion(const Expr& left, const Expr& right, Least parts = {}) {
    for (std::size_t i = 0; i < terms_.dimension(); ++i) {
      parts.push_back(terms_.component(left, i).complement().join(terms_.component(right, i)));
    }
    return parts;
  }

  Least atom_parts(const Expr& atom) {
    const Expr &left = atom.args[0], &right = atom.args[1];
    switch (atom.comparison) {
      case Comparison::LessEqual: return inclusion(left, right);
      case Comparison::GreaterEqual: return inclusion(right, left);
      case Comparison::Less: return inclusion(left, right, {least(inclusion(right, left)).complement()});
      case Comparison::Greater: return inclusion(right, left, {least(inclusion(left, right)).complement()});
      case Comparison::Equal: return inclusion(left, right, inclusion(right, left));
      case Comparison::Unequal: break;
    }
    return {least(inclusion(left, right, inclusion(right, left))).complement()};
  }

  Least parts(const Expr& formula, Logic logic) {
    if (formula.op == Op::Order) return atom_parts(formula);
    if (formula.op == Op::Degree) return {SymbolicWeight::from_value(context_, exact_number(formula.text))};
    Least operands;
    for (const Expr& arg : formula.args) operands.push_back(least(parts(arg, logic)));
    const SymbolicWeight &first = operands.front(), &last = operands.back();
    switch (formula.op) {
      case Op::Not: return {first.complement()};
      case Op::Implies: return {t_conorm(logic, first.complement(), last)};
      case Op::Residuum: return {t_residuum(logic, first, last)};
      case Op::Iff: return {t_conorm(logic, first.complement(), last), t_conorm(logic, last.complement(), first)};
      default: break;
    }
    SymbolicWeight total = first;
    for (std::size_t i = 1; i < operands.size(); ++i) {
      total = (formula.op == Op::And ? t_norm : t_conorm)(logic, total, operands[i]);
    }
    return {total};
  }

  z3::context& context_;
  Encoding terms_;
};

}  // namespace

std::optional<Valuation> falsify_graded(const GradedQuestion& question, const Deadline& deadline, Shortfall shortfall) {
  std::size_t last = components_needed(question.claim.formula).not_to_rise;
  for (const GradedFormula& assumption : question.assumptions) {
    last += components_needed(assumption.formula).not_to_fall;
  }
  return with_z3(deadline, [question, shortfall, last](z3::context& context) {
    // A repeated component changes no degree, so the last dimension stands for those below it.
    for (std::size_t dimension = 1;; dimension = std::min(2 * dimension, last)) {
      std::optional<Valuation> found = DegreeEncoding(context, dimension).falsify(question, shortfall);
      if (found || dimension >= last) return found;
    }
  });
}

}  // namespace ceptor::prover
