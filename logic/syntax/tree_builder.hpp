// Turns operands and operators, in the order of the text, into a tree by the shunting-yard method. The grammar then
// needs one rule for all operators, and recurses only at brackets.
#pragma once

#include <vector>

#include "logic/syntax/operators.hpp"

namespace ceptor::syntax {

class TreeBuilder {
 public:
  /// Starts an expression; `close` leaves it as one operand.
  void open(const Place& place);
  void close();

  void operand(Expr expr);
  void apply(const Operator& sign, const Place& place);

  /// Moves the last operand into the arguments of the one before.
  void adopt();
  Expr& last() { return operands_.back().expr; }
  Expr take();

 private:
  struct Operand {
    Expr expr;
    int depth = 1;
    bool can_grow = false;  ///< A chain that no bracket has closed.
  };
  struct Pending {
    const Operator* sign;  ///< Null where an expression opens.
    Place place;
  };

  void reduce();

  std::vector<Operand> operands_;
  std::vector<Pending> pending_;
  int open_count_ = 0;
};

}  // namespace ceptor::syntax
