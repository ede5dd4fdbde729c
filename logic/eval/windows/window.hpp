// A nested quantifier over one variable whose instances, for each outer instance, are one stretch of an index: the rest
// of the clip, the next five seconds, the same image. Such a window needs no visit to each of its rows.
#pragma once

#include "logic/eval/planner/join_plan.hpp"
#include "logic/eval/quantifiers/folds.hpp"

namespace ceptor::eval {

struct Window {
  Range range;
  int variable;
  int outer_variables;         ///< How many the lookup may read.
  Lookup lookup;               ///< In sorted rows.
  std::vector<Operand> holes;  ///< The x of each `y != x`.
  std::vector<Expr> tests;     ///< The other conjuncts that its rows must pass.

  Rows rows() const { return lookup.index->rows(); }
  /// The window must outlive it.
  Seeker seeker() const;
  /// The stretches that are left of what the lookup found for an instance. None is empty.
  void cut(Span found, const Batch& outer, std::size_t instance, std::vector<Span>& pieces) const;
};

/// Empty unless the plan is one lookup by columns, or a whole range, with crisp tests that can't fail.
std::optional<Window> window_of(Context& context, const Binding& binding, const JoinPlan& plan);

/// A tree takes memory for each row, which windows of a few rows don't repay. Judged on a sample of outer rows.
bool is_worth_a_tree(const Window& window, const Binding& binding);

// Each of these returns nothing if the quantifier has another form, and throws if some row of the range is bad input.
// `body` is what is left of the quantifier's body within the window.

/// For a least or greatest degree, where the body rises or falls with one part that is about the variable: only a row
/// where that part is least or greatest can decide.
std::function<Shortlist()> extreme_rows(Context& context, const Binding& binding, const Window& window,
                                        const Expr& body, bool is_universal);

/// For `exists y: B(y) and forall z between x and y: A(z)`: the best place to stop.
std::function<Shortlist()> until_rows(Context& context, const Binding& binding, const Window& window, const Expr& body);

/// A step with one output for each fold of a quantifier.
struct FoldingStep {
  std::function<Kernel()> make_kernel;
  Slot outputs;
  Readings<std::size_t> fold_of;
};

/// For a mean of a body that is about the variable alone: sums over blocks, which are merged.
std::optional<FoldingStep> sliding_mean(Context& context, const Binding& binding, const Window& window,
                                        const Expr& quantifier);

}  // namespace ceptor::eval
