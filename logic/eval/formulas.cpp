#include "logic/eval/formulas.hpp"

#include <algorithm>

namespace ceptor::eval {
namespace {

/// Whether this node can give a degree between 0 and 1 even if its subformulas do not.
bool is_graded(const Expr& part) {
  switch (part.op) {
    case Op::Identity: return part.args[0].op == Op::Function || part.args[1].op == Op::Function;
    case Op::Forall:
    case Op::Exists: return part.aggregator.is_soft() || is_open(part);
    default: return part.is_graded_atom();
  }
}

}  // namespace

std::vector<const Expr*> conjuncts(const Expr& formula) {
  if (formula.op != Op::And) return {&formula};
  std::vector<const Expr*> all;
  for (const Expr& arg : formula.args) {
    const std::vector<const Expr*> inner = conjuncts(arg);
    all.insert(all.end(), inner.begin(), inner.end());
  }
  return all;
}

const Expr* antecedent(const Expr& formula) {
  return formula.op == Op::Implies || formula.op == Op::Residuum ? &formula.args.front() : nullptr;
}

bool is_open(const Expr& quantifier) {
  return std::any_of(quantifier.variables.begin(), quantifier.variables.end(),
                     [](const Variable& v) { return v.data.empty(); });
}

bool is_crisp(const Expr& formula) {
  return formula.is_formula() && !is_graded(formula) &&
         (formula.is_atom() || std::ranges::all_of(formula.args, is_crisp));
}

bool is_classical(const Expr& formula) { return !any_part(formula, is_graded); }

}  // namespace ceptor::eval
