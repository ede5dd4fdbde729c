// Columns, arithmetic and comparisons. Against a number a column is compared by number, and against a string by text.
// Between two columns = and != go by text, and the others by number.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "dataset/cell.hpp"
#include "logic/eval/compiler/compiler.hpp"
#include "logic/syntax/numbers.hpp"
#include "support/text.hpp"

namespace ceptor::eval {
namespace {

template <class Function>
Kernel finite_kernel(Function f, const Scope& scope, const Expr& expr) {
  return [f, scope, place = expr.place, is_division = expr.op == Op::Divide](const Batch& batch, auto in, auto out) {
    double* result = out[0];
    std::transform(in[0], in[0] + batch.size, in[1], result, f);
    const auto is_bad = [](double x) { return !(std::abs(x) <= std::numeric_limits<double>::max()); };
    if (std::count_if(result, result + batch.size, is_bad) == 0) return;
    const std::size_t bad = std::find_if(result, result + batch.size, is_bad) - result;
    refuse_instance(scope, batch, bad, place,
                    is_division && in[1][bad] == 0 ? "a divisor is zero" : "a number is too large");
  };
}

Slot unchecked_arithmetic(Program& program, Op op, Slot a, Slot b) {
  switch (op) {
    case Op::Add: return elementwise(program, {Opcode::AddBounds}, a, b, std::plus());
    case Op::Subtract: return elementwise(program, {Opcode::SubtractBounds}, a, b, std::minus());
    case Op::Multiply:
      return elementwise(program, {Opcode::MultiplyBounds}, a, b,
                         [](double x, double y) { return x == 0 || y == 0 ? 0 : x * y; });
    default:
      return elementwise(program, {Opcode::DivideBounds}, a, b, [](double x, double y) { return x == 0 ? 0 : x / y; });
  }
}

}  // namespace

Operand Compiler::owner(const Expr& column) {
  return column.args.empty() ? scope_.entries.front().operand : operand(column.args[0]);
}

const Column& Compiler::column(const Expr& column) { return owner(column).dataset().column(column.text, column.place); }

Value Compiler::value(const Expr& expr) {
  if (expr.is_formula()) return formula(expr).fuzzy;
  if (expr.op == Op::Number) {
    const double number = rounded_number(expr.text);
    if (!std::isfinite(number)) throw InputError(expr.place, "this number is too large");
    return Value::exactly(program_.constant(number));
  }
  if (expr.op == Op::Column) {
    return Value::exactly(gather(program_, context_.numbers(column(expr), *owner(expr).range), owner(expr)));
  }
  ++depth_;
  Value result = value(expr.args[0]);
  for (std::size_t i = 1; i < expr.args.size(); ++i) {
    const Value next = value(expr.args[i]);
    result = expr.op == Op::Min   ? builder_.least(result, next)
             : expr.op == Op::Max ? builder_.greatest(result, next)
                                  : arithmetic(expr, result, next);
  }
  --depth_;
  if (expr.op != Op::Negate && expr.op != Op::Abs) return result;
  const auto minus = [&](Slot a) { return unchecked_arithmetic(program_, Op::Subtract, program_.constant(0), a); };
  const Value negative{minus(result.value), minus(result.high), minus(result.low)};
  return expr.op == Op::Negate ? negative : builder_.greatest(result, negative);
}

Value Compiler::arithmetic(const Expr& expr, const Value& a, const Value& b) {
  const Slot value = arithmetic_step(expr, a.value, b.value);
  if (a.is_exact() && b.is_exact()) return Value::exactly(value);
  // Each operation has its extremes at the corners, unless a divisor may be zero.
  Value result = Value::exactly(value);
  for (const Slot left : {a.low, a.high}) {
    for (const Slot right : {b.low, b.high}) {
      const Slot corner = unchecked_arithmetic(program_, expr.op, left, right);
      result = {value, builder_.least(result.low, corner), builder_.greatest(result.high, corner)};
    }
  }
  if (expr.op != Op::Divide) return result;
  const Slot reach = elementwise(program_, {Opcode::Pole}, b.low, b.high,
                                 [](double low, double high) { return low <= 0 && high >= 0 ? HUGE_VAL : -HUGE_VAL; });
  const Slot negative_reach = unchecked_arithmetic(program_, Op::Subtract, program_.constant(0), reach);
  return {value, builder_.least(result.low, negative_reach), builder_.greatest(result.high, reach)};
}

Slot Compiler::arithmetic_step(const Expr& expr, Slot a, Slot b) {
  switch (expr.op) {
    case Op::Add: return program_.add_stateless({Opcode::Add}, {a, b}, finite_kernel(std::plus(), scope_, expr));
    case Op::Subtract:
      return program_.add_stateless({Opcode::Subtract}, {a, b}, finite_kernel(std::minus(), scope_, expr));
    case Op::Multiply:
      return program_.add_stateless({Opcode::Multiply}, {a, b}, finite_kernel(std::multiplies(), scope_, expr));
    default: return program_.add_stateless({Opcode::Divide}, {a, b}, finite_kernel(std::divides(), scope_, expr));
  }
}

Value Compiler::comparison(const Expr& left, Comparison comparison, const Expr& right) {
  if (right.op == Op::Text)
    return builder_.compare(comparison, text_order(left, comparison, right.text), builder_.constant(Bounded<double>{}));
  if (left.op == Op::Text)
    return builder_.compare(comparison, builder_.constant(Bounded<double>{}), text_order(right, comparison, left.text));
  if (left.op != Op::Column || right.op != Op::Column || !is_equality(comparison)) {
    const Value first = value(left);
    return builder_.compare(comparison, first, value(right));
  }
  const auto codes = [&](const Expr& side) {
    return Value::exactly(gather(program_, context_.codes(column(side), *owner(side).range), owner(side)));
  };
  const Value first = codes(left);
  return builder_.compare(comparison, first, codes(right));
}

/// 0 where the column holds the text. For an order, it is negative where the column's text comes first.
Value Compiler::text_order(const Expr& column_name, Comparison comparison, const std::string& text) {
  const Column& cells = column(column_name);
  const Operand individual = owner(column_name);
  // Comparing with the spelling of a missing value, as in `x.q != "NaN"`, is how a theory leaves such rows out.
  const std::uint32_t* codes = context_.codes(cells, *individual.range, is_missing(text));
  if (is_equality(comparison)) {
    const Slot wanted = program_.constant(context_.code(text));
    return Value::exactly(unchecked_arithmetic(program_, Op::Subtract, gather(program_, codes, individual), wanted));
  }
  const std::vector<double>& order = context_.remember(context_.text_orders, {&cells, text}, [&] {
    std::vector<double> by_row(individual.dataset().size());
    for (Row row = 0; row < by_row.size(); ++row) by_row[row] = cells.text(row).compare(text);
    return by_row;
  });
  return Value::exactly(gather(program_, order.data(), individual));
}

}  // namespace ceptor::eval
