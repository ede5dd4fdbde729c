#include "logic/eval/formulas.hpp"

#include <algorithm>
#include <utility>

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

bool rebinds(const Expr& expr, const std::string& variable) {
  return std::any_of(expr.variables.begin(), expr.variables.end(),
                     [&](const Variable& bound) { return bound.name == variable; });
}

bool mentions(const Expr& expr, const std::string& variable) {
  if (expr.op == Op::Variable) return expr.text == variable;
  return !rebinds(expr, variable) &&
         std::any_of(expr.args.begin(), expr.args.end(), [&](const Expr& arg) { return mentions(arg, variable); });
}

void substitute(Expr& expr, std::map<std::string, Expr> replacements) {
  if (expr.op == Op::Variable) {
    if (const auto found = replacements.find(expr.text); found != replacements.end()) expr = found->second;
    return;
  }
  const auto is_replacement = [&](const std::string& name) {
    return std::any_of(replacements.begin(), replacements.end(),
                       [&](const auto& entry) { return mentions(entry.second, name); });
  };
  for (const Variable& bound : expr.variables) replacements.erase(bound.name);
  for (Variable& bound : expr.variables) {
    if (!is_replacement(bound.name)) continue;
    const auto is_taken = [&](const std::string& name) {
      return is_replacement(name) ||
             std::any_of(expr.variables.begin(), expr.variables.end(), [&](auto& v) { return v.name == name; }) ||
             any_part(expr, [&](const Expr& part) { return part.op == Op::Variable && part.text == name; });
    };
    std::string fresh = bound.name;
    while (is_taken(fresh)) fresh += '\'';
    replacements[std::exchange(bound.name, fresh)] = leaf(Op::Variable, fresh);
  }
  for (Expr& arg : expr.args) substitute(arg, replacements);
}

}  // namespace ceptor::eval
