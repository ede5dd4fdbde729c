#include "logic/theory/sorts.hpp"

#include <algorithm>

namespace ceptor::theory {
namespace {

struct SortInference {
  const Theory& theory;
  std::vector<Variable*> scope;
  std::vector<std::pair<Variable*, Variable*>> equated;

  Variable* variable(const Expr& expr) const {
    if (expr.op != Op::Name) return nullptr;
    const auto found = std::find_if(scope.rbegin(), scope.rend(), [&](Variable* v) { return v->name == expr.text; });
    return found == scope.rend() ? nullptr : *found;
  }

  void mark_individual(const Expr& expr) const {
    if (Variable* found = variable(expr)) found->sort = Sort::Individual;
  }

  void equate(const Expr& a, const Expr& b) {
    if (variable(a) == nullptr) return;
    if (variable(b) != nullptr) {
      equated.emplace_back(variable(a), variable(b));
    } else if (b.op == Op::Name && theory.individuals.contains(b.text) && !theory.conceptors.contains(b.text)) {
      mark_individual(a);
    }
  }

  void visit(Expr& expr) {
    for (Variable& bound : expr.variables) {
      bound.sort = bound.data.empty() ? Sort::Conceptor : Sort::Individual;
      scope.push_back(&bound);
    }
    if (expr.op == Op::Member || expr.op == Op::Column) {
      mark_individual(expr.args[0]);
    } else if (expr.op == Op::Call && theory.predicates.contains(expr.text)) {
      for (const Expr& arg : expr.args) mark_individual(arg);
    } else if (expr.op == Op::Compare && is_equality(expr.comparison)) {
      equate(expr.args[0], expr.args[1]);
      equate(expr.args[1], expr.args[0]);
    }
    for (Expr& arg : expr.args) visit(arg);
    scope.resize(scope.size() - expr.variables.size());
  }

  void spread() const {
    for (bool has_changed = true; has_changed;) {
      has_changed = false;
      for (const auto& [a, b] : equated) {
        if (a->sort == Sort::Conceptor && b->sort == Sort::Individual) {
          a->sort = Sort::Individual;
          has_changed = true;
        }
      }
    }
  }
};

}  // namespace

void infer_sorts(Expr& expr, std::vector<Variable> bound, const Theory& theory) {
  SortInference inference{theory};
  for (Variable& variable : bound) inference.scope.push_back(&variable);
  inference.visit(expr);
  inference.spread();
}

}  // namespace ceptor::theory
