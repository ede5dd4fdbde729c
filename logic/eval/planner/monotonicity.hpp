// How a formula moves as one of its parts grows. If it only rises or only falls with a cell of y, then among rows
// sorted by that cell it is true from or up to some point, and its extremes lie at the ends.
#pragma once

#include <optional>
#include <set>

#include "logic/syntax/expr.hpp"

namespace ceptor::eval {

enum class Direction : std::uint8_t { Flat, Rising, Falling, Unknown };

/// What is varied: a column of a variable, or a formula in that variable alone.
struct Subject {
  std::string variable;
  Expr part;
  /// The variable's columns that stay the same meanwhile, as far as an equality of two columns can tell.
  std::set<std::string> held = {};
};

/// Unknown if the variable occurs other than through the subject.
Direction direction_of(const Expr& expr, const Subject& subject);

/// The one part through which a formula depends on a variable, and how.
struct Dependence {
  Direction direction = Direction::Flat;  ///< Never Unknown.
  Expr part = {};                         ///< Unless Flat: a column, or a formula in the variable alone.
};

std::optional<Dependence> sole_dependence(const Expr& formula, const std::string& variable);

/// Crisp tests, each of which is true from some value of a column on (Rising) or up to one (Falling).
struct ColumnBounds {
  std::vector<std::pair<Expr, Direction>> tests;
  bool is_exact = true;  ///< Whether together they say all that the condition does. They never say more.
};

/// What a crisp condition says about the subject: `y.t > x.t` has one test, `y.t = x.t + 1` and `abs(y.t - x.t) < 3`
/// have two, and most conditions have none.
ColumnBounds bounds_on(const Expr& condition, const Subject& subject);

/// The distinct columns of variables in a tree, in order of first use.
std::vector<Expr> columns_in(const Expr& expr);

/// Whether it divides by something that may be zero. Such a formula must see only the instances that reach it.
bool may_fail(const Expr& expr);

}  // namespace ceptor::eval
