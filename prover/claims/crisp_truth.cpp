#include "prover/claims/crisp_truth.hpp"

#include "prover/core/formula.hpp"
#include "prover/exact/evaluation.hpp"
#include "prover/solver/solver.hpp"

namespace ceptor {

CrispTruth crisp_truth(const Expr& formula, const Valuation& valuation, const Deadline& deadline, ConceptorClass over) {
  using namespace prover;
  return truth_of(formula, [&](const Expr& part) -> CrispTruth {
    if (std::string obstacle = crisp_obstacle(part); !obstacle.empty()) return {{}, std::move(obstacle)};
    try {
      if (part.is_atom()) return {(valuation.is_rational() ? holds_at : holds_at_roots)(part, valuation, deadline)};
      if (valuation.is_matrix && valuation.dimension > 1) return {{}, "quantifiers over matrices are not decided"};
      if (!valuation.is_rational()) return {{}, "quantifiers are not decided at irrational weights"};
      return {quantifier_holds_at(part, valuation, over, deadline)};
    } catch (const GaveUp& limit) {
      return {{}, limit.what()};
    }
  });
}

}  // namespace ceptor
