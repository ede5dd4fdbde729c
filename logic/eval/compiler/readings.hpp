// A formula has two readings: its fuzzy degree, and its classical truth once each atom is rounded at 1/2. Each is a
// value with a lower and an upper bound. An exact value shares one slot with its bounds, and a crisp formula's readings
// share theirs, so the usual case computes one array and not six.
#pragma once

#include <array>

#include "logic/algebra/threshold.hpp"
#include "logic/eval/compiler/program.hpp"
#include "logic/syntax/statement.hpp"
#include "support/dispatch.hpp"

namespace ceptor::eval {

template <class T>
struct Bounded {
  T value, low, high;

  static Bounded exactly(const T& value) { return {value, value, value}; }
  bool is_exact() const { return low == high; }
  bool operator==(const Bounded&) const = default;
};

template <class T>
struct Readings {
  Bounded<T> fuzzy, classical;

  static Readings crisp(const Bounded<T>& both) { return {both, both}; }
  bool is_crisp() const { return fuzzy == classical; }
  std::array<T, 6> all() const {
    return {fuzzy.value, fuzzy.low, fuzzy.high, classical.value, classical.low, classical.high};
  }

  template <class Function>
  auto map(const Function& f) const -> Readings<std::invoke_result_t<Function, T>> {
    return {{f(fuzzy.value), f(fuzzy.low), f(fuzzy.high)}, {f(classical.value), f(classical.low), f(classical.high)}};
  }
};

/// For a degree that has no atoms to round: its classical reading is the rounded degree.
inline Readings<double> by_degree_alone(const Bounded<double>& degree) {
  return {degree, {rounded_degree(degree.value), rounded_degree(degree.low), rounded_degree(degree.high)}};
}

/// Whether both readings say yes, wherever within the bounds the truth lies.
inline bool clearly_holds(const Readings<double>& degrees) {
  return degrees.fuzzy.low >= above_half && degrees.classical.low == 1;
}

using Value = Bounded<Slot>;
using Truth = Readings<Slot>;

/// Writes the connectives and comparisons into a program.
class ProgramBuilder {
 public:
  explicit ProgramBuilder(Program& program) : program_(program) {}

  Value constant(const Bounded<double>& number);
  Truth constant(const Readings<double>& degrees);

  /// 1 above 1/2, and otherwise 0.
  Value round(const Value& degree);
  /// An atom's classical reading is its rounded degree.
  Truth atom(const Value& degree) { return {degree, round(degree)}; }

  Slot negate(Slot a);
  Slot least(Slot a, Slot b);
  Slot greatest(Slot a, Slot b);
  Value negate(const Value& a) { return {negate(a.value), negate(a.high), negate(a.low)}; }
  Value least(const Value& a, const Value& b) { return connect(Op::And, Logic::Goedel, a, b); }
  Value greatest(const Value& a, const Value& b) { return connect(Op::Or, Logic::Goedel, a, b); }
  Value compare(Comparison comparison, const Value& a, const Value& b);

  Truth negate(const Truth& a) { return {negate(a.fuzzy), negate(a.classical)}; }
  /// And, Or, Implies, Residuum or Iff.
  Truth connect(Op op, Logic logic, const Truth& a, const Truth& b);

 private:
  Slot connect(Op op, Logic logic, Slot a, Slot b);
  Value connect(Op op, Logic logic, const Value& a, const Value& b);
  Slot is_less(Slot a, Slot b);
  Slot is_equal(Slot a, Slot b);

  Program& program_;
};

/// result[i] = f(left[i], right[i]), in the widest vectors. The result must not overlap the operands.
template <class Function>
void transform_arrays(const double* left, const double* right, double* result, std::size_t size, const Function& f) {
  dispatch([=]() CEPTOR_INLINE {
#pragma omp simd
    for (std::size_t i = 0; i < size; ++i) result[i] = f(left[i], right[i]);
  });
}

/// The same for Not, And, Or or Residuum.
void connect_arrays(Opcode code, Logic logic, const double* left, const double* right, double* result,
                    std::size_t size);

/// A step that applies `f` to each instance's numbers.
template <class Function>
Slot elementwise(Program& program, const Operation& operation, Slot a, Slot b, Function f) {
  return program.add_stateless(operation, {a, b}, [f](const Batch& batch, auto in, auto out) {
    transform_arrays(in[0], in[1], out[0], batch.size, f);
  });
}

/// A step that reads a table indexed by the operand's row. The table must outlive the program.
template <class Entry>
Slot gather(Program& program, const Entry* table, const Operand& operand) {
  if (operand.variable == Operand::fixed) return program.constant(table[operand.range->rows.front()]);
  return program.add_stateless({.code = Opcode::Gather, .source = table, .operands = {{nullptr, operand.variable}}}, {},
                               [table, variable = operand.variable](const Batch& batch, auto /*in*/, auto out) {
                                 const Row* rows = batch.rows[variable].data();
                                 double* __restrict result = out[0];
                                 for (std::size_t i = 0, size = batch.size; i < size; ++i) result[i] = table[rows[i]];
                               });
}

/// A step that gives the operand's row.
Slot row_number(Program& program, const Operand& operand);

}  // namespace ceptor::eval
