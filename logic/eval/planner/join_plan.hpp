// The order in which a binding's variables get their values, and where each finds its candidates: in some indexes, or
// in its whole range. Every other conjunct is tested as soon as it can be.
#pragma once

#include "logic/eval/planner/lookup.hpp"

namespace ceptor::eval {

/// Takes some candidates for an instance of the earlier variables. Instances come in order.
using CandidateSink = std::function<void(std::size_t parent, Rows candidates)>;

/// Passes on, of all that a lookup found for each instance, only the rows that can matter.
using Shortlist = std::function<void(const Batch& parents, std::span<const Span> found, const CandidateSink& sink)>;

/// The loop over one variable's candidates.
struct JoinLoop {
  Operand bound;
  /// The candidates are what any of these finds; without one, the whole range. The first loop of an outermost binding
  /// has at most one, with no limits.
  std::vector<Lookup> lookups = {};
  std::vector<CompiledTest> filters = {};
  std::vector<Expr> filtered = {};  ///< What each filter tests.
  /// Skips rows before that of the first loop, so that each unordered pair comes once.
  bool is_triangular = false;
  /// Only with one lookup. Each task makes its own, which may keep state.
  std::function<Shortlist()> make_shortlist = {};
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

}  // namespace ceptor::eval
