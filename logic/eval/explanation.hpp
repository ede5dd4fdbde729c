// Where a formula goes wrong: the classes at fault in an inclusion, and the values of subformulas.
#pragma once

#include "ceptor/check.hpp"
#include "logic/eval/quantifiers/scans.hpp"

namespace ceptor::eval {

/// The conceptor that was learned for each class of an evidence space, or else the class's column and value.
std::vector<std::string> coordinate_names(const Theory& theory, const Space& space);

struct Faults {
  std::string summary;  ///< Empty if no inclusion among the formula's conjuncts is to blame.
  std::vector<std::string> details;
};

/// Of a closed formula that misses the bound or, without one, does not clearly hold.
Faults inclusion_faults(Context& context, const Expr& formula, std::optional<double> bound);

/// The subformulas of a closed formula, if it has any.
std::vector<Subformula> closed_parts(Context& context, const Expr& formula, Logic logic);

/// The failing ones among the worst instances; if none fails, all of those.
std::vector<Witness> witnesses(Context& context, const Expr& quantifier, Logic logic, const QuantifierResult& result);

}  // namespace ceptor::eval
