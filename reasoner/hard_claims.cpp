#include "reasoner/hard_claims.hpp"

#include <algorithm>

#include "prover/claims/claims.hpp"
#include "prover/claims/counterexample.hpp"
#include "prover/core/formula.hpp"

namespace ceptor {
namespace reasoner {
namespace {

/// One step, which `verify` puts to Z3 without the reasoner. There is none unless all of it is about weights.
std::optional<Proof> proof_by_z3(const prover::Selection& axioms, const std::vector<std::string>& uses,
                                 const Expr& claim) {
  prover::Selection used = axioms;
  std::erase_if(used,
                [&](const prover::Assumption* axiom) { return std::ranges::find(uses, axiom->name) == uses.end(); });
  if (used.size() != uses.size() || !prover::crisp_obstacle(claim).empty()) return std::nullopt;
  const Expr statement = prover::closed(prover::implies(prover::formulas_of(used), claim));
  const Expr conclusion = prover::plain(statement);
  if (!prover::telling_dimension(conclusion)) return std::nullopt;
  return Proof{statement, ConceptorClass::Hard, {{{conclusion, Inference::Z3}}}};
}

/// Evaluates the counter-model at all that is about weights and has no quantifier.
Counterexample counter_model_of(const Entailment& entailment, const prover::Selection& axioms, const Expr& claim,
                                const Deadline& deadline) {
  Valuation valuation;
  for (const auto& [name, members] : entailment.counter_model) {
    valuation.dimension = members.size();
    for (const bool is_member : members) valuation.weights[name].push_back({is_member ? 1 : 0});
  }
  std::vector<Expr> premises = prover::formulas_of(axioms);
  std::erase_if(premises, std::mem_fn(&Expr::has_quantifier));
  const bool is_about_weights = prover::crisp_obstacle(claim).empty() && !prover::opened(claim).has_quantifier();
  const Expr conclusion = is_about_weights ? prover::opened(claim) : prover::falsum();
  const Expr formula = prover::implies(std::move(premises), conclusion);
  for (const std::string& name : prover::unknowns(formula)) valuation.weights[name].resize(valuation.dimension);

  Counterexample counterexample =
      prover::confirmed_counterexample(formula, std::move(valuation), ConceptorClass::Hard, deadline);
  if (is_about_weights) counterexample.atoms = prover::atoms_at(conclusion, counterexample.valuation, deadline);
  return counterexample;
}

Judgement presented(const Entailment& entailment, const Expr& claim, const prover::Selection& axioms,
                    const Deadline& deadline) try {
  if (entailment.verdict == Entailment::Verdict::Unknown) throw GaveUp(entailment.reason);
  Judgement judgement{entailment.verdict, ConceptorClass::Hard, "reasoner"};
  if (judgement.is_refuted()) {
    judgement.counterexample = counter_model_of(entailment, axioms, claim, deadline);
    return judgement;
  }
  judgement.uses = entailment.uses.axioms;
  judgement.is_minimal = entailment.uses.is_minimal;
  judgement.is_vacuous = entailment.is_vacuous;
  judgement.proof = proof_by_z3(axioms, judgement.uses, claim);
  return judgement;
} catch (const GaveUp& limit) {
  return unknown_judgement(ConceptorClass::Hard, limit.what());
}

}  // namespace
}  // namespace reasoner

HardClaims::HardClaims(const Theory& theory)
    : theory_(theory), axioms_(theory, prover::Assumptions::Semantics::Crisp), reasoner_(theory) {}

Judgement HardClaims::prove(const Expr& claim, const ProverSettings& settings) {
  const Deadline deadline = settings.deadline();
  const Expr unfolded = unfold_written_definitions(claim, theory_);
  Judgement judgement =
      reasoner::presented(reasoner_.entails(claim, deadline.share(0.9)), unfolded, axioms_.all(), deadline);
  judgement.left_out = reasoner_.left_out();
  if (judgement.is_decided() || !prover::crisp_obstacle(unfolded).empty()) return judgement;
  const Judgement by_weights = prove_claim(theory_, claim, settings.until(deadline));
  return by_weights.is_decided() ? by_weights : judgement;
}

Judgement prove_hard_law(const Theory& theory, const Expr& law, const Deadline& deadline) {
  const Entailment entailment = Reasoner(theory, Reasoner::Given::Declarations).entails(law, deadline.share(0.9));
  return reasoner::presented(entailment, unfold_written_definitions(law, theory), {}, deadline);
}

}  // namespace ceptor
