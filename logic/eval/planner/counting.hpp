// The number of an outermost binding's instances, without a visit to each.
#pragma once

#include "logic/eval/planner/binding.hpp"

namespace ceptor::eval {

std::uint64_t count_instances(Context& context, const Binding& binding);

struct InstanceEstimate {
  std::uint64_t count;
  bool is_exact;
};

/// About how many instances pass the conjuncts that an index can serve. It depends on the data alone.
InstanceEstimate estimate_instances(Context& context, const Binding& binding);

/// The counts of a quantifier, with the instances that are skipped.
struct Totals {
  std::uint64_t instances;
  std::optional<std::uint64_t> support = {};  ///< Of an implication; absent if no skipped instance is in it.
};

/// Adds to the binding the joins in the quantifier's body whose failure makes an instance neutral: of degree 1 for
/// `forall`, and 0 for `exists`. Only the instances that pass them need evaluating. Empty if it adds none.
std::optional<Totals> skip_neutral_instances(Context& context, Binding& binding, const Expr& quantifier);

}  // namespace ceptor::eval
