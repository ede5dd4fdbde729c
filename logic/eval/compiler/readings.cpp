#include "logic/eval/compiler/readings.hpp"

#include <algorithm>

#include "logic/algebra/threshold.hpp"

namespace ceptor::eval {
namespace {

/// With the logic fixed at compile time, so that the loops vectorise.
template <Logic logic>
void connect_in(Opcode code, const double* left, const double* right, double* result, std::size_t size) {
  const auto apply = [&](const auto& f) { transform_arrays(left, right, result, size, f); };
  if (code == Opcode::And) return apply([](double x, double y) CEPTOR_INLINE { return conjunction(logic, x, y); });
  if (code == Opcode::Or) return apply([](double x, double y) CEPTOR_INLINE { return disjunction(logic, x, y); });
  apply([](double x, double y) CEPTOR_INLINE { return residuum(logic, x, y); });
}

Slot connective_step(Program& program, Opcode code, Logic logic, Slot a, Slot b) {
  return program.add_stateless({code, logic}, {a, b}, [code, logic](const Batch& batch, auto in, auto out) {
    connect_arrays(code, logic, in[0], in[1], out[0], batch.size);
  });
}

}  // namespace

void connect_arrays(Opcode code, Logic logic, const double* left, const double* right, double* result,
                    std::size_t size) {
  if (code == Opcode::Not)
    return transform_arrays(left, right, result, size, [](double x, double) { return negation(x); });
  switch (logic) {
    case Logic::Conceptor: return connect_in<Logic::Conceptor>(code, left, right, result, size);
    case Logic::Lukasiewicz: return connect_in<Logic::Lukasiewicz>(code, left, right, result, size);
    case Logic::Product: return connect_in<Logic::Product>(code, left, right, result, size);
    case Logic::Goedel: return connect_in<Logic::Goedel>(code, left, right, result, size);
  }
}

Value ProgramBuilder::constant(const Bounded<double>& number) {
  return {program_.constant(number.value), program_.constant(number.low), program_.constant(number.high)};
}

Truth ProgramBuilder::constant(const Readings<double>& degrees) {
  return {constant(degrees.fuzzy), constant(degrees.classical)};
}

Value ProgramBuilder::round(const Value& degree) {
  const auto rounded = [&](Slot a) {
    return elementwise(program_, {Opcode::Round}, a, a, [](double x, double) { return rounded_degree(x); });
  };
  const Slot value = rounded(degree.value);
  return degree.is_exact() ? Value::exactly(value) : Value{value, rounded(degree.low), rounded(degree.high)};
}

Slot ProgramBuilder::negate(Slot a) { return connective_step(program_, Opcode::Not, Logic::Goedel, a, a); }

Slot ProgramBuilder::least(Slot a, Slot b) { return connect(Op::And, Logic::Goedel, a, b); }

Slot ProgramBuilder::greatest(Slot a, Slot b) { return connect(Op::Or, Logic::Goedel, a, b); }

Slot ProgramBuilder::is_less(Slot a, Slot b) {
  return elementwise(program_, {Opcode::Less}, a, b, [](double x, double y) { return x < y ? 1.0 : 0.0; });
}

Slot ProgramBuilder::is_equal(Slot a, Slot b) {
  return elementwise(program_, {Opcode::Equal}, a, b, [](double x, double y) { return x == y ? 1.0 : 0.0; });
}

Value ProgramBuilder::compare(Comparison comparison, const Value& a, const Value& b) {
  switch (comparison) {
    case Comparison::Less: return {is_less(a.value, b.value), is_less(a.high, b.low), is_less(a.low, b.high)};
    case Comparison::Greater: return compare(Comparison::Less, b, a);
    case Comparison::LessEqual: return negate(compare(Comparison::Less, b, a));
    case Comparison::GreaterEqual: return negate(compare(Comparison::Less, a, b));
    case Comparison::Unequal: return negate(compare(Comparison::Equal, a, b));
    case Comparison::Equal: break;
  }
  if (a.is_exact() && b.is_exact()) return Value::exactly(is_equal(a.value, b.value));
  return least(compare(Comparison::LessEqual, a, b), compare(Comparison::LessEqual, b, a));
}

Slot ProgramBuilder::connect(Op op, Logic logic, Slot a, Slot b) {
  if (op != Op::Residuum && b < a) std::swap(a, b);
  if (op != Op::Residuum && logic == Logic::Goedel && a == b) return a;
  return connective_step(program_,
                         op == Op::And  ? Opcode::And
                         : op == Op::Or ? Opcode::Or
                                        : Opcode::Residuum,
                         logic, a, b);
}

Value ProgramBuilder::connect(Op op, Logic logic, const Value& a, const Value& b) {
  if (op == Op::Implies) return connect(Op::Or, logic, negate(a), b);
  if (op == Op::Iff) return least(connect(Op::Implies, logic, a, b), connect(Op::Implies, logic, b, a));
  const Slot value = connect(op, logic, a.value, b.value);
  if (a.is_exact() && b.is_exact()) return Value::exactly(value);
  const bool falls_with_a = op == Op::Residuum;
  return {value, connect(op, logic, falls_with_a ? a.high : a.low, b.low),
          connect(op, logic, falls_with_a ? a.low : a.high, b.high)};
}

/// On zeros and ones the logics agree, and Gödel's is the cheapest.
Truth ProgramBuilder::connect(Op op, Logic logic, const Truth& a, const Truth& b) {
  const Value classical = connect(op, Logic::Goedel, a.classical, b.classical);
  return {a.is_crisp() && b.is_crisp() ? classical : connect(op, logic, a.fuzzy, b.fuzzy), classical};
}

Slot row_number(Program& program, const Operand& operand) {
  if (operand.variable == Operand::fixed) return program.constant(operand.range->rows.front());
  return program.add_stateless({.code = Opcode::RowNumber, .operands = {{nullptr, operand.variable}}}, {},
                               [variable = operand.variable](const Batch& batch, auto /*in*/, auto out) {
                                 std::copy_n(batch.rows[variable].data(), batch.size, out[0]);
                               });
}

}  // namespace ceptor::eval
