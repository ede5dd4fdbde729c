// Inequalities on two columns, as in `y.start < x.end and y.end > x.start`. An index is in the order of one. Within
// what it finds, a segment tree over the other leads to each row that passes, in O(log n) for each.
#pragma once

#include "logic/eval/planner/join_plan.hpp"

namespace ceptor::eval {

/// For a loop whose one lookup is `first`. `second` has the same key, and limits in another order. Rows that are
/// outside those limits may be passed on too, so they must still be tested.
std::function<Shortlist()> within_both(const Lookup& first, Lookup second, int variable, std::vector<int> earlier,
                                       int width);

}  // namespace ceptor::eval
