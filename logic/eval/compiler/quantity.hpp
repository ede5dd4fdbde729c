// Arithmetic that knows its own rounding. Beside each value runs a bound on its error, which starts at half a unit in
// the last place of each fraction and grows with each operation (running error analysis). Whole numbers have none.
// Two values are equal if they differ by no more than their bounds; where doubles can't tell, fractions decide.
#pragma once

#include <memory>
#include <optional>

#include "logic/eval/context.hpp"

namespace ceptor::eval {

/// The greatest relative error of rounding to a double, and to a float.
inline constexpr double double_roundoff = 0x1p-53, single_roundoff = 0x1p-24;

/// A compiled value, with the way in which it came about.
struct Quantity {
  using Pointer = std::shared_ptr<const Quantity>;

  enum class Kind : std::uint8_t {
    Constant,
    Cell,
    Operation,   ///< Arithmetic on `args`.
    Degree,      ///< Known as a double alone. It has the error of its one argument, if it has one.
    Connective,  ///< The same, from the degrees in `args`.
  };

  Kind kind;
  Value value;
  bool is_rounded = false;  ///< Whether it was computed, rather than read or chosen.
  bool is_single = false;   ///< Whether it is always a float, which stands for the decimal that it prints as.
  bool can_cancel = false;  ///< Whether it holds a sum or a difference.
  double roundoff = double_roundoff;

  double nearest = 0;  ///< Of a constant.
  Rational exact = 0;

  const Column* column = nullptr;
  Operand owner = {};
  const TimeView* times = nullptr;

  Op op = Op::Number;
  Logic logic = Logic::Goedel;
  std::vector<Pointer> args = {};
  std::vector<Slot> partials = {};  ///< The value of an operation after each of its arguments.

  mutable std::optional<Slot> error = {};  ///< Compiled when it is first needed.

  /// Of a cell.
  double nearest_at(Row row) const;
};

/// How far rounding to this precision may have moved a number. A whole number that the precision holds is exact.
double representation_error(double value, double roundoff);

/// The error that the errors of two operands cause in the result of an arithmetic operation.
double propagated_error(Op op, double a, double a_error, double b, double b_error, double result);

/// Writes quantities into a program.
class Arithmetic {
 public:
  using Pointer = Quantity::Pointer;

  Arithmetic(Context& context, Program& program) : context_(context), program_(program), builder_(program) {}

  Pointer constant(double nearest, Rational exact);
  Pointer cell(const Column& column, const Operand& owner);
  /// The caller refuses a cell that is no number.
  Pointer unchecked_cell(const Column& column, const Operand& owner);
  Pointer time_cell(const Column& column, const Operand& owner);
  /// `value` is that of `source`, but perhaps clamped.
  static Pointer degree(const Value& value, const Pointer& source);
  /// Refuses an overflow and a zero divisor, with the instance in `scope`.
  Pointer operation(const Expr& expr, std::vector<Pointer> args, const Scope& scope);

  /// With the digits restored that a difference of large whole numbers would lose.
  Pointer accurate(const Pointer& quantity);
  Value compare(Comparison comparison, const Pointer& a, const Pointer& b);

 private:
  Value step(const Expr& expr, const Value& a, const Value& b, const Scope& scope);
  Value compare_as_read(Comparison comparison, const Pointer& a, const Pointer& b);
  Pointer as_printed(const Pointer& quantity);
  Pointer settled(const Pointer& quantity);
  Extent extent(const Quantity& quantity);
  bool may_tie_falsely(const Quantity& a, const Quantity& b);

  Slot error(const Quantity& quantity);
  Slot operation_error(const Quantity& operation);
  Slot connective_error(const Quantity& connective);

  Context& context_;
  Program& program_;
  ProgramBuilder builder_;
};

/// What `settle_difference` is asked for.
enum class Settling : std::uint8_t {
  ExactSign,     ///< Nothing is forgiven.
  ForgivenSign,  ///< A difference within the error bound is 0.
  Digits,        ///< Likewise, and it is accurate where whole numbers cancel.
};

/// The slot of a - b, followed by that of its error bound. The errors of a, b and their degrees must be compiled.
Slot settle_difference(Program& program, const Quantity::Pointer& a, const Quantity::Pointer& b, Settling settling);

}  // namespace ceptor::eval
