// Exact algebra for diagonal conceptors. In the odds c / (1 - c), `|` is a sum, `~` the reciprocal and an aperture a
// factor, so a term is a quotient of polynomials. An inequality holds if, multiplied out, its right side has every
// coefficient at least as large as its left side. Terms are continuous, so weights 0 and 1 follow from the others;
// only the variables under the apertures 0 and inf are tried at both.
#pragma once

#include <cstddef>

#include "logic/syntax/expr.hpp"
#include "support/deadline.hpp"

namespace ceptor::prover {

/// The most that any proof may ask of the algebra, in products of two monomials.
inline constexpr std::size_t most_algebra_work = 2'000'000;

/// Whether the coefficients show `left <= right`, within that much work. False decides nothing.
bool holds_by_algebra(const Expr& left, const Expr& right, std::size_t work, const Deadline& deadline);

}  // namespace ceptor::prover
