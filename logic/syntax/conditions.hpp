// Conditions on data need no declarations, so the parser resolves them. Formulas share their rules on comparisons.
#pragma once

#include <string_view>

#include "logic/syntax/expr.hpp"

namespace ceptor::syntax {

/// A condition on the columns of data, in which each name is a column.
Expr resolve_condition(Expr condition);

/// "expected EXPECTED, found ..."
[[noreturn]] void refuse_part(const Expr& found, std::string_view expected, std::string_view advice = {});

/// `~ & |` join formulas too, as `not and or`.
Op connective_of(Op op);

/// Refuses a Compare atom that has a string opposite anything but a column, or the least or greatest of some.
void check_texts(const Expr& comparison);
/// Refuses an Among atom that is not a column followed by numbers and strings.
void check_elements(const Expr& among);

}  // namespace ceptor::syntax
