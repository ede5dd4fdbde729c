#include "logic/eval/open/bounds.hpp"

namespace ceptor::eval {

Readings<double> bound_open_quantifier(Context& /*context*/, const Expr& /*quantifier*/, Logic /*logic*/) {
  return {{0.5, 0, 1}, {0, 0, 1}};
}

}  // namespace ceptor::eval
