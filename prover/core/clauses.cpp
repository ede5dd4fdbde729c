#include "prover/core/clauses.hpp"

#include "prover/core/formula.hpp"

namespace ceptor::prover {
namespace {

constexpr std::size_t most_clauses = 256;

void extend(Clause& clause, const Clause& more) {
  clause.hypotheses.insert(clause.hypotheses.end(), more.hypotheses.begin(), more.hypotheses.end());
  clause.conclusions.insert(clause.conclusions.end(), more.conclusions.begin(), more.conclusions.end());
}

std::vector<Clause> clauses_of_disjunction(const Expr& formula) {
  std::vector<Clause> product(1);
  for (const Expr& arg : formula.args) {
    std::vector<Clause> factor = clauses_of(arg);
    if (factor.size() > 1 && product.size() * factor.size() > most_clauses) factor = {{{}, {arg}}};
    const std::size_t count = product.size();
    for (std::size_t i = count; i < count * factor.size(); ++i) product.push_back(product[i % count]);
    for (std::size_t i = 0; i < product.size(); ++i) extend(product[i], factor[i / count]);
  }
  return product;
}

}  // namespace

Expr Clause::formula() const {
  return implies(hypotheses, conclusions.empty() ? falsum() : chain(Op::Or, conclusions));
}

std::vector<Clause> clauses_of(const Expr& formula) {
  switch (formula.op) {
    case Op::Not: return {{formula.args, {}}};
    case Op::Forall: return clauses_of(formula.body());
    case Op::Or: return clauses_of_disjunction(formula);
    case Op::And: {
      std::vector<Clause> clauses;
      for (const Expr& arg : formula.args) {
        for (Clause& clause : clauses_of(arg)) clauses.push_back(std::move(clause));
      }
      return clauses;
    }
    default: return {{{}, {formula}}};
  }
}

}  // namespace ceptor::prover
