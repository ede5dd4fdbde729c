// The order in which a binding's variables get their values, and where each finds its candidates: in a relation, among
// the rows with an equal column, or in its whole range. Every other conjunct is tested as soon as it can be.
#pragma once

#include <memory>

#include "logic/eval/planner/binding.hpp"

namespace ceptor::eval {

/// The loop over one variable's candidates.
struct JoinLoop {
  /// One number of an index's key: an earlier operand's row, or the code of one of its cells.
  struct KeyPart {
    Operand operand;
    const std::uint32_t* codes = nullptr;
  };
  struct Filter {
    std::shared_ptr<const Program> program;
    Slot passes;
  };

  Operand bound;
  const Index* index = nullptr;  ///< Null for the whole range.
  std::vector<KeyPart> key;
  std::vector<Filter> filters;
  /// Skips rows before that of the first loop, so that each unordered pair comes once.
  bool is_triangular = false;

  /// For an instance of the earlier variables. `scratch` saves an allocation.
  Rows candidates(const Batch& batch, std::size_t instance, std::vector<std::uint32_t>& scratch) const;
};

/// Nested loops, outermost first.
struct JoinPlan {
  const Monitor* monitor;  ///< Asked once a batch whether to stop.
  int first = 0;           ///< The variables before this come from outside.
  int width = 0;
  std::vector<JoinLoop> loops;
};

/// Where a fuzzy guard has bounds, the plan keeps each instance that may pass it.
JoinPlan make_plan(Context& context, const Binding& binding);

/// The number of instances of an outermost binding. Joins and free variables are counted without being listed.
std::uint64_t count_instances(Context& context, const Binding& binding);

}  // namespace ceptor::eval
