#include "logic/eval/planner/monotonicity.hpp"

#include <algorithm>

#include "logic/eval/formulas.hpp"
#include "logic/syntax/numbers.hpp"
#include "logic/theory/lowering.hpp"

namespace ceptor::eval {
namespace {

Direction reversed(Direction direction) {
  return direction == Direction::Rising    ? Direction::Falling
         : direction == Direction::Falling ? Direction::Rising
                                           : direction;
}

/// Of something that rises with two things.
Direction combined(Direction a, Direction b) {
  return a == Direction::Flat ? b : b == Direction::Flat || a == b ? a : Direction::Unknown;
}

/// 1 or -1 for a number other than zero, as written. Otherwise 0.
int literal_sign(const Expr& value) {
  if (value.op == Op::Negate) return -literal_sign(value.args[0]);
  if (value.op != Op::Number) return 0;
  const double number = rounded_number(value.text);
  return number > 0 ? 1 : number < 0 ? -1 : 0;
}

/// 1 if the node rises with its argument k while the others stay, -1 if it falls, and 0 if neither is known.
int slope(const Expr& expr, std::size_t k) {
  if (expr.op == Op::Divide) return k == 0 ? literal_sign(expr.args[1]) : 0;
  if (expr.op == Op::Multiply) {
    int sign = 1;
    for (std::size_t i = 0; i < expr.args.size(); ++i) sign *= i == k ? 1 : literal_sign(expr.args[i]);
    return sign;
  }
  // Text has an order of its own, and under a soft quantifier an antecedent also chooses the instances.
  if (expr.aggregator.is_soft() || (expr.op == Op::Compare && expr.args[1 - k].op == Op::Text)) return 0;
  const Polarity sign = polarity(expr, k);
  return sign == Polarity::Positive ? 1 : sign == Polarity::Negative ? -1 : 0;
}

bool is_held_equality(const Expr& atom, const Subject& subject) {
  return atom.op == Op::Compare && is_equality(atom.comparison) &&
         std::all_of(atom.args.begin(), atom.args.end(), [&](const Expr& side) {
           return side.op == Op::Column && (subject.held.contains(side.text) || !mentions(side, subject.variable));
         });
}

bool is_only_about(const Expr& expr, const std::string& variable) {
  return free_variables(expr) == std::vector{variable};
}

/// Brackets the operands of each `and` and `or` that are about the variable alone, and collects the greatest such
/// formulas, and the variable's columns outside them.
void isolate(Expr& expr, const std::string& variable, std::vector<Expr>& parts) {
  if (!mentions(expr, variable)) return;
  if ((expr.is_formula() || expr.op == Op::Column) && is_only_about(expr, variable)) return parts.push_back(expr);
  if (expr.op == Op::And || expr.op == Op::Or) {
    const auto own = std::stable_partition(expr.args.begin(), expr.args.end(),
                                           [&](const Expr& arg) { return !is_only_about(arg, variable); });
    if (own != expr.args.end()) {
      Expr bracket = chain(expr.op, {own, expr.args.end()});
      expr.args.erase(own, expr.args.end());
      expr.args.push_back(std::move(bracket));
    }
  }
  for (Expr& arg : expr.args) isolate(arg, variable, parts);
}

ColumnBounds both_bounds(const Expr& first, const Expr& second, const Subject& subject) {
  ColumnBounds all = bounds_on(first, subject);
  const ColumnBounds more = bounds_on(second, subject);
  all.tests.insert(all.tests.end(), more.tests.begin(), more.tests.end());
  all.is_exact = all.is_exact && more.is_exact;
  return all;
}

}  // namespace

Direction direction_of(const Expr& expr, const Subject& subject) {
  if (expr == subject.part) return Direction::Rising;
  if (expr.op == Op::Variable) return expr.text == subject.variable ? Direction::Unknown : Direction::Flat;
  if (rebinds(expr, subject.variable) || is_held_equality(expr, subject)) return Direction::Flat;
  Direction all = Direction::Flat;
  for (std::size_t k = 0; k < expr.args.size() && all != Direction::Unknown; ++k) {
    const Direction part = direction_of(expr.args[k], subject);
    if (part == Direction::Flat) continue;
    const int sign = slope(expr, k);
    all = sign == 0 ? Direction::Unknown : combined(all, sign > 0 ? part : reversed(part));
  }
  return all;
}

std::optional<Dependence> sole_dependence(const Expr& formula, const std::string& variable) {
  Expr bracketed = formula;
  std::vector<Expr> parts;
  isolate(bracketed, variable, parts);
  if (parts.empty()) return mentions(formula, variable) ? std::nullopt : std::optional(Dependence{});
  // A formula that stands twice may be read by degree here and classically there, and the two have other extremes.
  if (parts[0].op != Op::Column && parts.size() > 1) return std::nullopt;
  const Direction direction = direction_of(bracketed, {variable, parts[0]});
  if (direction == Direction::Unknown) return std::nullopt;
  return Dependence{direction, std::move(parts[0])};
}

ColumnBounds bounds_on(const Expr& condition, const Subject& subject) {
  if (may_fail(condition)) return {{}, false};
  const Direction direction = direction_of(condition, subject);
  if (direction == Direction::Rising || direction == Direction::Falling) return {{{condition, direction}}};
  if (direction == Direction::Flat || condition.op != Op::Compare) return {{}, false};
  const Expr &left = condition.args[0], &right = condition.args[1];
  const auto comparing = [&](const Expr& a, Comparison comparison, const Expr& b) {
    return compared(Op::Compare, a, comparison, b);
  };
  switch (condition.comparison) {
    case Comparison::Equal:
      if (!left.is_arithmetic() && !right.is_arithmetic()) break;
      return both_bounds(comparing(left, Comparison::GreaterEqual, right),
                         comparing(left, Comparison::LessEqual, right), subject);
    case Comparison::Greater: return bounds_on(comparing(right, Comparison::Less, left), subject);
    case Comparison::GreaterEqual: return bounds_on(comparing(right, Comparison::LessEqual, left), subject);
    case Comparison::Less:
    case Comparison::LessEqual:
      if (left.op != Op::Abs) break;
      return both_bounds(comparing(left.args[0], condition.comparison, right),
                         comparing(node(Op::Negate, left.args), condition.comparison, right), subject);
    case Comparison::Unequal: break;
  }
  return {{}, false};
}

std::vector<Expr> columns_in(const Expr& expr) {
  std::vector<Expr> columns;
  for_each_part(expr, [&](const Expr& part) {
    const bool is_column = part.op == Op::Column && !part.args.empty() && part.args[0].op == Op::Variable;
    if (is_column && std::find(columns.begin(), columns.end(), part) == columns.end()) columns.push_back(part);
  });
  return columns;
}

bool may_fail(const Expr& expr) {
  return any_part(expr, [](const Expr& part) { return part.op == Op::Divide && literal_sign(part.args[1]) == 0; });
}

}  // namespace ceptor::eval
