// What every back end needs to know of the surface language, said once: the six comparisons between conceptors as
// inclusions, and the polarity of each operand. Both are views, so formulas print and compare as they were written.
#pragma once

#include <cstdint>
#include <vector>

#include "logic/syntax/expr.hpp"

namespace ceptor {

/// Whether the whole rises or falls as a part rises. Mixed promises neither.
enum class Polarity : std::int8_t { Negative = -1, Mixed = 0, Positive = 1 };

/// The polarity of a part of a part.
constexpr Polarity operator*(Polarity outer, Polarity inner) {
  return static_cast<Polarity>(static_cast<int>(outer) * static_cast<int>(inner));
}

/// The polarity of `expr.args[operand]` in a resolved formula, term or value, in every logic and in the crisp reading.
/// Under a share, as in `forall[95%] x: A -> B`, A also selects the instances: the caller must treat that as Mixed.
Polarity polarity(const Expr& expr, std::size_t operand);

/// `lower <= upper`, and its polarity in the atom that it comes from.
struct Inclusion {
  const Expr& lower;
  const Expr& upper;
  Polarity polarity = Polarity::Positive;
};

/// An Order atom, with [A <= B] for the degree of an inclusion:
///
///     A <= B,  B >= A    [A <= B]
///     A <  B,  B >  A    min([A <= B], 1 - [B <= A])
///     A =  B             min([A <= B], [B <= A])
///     A != B             1 - min([A <= B], [B <= A])
struct LoweredOrder {
  enum class Kind : std::uint8_t { Inclusion, Strict, Equal, Unequal };

  Kind kind;
  const Expr& lower;  ///< A in the table.
  const Expr& upper;

  /// One or two, from left to right in the table. The atom implies those that are Positive.
  std::vector<Inclusion> inclusions() const;
  /// Whether it is the least of its inclusions, with none negated.
  bool is_positive() const { return kind == Kind::Inclusion || kind == Kind::Equal; }

  /// The table over any kind of degree: `degree` takes an Inclusion, `negate` is 1 - a, and `least` is min(a, b).
  template <class Degree, class Negate, class Least>
  auto evaluate(const Degree& degree, const Negate& negate, const Least& least) const {
    auto result = degree(forward());
    if (kind == Kind::Strict) result = least(result, negate(degree(converse())));
    if (kind == Kind::Equal) result = least(result, degree(converse()));
    if (kind == Kind::Unequal) result = negate(least(result, degree(converse())));
    return result;
  }

 private:
  Inclusion forward() const { return {lower, upper, kind == Kind::Unequal ? Polarity::Negative : Polarity::Positive}; }
  Inclusion converse() const { return {upper, lower, kind == Kind::Equal ? Polarity::Positive : Polarity::Negative}; }
};

/// The atom must outlive the result.
LoweredOrder lower_order(const Expr& atom);

/// The truth of an Order atom, given whether `args[0] <= args[1]` and whether `args[0] >= args[1]`.
bool order_holds(const Expr& atom, bool is_below, bool is_above);

}  // namespace ceptor
