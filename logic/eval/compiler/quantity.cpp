#include "logic/eval/compiler/quantity.hpp"

#include <algorithm>
#include <cmath>

#include "logic/eval/compiler/compiler.hpp"
#include "logic/eval/compiler/gather_cells.hpp"

namespace ceptor::eval {
namespace {

using QuantityKind = Quantity::Kind;

Quantity::Pointer shared(Quantity quantity) { return std::make_shared<const Quantity>(std::move(quantity)); }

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

Slot checked_arithmetic(Program& program, const Expr& expr, Slot a, Slot b, const Scope& scope) {
  switch (expr.op) {
    case Op::Add: return program.add_stateless({Opcode::Add}, {a, b}, finite_kernel(std::plus(), scope, expr));
    case Op::Subtract:
      return program.add_stateless({Opcode::Subtract}, {a, b}, finite_kernel(std::minus(), scope, expr));
    case Op::Multiply:
      return program.add_stateless({Opcode::Multiply}, {a, b}, finite_kernel(std::multiplies(), scope, expr));
    default: return program.add_stateless({Opcode::Divide}, {a, b}, finite_kernel(std::divides(), scope, expr));
  }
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

bool fits_single(double number) { return std::abs(number) <= std::numeric_limits<float>::max(); }

/// A double that floats compare with as their printed decimals compare with `number`. Printing keeps their order, so
/// only the nearest float is in question.
double among_singles(double number) {
  if (!fits_single(number)) return number;
  const double single = static_cast<float>(number), printed = printed_value(static_cast<float>(number));
  return printed == number ? single : std::nextafter(single, printed < number ? HUGE_VAL : -HUGE_VAL);
}

}  // namespace

double Quantity::nearest_at(Row row) const { return times != nullptr ? times->seconds[row] : cell_at(*column, row); }

Quantity::Pointer Arithmetic::constant(double nearest, Rational exact) {
  return shared({.kind = QuantityKind::Constant,
                 .value = Value::exactly(program_.constant(nearest)),
                 .is_single = fits_single(nearest) && among_singles(nearest) == nearest,
                 .nearest = nearest,
                 .exact = std::move(exact)});
}

Quantity::Pointer Arithmetic::cell(const Column& column, const Operand& owner) {
  context_.cells.require_numbers(column, *owner.range);
  return unchecked_cell(column, owner);
}

Quantity::Pointer Arithmetic::unchecked_cell(const Column& column, const Operand& owner) {
  const bool is_single = holds_singles(column, owner.dataset());
  return shared({.kind = QuantityKind::Cell,
                 .value = Value::exactly(gather_cells(program_, column, owner)),
                 .is_single = is_single,
                 .roundoff = is_single ? single_roundoff : double_roundoff,
                 .column = &column,
                 .owner = owner});
}

Quantity::Pointer Arithmetic::time_cell(const Column& column, const Operand& owner) {
  const TimeView& times = context_.cells.times(column, *owner.range);
  return shared({.kind = QuantityKind::Cell,
                 .value = Value::exactly(gather(program_, times.seconds.data(), owner)),
                 .column = &column,
                 .owner = owner,
                 .times = &times});
}

Quantity::Pointer Arithmetic::degree(const Value& value, const Pointer& source) {
  return shared({.kind = QuantityKind::Degree,
                 .value = value,
                 .is_rounded = source->is_rounded,
                 .is_single = source->is_single,
                 .args = {source}});
}

Quantity::Pointer Arithmetic::operation(const Expr& expr, std::vector<Pointer> args, const Scope& scope) {
  if (expr.op == Op::Negate && args[0]->kind == QuantityKind::Constant)
    return constant(-args[0]->nearest, -args[0]->exact);
  const auto any = [&](bool Quantity::*flag) {
    return std::ranges::any_of(args, [&](const Pointer& arg) { return *arg.*flag; });
  };
  const bool only_chooses = expr.op == Op::Min || expr.op == Op::Max || args.size() == 1;
  Quantity result{.kind = QuantityKind::Operation,
                  .value = {},
                  .is_rounded = !only_chooses || any(&Quantity::is_rounded),
                  .is_single = only_chooses && std::ranges::all_of(args, &Quantity::is_single),
                  .can_cancel = expr.op == Op::Add || expr.op == Op::Subtract || any(&Quantity::can_cancel),
                  .op = expr.op};
  if (!result.is_rounded && !result.is_single) {
    for (Pointer& arg : args) arg = as_printed(arg);
  }
  if (expr.op == Op::Divide && args[1]->can_cancel) args[1] = settled(args[1]);
  for (const Pointer& arg : args) {
    result.value = result.partials.empty() ? arg->value : step(expr, result.value, arg->value, scope);
    result.partials.push_back(result.value.value);
  }
  if (expr.op == Op::Negate || expr.op == Op::Abs) {
    const auto minus = [&](Slot a) { return unchecked_arithmetic(program_, Op::Subtract, program_.constant(0), a); };
    const Value negative{minus(result.value.value), minus(result.value.high), minus(result.value.low)};
    result.value = expr.op == Op::Negate ? negative : builder_.greatest(result.value, negative);
  }
  result.args = std::move(args);
  return shared(std::move(result));
}

Value Arithmetic::step(const Expr& expr, const Value& a, const Value& b, const Scope& scope) {
  if (expr.op == Op::Min) return builder_.least(a, b);
  if (expr.op == Op::Max) return builder_.greatest(a, b);
  const Slot value = checked_arithmetic(program_, expr, a.value, b.value, scope);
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

Quantity::Pointer Arithmetic::accurate(const Pointer& quantity) {
  return quantity->can_cancel && extent(*quantity).magnitude >= large_magnitude ? settled(quantity) : quantity;
}

Quantity::Pointer Arithmetic::settled(const Pointer& quantity) {
  if (!quantity->value.is_exact()) return quantity;
  const Pointer zero = constant(0, 0);
  error(*quantity);
  error(*zero);
  const Slot slot = settle_difference(program_, quantity, zero, Settling::Digits);
  Quantity result = *quantity;
  result.value = Value::exactly(slot);
  result.error = slot + 1;
  return shared(std::move(result));
}

Value Arithmetic::compare(Comparison comparison, const Pointer& a, const Pointer& b) {
  if (!a->is_rounded && !b->is_rounded) return compare_as_read(comparison, a, b);
  const auto is_exact = [&](const Pointer& side) {
    const Extent reach = extent(*side);
    return reach.is_whole && reach.magnitude < large_magnitude;
  };
  if (is_exact(a) && is_exact(b)) return builder_.compare(comparison, a->value, b->value);
  const Slot slack = unchecked_arithmetic(program_, Op::Add, error(*a), error(*b));
  Value difference = Value::exactly(settle_difference(program_, a, b, Settling::ForgivenSign));
  if (!a->value.is_exact() || !b->value.is_exact()) {
    const auto forgiven = [&](Slot left, Slot right) {
      return elementwise(program_, {Opcode::Forgive}, unchecked_arithmetic(program_, Op::Subtract, left, right), slack,
                         [](double gap, double bound) { return std::abs(gap) <= bound ? 0 : gap; });
    };
    difference.low = forgiven(a->value.low, b->value.high);
    difference.high = forgiven(a->value.high, b->value.low);
  }
  return builder_.compare(comparison, difference, Value::exactly(program_.constant(0)));
}

Value Arithmetic::compare_as_read(Comparison comparison, const Pointer& a, const Pointer& b) {
  if (a->value.is_exact() && b->value.is_exact() && may_tie_falsely(*a, *b)) {
    const Pointer left = as_printed(a), right = as_printed(b);
    error(*left);
    error(*right);
    return builder_.compare(comparison, Value::exactly(settle_difference(program_, left, right, Settling::ExactSign)),
                            Value::exactly(program_.constant(0)));
  }
  const auto beside = [&](const Pointer& side, const Pointer& other) {
    if (side->kind == QuantityKind::Constant && other->is_single && other->kind != QuantityKind::Constant) {
      return Value::exactly(program_.constant(among_singles(side->nearest)));
    }
    return other->is_single || other->kind == QuantityKind::Constant ? side->value : as_printed(side)->value;
  };
  const Value left = beside(a, b);
  return builder_.compare(comparison, left, beside(b, a));
}

/// Whether values that differ can have the same double.
bool Arithmetic::may_tie_falsely(const Quantity& a, const Quantity& b) {
  const auto has_fine_time = [](const auto& self, const Quantity& part) -> bool {
    if (part.kind == QuantityKind::Cell) return part.times != nullptr && part.times->has_fractions;
    if (part.kind == QuantityKind::Constant)
      return std::abs(part.nearest) < large_magnitude && part.exact != part.nearest;
    return part.kind == QuantityKind::Operation &&
           std::ranges::any_of(part.args, [&](const Pointer& arg) { return self(self, *arg); });
  };
  if (has_fine_time(has_fine_time, a) || has_fine_time(has_fine_time, b)) return true;
  // A constant is asked first, which spares a pass over the column.
  const auto [first, second] = a.kind == QuantityKind::Constant ? std::pair(&a, &b) : std::pair(&b, &a);
  return extent(*first).magnitude >= large_magnitude && extent(*second).magnitude >= large_magnitude;
}

Quantity::Pointer Arithmetic::as_printed(const Pointer& quantity) {
  if (!quantity->is_single || quantity->kind == QuantityKind::Constant) return quantity;
  const Slot single = quantity->value.value;
  const Slot printed = elementwise(program_, {Opcode::Decimal}, single, single,
                                   [](double x, double) { return printed_value(static_cast<float>(x)); });
  return shared({.kind = QuantityKind::Degree, .value = Value::exactly(printed), .args = {quantity}});
}

/// Covers each intermediate result too.
Extent Arithmetic::extent(const Quantity& quantity) {
  if (quantity.kind == QuantityKind::Constant) {
    return {std::abs(quantity.nearest), quantity.nearest == std::trunc(quantity.nearest)};
  }
  if (quantity.kind == QuantityKind::Cell && quantity.times == nullptr) {
    const Extent cells = context_.cells.extent(*quantity.column, *quantity.owner.range);
    return {cells.magnitude, cells.is_whole && (!quantity.is_single || cells.magnitude < 1 / single_roundoff)};
  }
  if (quantity.kind != QuantityKind::Operation) return {1, false};
  Extent all{0, quantity.op != Op::Divide};
  for (const Pointer& arg : quantity.args) {
    const Extent next = extent(*arg);
    const double combined = quantity.op == Op::Multiply                             ? all.magnitude * next.magnitude
                            : quantity.op == Op::Add || quantity.op == Op::Subtract ? all.magnitude + next.magnitude
                                                                                    : 0;
    all = {std::max({all.magnitude, next.magnitude, combined}), all.is_whole && next.is_whole};
  }
  return all;
}

}  // namespace ceptor::eval
