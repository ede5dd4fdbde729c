// Bounds on a degree. The connectives are monotone, so the ends of their operands give the ends of their result.
#pragma once

#include "ceptor/degrees.hpp"
#include "logic/algebra/connectives.hpp"

namespace ceptor {

inline Interval negation(const Interval& a) { return {1 - a.high, 1 - a.low}; }

inline Interval conjunction(Logic logic, const Interval& a, const Interval& b) {
  return {conjunction(logic, a.low, b.low), conjunction(logic, a.high, b.high)};
}

inline Interval disjunction(Logic logic, const Interval& a, const Interval& b) {
  return {disjunction(logic, a.low, b.low), disjunction(logic, a.high, b.high)};
}

inline Interval residuum(Logic logic, const Interval& a, const Interval& b) {
  return {residuum(logic, a.high, b.low), residuum(logic, a.low, b.high)};
}

}  // namespace ceptor
