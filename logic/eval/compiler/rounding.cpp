// The error bounds of quantities, and the exact arithmetic that takes over where they are too wide.
#include <algorithm>
#include <cmath>

#include "logic/eval/compiler/quantity.hpp"

namespace ceptor::eval {
namespace {

/// The steps that share the opcode RoundingError.
enum class ErrorStep : std::uint8_t { Lower, Raise, Spread, FirstOperation };

Operation error_step(ErrorStep step, Op op = Op::Name) {
  return {.code = Opcode::RoundingError, .number = static_cast<double>(step) + static_cast<double>(op)};
}

bool is_whole_number(double value) { return value == std::trunc(value); }

/// The inputs are a, its error, b, its error, and the result.
template <Op op>
void operation_errors(const Batch& batch, std::span<const double* const> in, std::span<double* const> out) {
  const double *a = in[0], *a_error = in[1], *b = in[2], *b_error = in[3], *result = in[4];
  double* error = out[0];
  for (std::size_t i = 0, size = batch.size; i < size; ++i) {
    error[i] = propagated_error(op, a[i], a_error[i], b[i], b_error[i], result[i]);
    if (op == Op::Min || op == Op::Max) continue;
    error[i] += error[i] > 0 ? double_roundoff * std::abs(result[i]) : representation_error(result[i], double_roundoff);
  }
}

Kernel operation_errors(Op op) {
  switch (op) {
    case Op::Min: return operation_errors<Op::Min>;
    case Op::Max: return operation_errors<Op::Max>;
    case Op::Multiply: return operation_errors<Op::Multiply>;
    case Op::Divide: return operation_errors<Op::Divide>;
    default: return operation_errors<Op::Add>;
  }
}

/// The kernel of `settle_difference`.
class Settler {
 public:
  Settler(Quantity::Pointer a, Quantity::Pointer b, Settling settling)
      : inputs{a->value.value, *a->error, b->value.value, *b->error},
        a_(std::move(a)),
        b_(std::move(b)),
        settling_(settling) {
    collect_leaves(*a_);
    collect_leaves(*b_);
  }

  std::vector<Slot> inputs;

  void run(const Batch& batch, std::span<const double* const> in, std::span<double* const> out) const {
    const double margin = settling_ == Settling::Digits ? 0x1p40 : 2;
    const double *a = in[0], *a_error = in[1], *b = in[2], *b_error = in[3];
    double *difference = out[0], *error = out[1];
    for (std::size_t i = 0, size = batch.size; i < size; ++i) {
      difference[i] = a[i] - b[i];
      error[i] = a_error[i] + b_error[i];
      if (std::abs(difference[i]) > margin * error[i]) continue;
      if (const Site site{batch, in, i}; settling_ == Settling::ExactSign || (error[i] > 0 && needs_fractions(site))) {
        const Exact left = evaluate(*a_, site), right = evaluate(*b_, site);
        difference[i] = Rational(left.value - right.value).convert_to<double>();
        error[i] = settling_ == Settling::ExactSign ? 0 : left.error + right.error;
      }
      if (std::abs(difference[i]) <= error[i]) difference[i] = 0;
      if (settling_ == Settling::Digits) error[i] += representation_error(difference[i], double_roundoff);
    }
  }

 private:
  struct Site {
    const Batch& batch;
    std::span<const double* const> in;
    std::size_t instance;
  };

  struct Exact {
    Rational value;
    double error = 0;
    /// Whether it rests on a cell that is not whole, which may itself have been computed with rounding.
    bool is_measured = false;
  };

  void collect_leaves(const Quantity& part) {
    if (part.kind == Quantity::Kind::Operation) {
      for (const Quantity::Pointer& arg : part.args) collect_leaves(*arg);
    } else if (part.kind == Quantity::Kind::Cell) {
      cells_.push_back(&part);
    } else if (part.kind == Quantity::Kind::Constant) {
      has_large_constant_ = has_large_constant_ || std::abs(part.nearest) >= large_magnitude;
    } else if (degrees_.try_emplace(&part, inputs.size()).second) {
      inputs.insert(inputs.end(), {part.value.value, *part.error});
    }
  }

  /// Doubles do as well as the data allows, unless some number is large or all are whole.
  bool needs_fractions(const Site& site) const {
    bool are_whole = true;
    for (const Quantity* cell : cells_) {
      const double number = cell->nearest_at(cell->owner.row(site.batch, site.instance));
      if (std::abs(number) >= large_magnitude) return true;
      are_whole = are_whole && is_whole_number(number);
    }
    const auto is_crisp_here = [&](const auto& degree) { return site.in[degree.second + 1][site.instance] == 0; };
    return has_large_constant_ || (are_whole && std::ranges::all_of(degrees_, is_crisp_here));
  }

  static Exact read_cell(const Quantity& cell, Row row) {
    if (cell.times != nullptr) return {exact_seconds(cell.times->exact[row])};
    const double nearest = cell.nearest_at(row);
    const std::string_view text = std::abs(nearest) < large_magnitude ? "" : cell.column->text(row);
    Rational value = exact_value(nearest, text);
    const bool is_in_digits =
        !text.empty() && text.find_first_of("eE") == std::string_view::npos && denominator(value) == 1;
    const double error = is_in_digits ? 0 : representation_error(nearest, cell.roundoff);
    return {std::move(value), error, error > 0};
  }

  Exact evaluate(const Quantity& part, const Site& site) const {
    if (part.kind == Quantity::Kind::Cell) return read_cell(part, part.owner.row(site.batch, site.instance));
    if (part.kind == Quantity::Kind::Constant) {
      return {part.exact, denominator(part.exact) == 1 ? 0 : double_roundoff * std::abs(part.nearest)};
    }
    if (part.kind != Quantity::Kind::Operation) {
      const std::size_t input = degrees_.at(&part);
      const double error = site.in[input + 1][site.instance];
      return {Rational(site.in[input][site.instance]), error, error > 0};
    }
    Exact result = evaluate(*part.args[0], site);
    if (part.op == Op::Negate || (part.op == Op::Abs && result.value < 0)) result.value = -result.value;
    for (std::size_t k = 1; k < part.args.size(); ++k) result = combine(part.op, result, evaluate(*part.args[k], site));
    return result;
  }

  static Exact combine(Op op, const Exact& a, const Exact& b) {
    Exact result{.is_measured = a.is_measured || b.is_measured};
    switch (op) {
      case Op::Add: result.value = a.value + b.value; break;
      case Op::Subtract: result.value = a.value - b.value; break;
      case Op::Multiply: result.value = a.value * b.value; break;
      case Op::Divide: result.value = a.value / b.value; break;  // A zero divisor has been refused.
      default: result.value = op == Op::Min ? lesser(a.value, b.value) : greater(a.value, b.value);
    }
    if (a.error + b.error == 0) return result;
    const auto nearest = result.value.convert_to<double>();
    result.error =
        propagated_error(op, a.value.convert_to<double>(), a.error, b.value.convert_to<double>(), b.error, nearest);
    if (result.is_measured && op != Op::Min && op != Op::Max) result.error += double_roundoff * std::abs(nearest);
    return result;
  }

  Quantity::Pointer a_, b_;
  Settling settling_;
  std::vector<const Quantity*> cells_;
  std::map<const Quantity*, std::size_t> degrees_;  ///< Where the value of each is among the inputs; its error follows.
  bool has_large_constant_ = false;
};

}  // namespace

double representation_error(double value, double roundoff) {
  const double size = std::abs(value);
  return size * roundoff < 1 && is_whole_number(value) ? 0 : size * roundoff;
}

double propagated_error(Op op, double a, double a_error, double b, double b_error, double result) {
  switch (op) {
    case Op::Multiply: return std::abs(a) * b_error + std::abs(b) * a_error + a_error * b_error;
    case Op::Divide:
      return (a_error + std::abs(result) * b_error) / greater(std::abs(b) - b_error, double_roundoff * std::abs(b));
    case Op::Min:
    case Op::Max:
      if (std::abs(a - b) <= a_error + b_error) return greater(a_error, b_error);
      return result == a ? a_error : b_error;
    default: return a_error + b_error;
  }
}

Slot Arithmetic::error(const Quantity& quantity) {
  if (quantity.error) return *quantity.error;
  if (quantity.kind == Quantity::Kind::Operation) {
    quantity.error = operation_error(quantity);
  } else if (quantity.kind == Quantity::Kind::Connective) {
    quantity.error = connective_error(quantity);
  } else if (quantity.kind == Quantity::Kind::Constant) {
    quantity.error = program_.constant(representation_error(quantity.nearest, double_roundoff));
  } else if (!quantity.args.empty()) {
    quantity.error = error(*quantity.args[0]);
  } else {
    const Slot value = quantity.value.value;
    quantity.error =
        elementwise(program_, {.code = Opcode::RoundingError, .number = quantity.roundoff}, value, value,
                    [roundoff = quantity.roundoff](double x, double) { return representation_error(x, roundoff); });
  }
  return *quantity.error;
}

Slot Arithmetic::operation_error(const Quantity& operation) {
  Slot so_far = error(*operation.args[0]);
  for (std::size_t k = 1; k < operation.args.size(); ++k) {
    const Quantity& next = *operation.args[k];
    so_far = program_.add_stateless(
        error_step(ErrorStep::FirstOperation, operation.op),
        {operation.partials[k - 1], so_far, next.value.value, error(next), operation.partials[k]},
        operation_errors(operation.op));
  }
  return so_far;
}

/// Connectives are monotone, so the ends of their operands' ranges give the ends of theirs. Each takes at most five
/// roundings of its own.
Slot Arithmetic::connective_error(const Quantity& connective) {
  const auto range_of = [&](const Quantity& operand) {
    const Slot value = operand.value.value, bound = error(operand);
    return builder_.atom({value,
                          elementwise(program_, error_step(ErrorStep::Lower), value, bound,
                                      [](double x, double e) { return greater(0.0, x - 2 * e); }),
                          elementwise(program_, error_step(ErrorStep::Raise), value, bound,
                                      [](double x, double e) { return lesser(1.0, x + 2 * e); })});
  };
  Truth range = range_of(*connective.args[0]);
  if (connective.op == Op::Not) range = builder_.negate(range);
  for (std::size_t k = 1; k < connective.args.size(); ++k) {
    range = builder_.connect(connective.op, connective.logic, range, range_of(*connective.args[k]));
  }
  return elementwise(
      program_, error_step(ErrorStep::Spread), range.fuzzy.low, range.fuzzy.high,
      [](double low, double high) { return std::abs(high - low) + 5 * representation_error(high, double_roundoff); });
}

Slot settle_difference(Program& program, const Quantity::Pointer& a, const Quantity::Pointer& b, Settling settling) {
  const auto settler = std::make_shared<const Settler>(a, b, settling);
  const auto make_kernel = [settler]() -> Kernel {
    return [settler](const Batch& batch, auto in, auto out) { settler->run(batch, in, out); };
  };
  return program.add({.code = Opcode::Settle, .source = settler.get()}, settler->inputs, make_kernel, 2);
}

}  // namespace ceptor::eval
