#include "prover/claims/claims.hpp"

#include <algorithm>
#include <functional>

#include "prover/claims/axioms.hpp"
#include "prover/claims/counterexample.hpp"
#include "prover/claims/graded.hpp"
#include "prover/claims/laws.hpp"
#include "prover/core/formula.hpp"

namespace ceptor {
namespace prover {
namespace {

/// Judges one claim from some of the axioms, within so many seconds.
using Judge = std::function<Judgement(const std::vector<Axiom>&, double seconds)>;

/// Drops the axioms that a proof can do without: in halves, then in quarters, and at last one by one.
Judgement with_fewest_axioms(Judgement proved, std::vector<Axiom>& axioms, const Judge& judge,
                             const Deadline& deadline) {
  bool is_minimal = true;
  for (std::size_t chunk = axioms.size(); chunk > 0;
       chunk = chunk == 1 ? 0 : std::max<std::size_t>(1, std::min(chunk, axioms.size()) / 2)) {
    for (std::size_t start = 0; start < axioms.size() && !deadline.has_passed();) {
      std::vector<Axiom> fewer = axioms;
      fewer.erase(fewer.begin() + start, fewer.begin() + std::min(start + chunk, fewer.size()));
      Judgement trial = judge(fewer, deadline.seconds_left() / 4);
      if (trial.is_proved()) {
        axioms = std::move(fewer);
        proved = std::move(trial);
      } else {
        is_minimal = is_minimal && (chunk > 1 || trial.is_refuted());
        start += chunk;
      }
    }
  }
  proved.is_minimal = is_minimal && (axioms.empty() || !deadline.has_passed());
  for (const Axiom& axiom : axioms) proved.uses.push_back(axiom.name);
  return proved;
}

/// `contradict` is asked whether the axioms that are used prove the claim only because nothing meets them.
Judgement judge_claim(const Axioms& axioms, const Judge& judge, const Judge& contradict, const Deadline& deadline) {
  Judgement judgement = judge(axioms.usable, deadline.seconds_left());
  if (judgement.is_proved()) {
    std::vector<Axiom> used = axioms.usable;
    judgement = with_fewest_axioms(std::move(judgement), used, judge, deadline.share(0.6));
    judgement.is_vacuous = !used.empty() && contradict(used, deadline.seconds_left() / 4).is_proved();
  } else if (judgement.is_refuted() && !axioms.doubt.empty()) {
    judgement = unknown_judgement(judgement.over, axioms.doubt);
  }
  judgement.left_out = axioms.left_out;
  return judgement;
}

Judge crisp_judge(const Expr& claim, const ProverSettings& settings) {
  return [claim, settings](const std::vector<Axiom>& axioms, double seconds) {
    return prove_law(implies(formulas_of(axioms), claim), {settings.over, seconds, settings.seed});
  };
}

GradedQuestion graded_question(const std::vector<Axiom>& axioms, const GradedFormula& claim) {
  GradedQuestion question{{}, claim};
  for (const Axiom& axiom : axioms) question.assumptions.push_back(axiom.graded);
  return question;
}

Judge graded_judge(const GradedFormula& claim) {
  return [claim](const std::vector<Axiom>& axioms, double seconds) {
    return decide_graded(graded_question(axioms, claim), seconds);
  };
}

Judge graded_contradiction() { return graded_judge({leaf(Op::Degree, "0"), 1}); }

/// Of the whole implication, a reader wants to see the claim's atoms.
void show_claim_alone(Counterexample& counterexample, const Expr& claim) {
  counterexample.atoms.clear();
  if (!claim.has_quantifier()) counterexample.atoms = atoms_at(claim, counterexample.valuation, Deadline());
}

}  // namespace
}  // namespace prover

Judgement prove_claim(const Theory& theory, const Expr& claim, const ProverSettings& settings) {
  using namespace prover;
  const Deadline deadline(settings.seconds);
  const Expr unfolded = unfold_definitions(claim, theory);
  Judgement judgement = judge_claim(Axioms(theory, Axioms::Reading::Crisp), crisp_judge(unfolded, settings),
                                    crisp_judge(falsum(), settings), deadline);
  if (judgement.counterexample) show_claim_alone(*judgement.counterexample, unfolded);
  return judgement;
}

Judgement prove_graded_claim(const Theory& theory, const GradedFormula& claim, double seconds) {
  using namespace prover;
  const Deadline deadline(seconds);
  const GradedFormula unfolded{unfold_definitions(claim.formula, theory), claim.bound, claim.logic};
  const Axioms axioms(theory, Axioms::Reading::Graded);
  Judgement judgement = judge_claim(axioms, graded_judge(unfolded), graded_contradiction(), deadline);
  // Axioms that were left out can only raise the degree, so the others still give a lower bound.
  if (!axioms.doubt.empty() && judgement.reason == axioms.doubt) judgement.degree = {0, claim.bound};
  if (!judgement.degree) return judgement;
  BestDegree& best = *judgement.degree;
  if (judgement.is_proved() && judgement.uses.size() < axioms.usable.size()) {
    // The few axioms of the proof often give the best degree too, and then one question to all of them confirms it.
    best.low = best_degree(*judgement.proof->graded, best, deadline.seconds_left() / 2).low;
  }
  best = best_degree(graded_question(axioms.usable, unfolded), best, deadline.seconds_left());
  if (!axioms.doubt.empty()) best.high = 1;
  return judgement;
}

GradedConsistency graded_consistency(const Theory& theory, double seconds) {
  using namespace prover;
  const Judge is_not_asked = [](const std::vector<Axiom>&, double) { return Judgement(); };
  const Judgement contradiction =
      judge_claim(Axioms(theory, Axioms::Reading::Graded), graded_contradiction(), is_not_asked, Deadline(seconds));
  return {contradiction.is_decided() ? std::optional(contradiction.is_refuted()) : std::nullopt, contradiction.uses,
          contradiction.is_minimal, contradiction.reason, contradiction.left_out};
}

}  // namespace ceptor
