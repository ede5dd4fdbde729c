// Loops that reduce term(0) to term(count - 1) to one number, in the widest vectors.
#pragma once

#include <cstddef>

#include "support/dispatch.hpp"

namespace ceptor {

/// Terms are taken this many at a time, so that several vectors of partial results are under way at once.
inline constexpr std::size_t reduction_lanes = 16;

/// `join` must be associative and commutative, and leave a number alone when it is given `start` a second time.
template <class Term, class Join>
double reduce_terms(std::size_t count, double start, const Term& term, const Join& join) {
  const std::size_t in_lanes = count - count % reduction_lanes;
  double result = in_lanes == 0 ? start : dispatch([=]() CEPTOR_INLINE {
    double lanes[reduction_lanes];
    for (double& lane : lanes) lane = start;
    for (std::size_t i = 0; i < in_lanes; i += reduction_lanes) {
#pragma omp simd
      for (std::size_t k = 0; k < reduction_lanes; ++k) lanes[k] = join(lanes[k], term(i + k));
    }
    double all = start;
    for (const double lane : lanes) all = join(all, lane);
    return all;
  });
  for (std::size_t i = in_lanes; i < count; ++i) result = join(result, term(i));
  return result;
}

template <class Term>
double sum_of(std::size_t count, const Term& term) {
  return reduce_terms(count, 0, term, [](double a, double b) { return a + b; });
}

/// At least `floor`.
template <class Term>
double greatest_of(std::size_t count, double floor, const Term& term) {
  return reduce_terms(count, floor, term, [](double a, double b) { return a > b ? a : b; });
}

}  // namespace ceptor
