// Which of some conjuncts should find a variable's candidates. This looks at their form alone; nothing is built.
#pragma once

#include "logic/eval/compiler/compiler.hpp"
#include "logic/eval/planner/monotonicity.hpp"

namespace ceptor::eval {

/// One lookup: in a relation, or by equal columns and the bounds on one more.
struct AccessPath {
  int score = 0;  ///< A higher one usually leaves fewer candidates. 0 is the whole range.
  const Expr* relation = nullptr;
  /// The variable's side and the other side of each equality.
  std::vector<std::pair<const Expr*, const Expr*>> equalities = {};
  Expr order = {};  ///< The column, if there are bounds.
  std::vector<std::pair<Expr, Direction>> bounds = {};
  std::vector<const Expr*> settled = {};  ///< The conjuncts that need no further test.
};

/// The union of some lookups. Without any, the whole range.
struct Access {
  int score = 0;
  std::vector<AccessPath> paths = {};
};

/// The variables of a scope, some of which have their values already.
class BoundVariables {
 public:
  /// At first, those before `first`.
  BoundVariables(Context& context, const Scope& scope, int first);

  void add(const Operand& variable) { is_bound_[variable.variable] = true; }
  bool has(const Operand& operand) const { return operand.variable == Operand::fixed || is_bound_[operand.variable]; }
  /// Whether it has all of the formula's variables, apart from `except`.
  bool covers(const Expr& formula, const std::string& except = "\n") const;

  /// Of an individual or a column.
  Operand operand_of(const Expr& side) { return side.op == Op::Column ? names_.owner(side) : names_.operand(side); }
  const Column& column(const Expr& column) { return names_.column(column); }

  Access best_access(const Scope::Entry& variable, const std::vector<const Expr*>& conjuncts) {
    return best_access(variable, {}, conjuncts);
  }

 private:
  Access best_access(const Scope::Entry& variable, std::vector<const Expr*> enclosing,
                     const std::vector<const Expr*>& parts);
  AccessPath by_relation(const Operand& variable, const std::vector<const Expr*>& conjuncts);
  AccessPath by_columns(const Scope::Entry& variable, const std::vector<const Expr*>& conjuncts);
  static AccessPath by_bounds(const Subject& subject, const std::vector<const Expr*>& conjuncts);
  bool is_empty() const;

  const Scope& scope_;
  Program unused_;
  Compiler names_;  ///< Only looks up names.
  std::vector<bool> is_bound_;
};

}  // namespace ceptor::eval
