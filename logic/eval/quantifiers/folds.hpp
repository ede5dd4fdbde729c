// What a quantifier over data does with its instances: one fold for each distinct reading.
#pragma once

#include "logic/algebra/accumulator.hpp"
#include "logic/eval/planner/binding.hpp"

namespace ceptor::eval {

/// Aggregates the degrees of the instances whose mask is 1.
struct Fold {
  Accumulator empty;
  Slot degree, mask;
  bool is_of_support;  ///< Whether it counts the support alone.
};

struct CompiledQuantifier {
  Truth body;
  bool is_implication;
  Slot is_instance;    ///< Inside the guard.
  Slot is_in_support;  ///< Inside the guard and, under an implication, with its antecedent above 1/2.
  std::vector<Fold> folds;
  Readings<std::size_t> fold_of;
  double threshold;  ///< The least degree that counts as enough.

  std::vector<Slot> slots() const;
};

/// Compiles the body, under the binding. Instances where `is_wanted` is 0 are passed over.
/// `bound` is what the result must reach, if it is not merely to pass 1/2.
CompiledQuantifier compile_quantifier(Context& context, Program& program, const Binding& binding,
                                      const Expr& quantifier, Slot is_wanted, std::optional<double> bound = {});

/// A step that runs a quantifier for each instance of the enclosing scope.
Truth nested_quantifier(Context& context, Program& program, const Scope& scope, const Expr& quantifier, Logic logic);

}  // namespace ceptor::eval
