// A formula as straight-line code over arrays. Steps with the same operation and inputs are one step, so whatever
// formulas have in common is computed once for each batch.
#pragma once

#include <functional>
#include <map>
#include <span>
#include <tuple>
#include <vector>

#include "logic/algebra/connectives.hpp"
#include "logic/eval/compiler/batch.hpp"
#include "logic/eval/expr_ids.hpp"
#include "support/monitor.hpp"

namespace ceptor::eval {

/// An array with one number for each instance of a batch.
using Slot = std::uint32_t;

/// Outputs never overlap inputs.
using Kernel = std::function<void(const Batch& batch, std::span<const double* const> in, std::span<double* const> out)>;

enum class Opcode : std::uint8_t {
  // Sources.
  Constant,
  RowNumber,
  Gather,
  Relation,
  LearnedAtom,
  Quantifier,
  // Degrees.
  Not,
  And,
  Or,
  Residuum,
  Round,
  Clamp,
  CheckDegree,
  Less,
  Equal,
  Misses,
  // Arithmetic that refuses an overflow, and arithmetic on bounds, which may be infinite.
  Add,
  Subtract,
  Multiply,
  Divide,
  AddBounds,
  SubtractBounds,
  MultiplyBounds,
  DivideBounds,
  Pole,
  RoundingError,
  Settle,
  Decimal,
  Forgive,
  // Tabulated subformulas.
  TableCell,
  LookUp,
};

/// All that a step's result depends on, apart from its inputs. An opcode sets only the fields that it needs.
struct Operation {
  Opcode code;
  Logic logic = Logic::Goedel;
  double number = 0;
  const void* source = nullptr;  ///< The table, index or learned atom that it reads.
  ExprId formula = {};
  std::vector<Operand> operands = {};
};

class Program {
 public:
  /// The first of the step's consecutive output slots. Each machine makes a kernel of its own, which may keep state.
  Slot add(Operation operation, std::vector<Slot> inputs, std::function<Kernel()> make_kernel, Slot outputs = 1);

  Slot add_stateless(Operation operation, std::vector<Slot> inputs, Kernel kernel) {
    return add(std::move(operation), std::move(inputs), [kernel = std::move(kernel)] { return kernel; });
  }

  Slot constant(double value);

  /// How a slot is computed. Inputs come before the slots that use them.
  struct Form {
    Opcode code;
    Logic logic;
    double number;
    std::span<const Slot> inputs;
  };

  Form form(Slot slot) const;
  Slot slots() const { return static_cast<Slot>(step_of_slot_.size()); }

 private:
  friend class Machine;

  struct Step {
    std::vector<Slot> inputs;
    Slot first_output, outputs;
    std::function<Kernel()> make_kernel;
    Opcode code;
    Logic logic;
    double number;
  };

  std::vector<Step> steps_;
  std::vector<std::uint32_t> step_of_slot_;
  /// By inputs and operation, whose number is compared bit by bit.
  std::map<std::tuple<std::vector<Slot>, Opcode, Logic, std::uint64_t, const void*, ExprId, std::vector<Operand>>, Slot>
      known_;
};

/// Runs the steps that some groups of slots need, one group after another, and reuses memory as soon as it can.
class Machine {
 public:
  Machine(const Program& program, const std::vector<std::vector<Slot>>& groups);

  /// Computes a group. The groups before it must have been computed for this batch, and their values are then gone.
  void compute(const Batch& batch, std::size_t group = 0);

  const double* values(Slot slot) const { return location_[slot]; }

 private:
  struct Task {
    Kernel kernel;
    std::vector<const double*> in;
    std::vector<double*> out;
  };

  static std::vector<std::vector<std::uint32_t>> schedule(const Program& program,
                                                          const std::vector<std::vector<Slot>>& groups);

  std::vector<std::vector<Task>> tasks_;
  std::vector<std::vector<double>> registers_;
  std::vector<double*> location_;
};

/// The values of each slot on `count` instances, on all cores. rows[v][i] is the row of variable v in instance i.
std::vector<std::vector<double>> evaluate_slots(const Monitor& monitor, const Program& program,
                                                const std::vector<Slot>& slots,
                                                const std::vector<std::vector<Row>>& rows, std::size_t count);

}  // namespace ceptor::eval
