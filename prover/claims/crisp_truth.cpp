#include "prover/claims/crisp_truth.hpp"

#include "prover/core/formula.hpp"
#include "prover/exact/evaluation.hpp"
#include "prover/solver/solver.hpp"

namespace ceptor {
namespace prover {
namespace {

/// Kleene's three values: an operand that is not known need not matter.
class CrispReading {
 public:
  CrispReading(const Valuation& valuation, ConceptorClass over, double seconds)
      : valuation_(valuation), over_(over), deadline_(seconds) {}

  CrispTruth truth(const Expr& formula) const {
    if (formula.is_atom() || formula.is_quantifier()) return basic_truth(formula);
    std::vector<CrispTruth> operands;
    for (const Expr& arg : formula.args) operands.push_back(truth(arg));
    const CrispTruth &first = operands.front(), &last = operands.back();
    switch (formula.op) {
      case Op::Not: return negated(first);
      case Op::And:
      case Op::Or: return joined(operands, formula.op == Op::Or);
      case Op::Iff: return joined({joined({negated(first), last}, true), joined({first, negated(last)}, true)}, false);
      default: return joined({negated(first), last}, true);
    }
  }

 private:
  static CrispTruth negated(const CrispTruth& truth) { return truth.is_true ? CrispTruth{!*truth.is_true} : truth; }

  static CrispTruth joined(const std::vector<CrispTruth>& operands, bool deciding_value) {
    CrispTruth result{!deciding_value};
    for (const CrispTruth& operand : operands) {
      if (operand.is_true == deciding_value) return operand;
      if (!operand.is_true) result = operand;
    }
    return result;
  }

  CrispTruth basic_truth(const Expr& formula) const try {
    if (std::string obstacle = crisp_obstacle(formula); !obstacle.empty()) return {{}, std::move(obstacle)};
    if (formula.is_atom()) {
      return {(valuation_.is_rational() ? holds_at : holds_at_roots)(formula, valuation_, deadline_)};
    }
    if (valuation_.is_matrix && valuation_.dimension > 1) return {{}, "quantifiers over matrices are not decided"};
    if (!valuation_.is_rational()) return {{}, "quantifiers are not decided at irrational weights"};
    return {quantifier_holds_at(formula, valuation_, over_, deadline_)};
  } catch (const GaveUp& limit) {
    return {{}, limit.what()};
  }

  const Valuation& valuation_;
  ConceptorClass over_;
  Deadline deadline_;
};

}  // namespace
}  // namespace prover

CrispTruth crisp_truth(const Expr& formula, const Valuation& valuation, double seconds, ConceptorClass over) {
  return prover::CrispReading(valuation, over, seconds).truth(formula);
}

}  // namespace ceptor
