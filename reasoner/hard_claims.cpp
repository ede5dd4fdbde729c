#include "reasoner/hard_claims.hpp"

#include <algorithm>

#include "prover/claims/claims.hpp"
#include "prover/claims/counterexample.hpp"
#include "prover/core/formula.hpp"

namespace ceptor {
namespace prover {
namespace {

/// One step, which `verify` puts to Z3 without the reasoner. There is none unless all of it is about weights.
std::optional<Proof> proof_by_z3(const std::vector<Axiom>& axioms, const std::vector<std::string>& uses,
                                 const Expr& claim) {
  std::vector<Axiom> used;
  std::copy_if(axioms.begin(), axioms.end(), std::back_inserter(used),
               [&](const Axiom& axiom) { return std::find(uses.begin(), uses.end(), axiom.name) != uses.end(); });
  if (used.size() != uses.size() || !crisp_obstacle(claim).empty()) return std::nullopt;
  const Expr statement = closed(implies(formulas_of(used), claim));
  const Expr conclusion = plain(statement);
  if (!telling_dimension(conclusion)) return std::nullopt;
  return Proof{statement, ConceptorClass::Hard, {{{conclusion, Inference::Z3}}}};
}

/// Evaluates the counter-model at all that is about weights and has no quantifier.
Counterexample counter_model_of(const Entailment& entailment, const std::vector<Axiom>& axioms, const Expr& claim,
                                const Deadline& deadline) {
  Valuation valuation;
  for (const auto& [name, members] : entailment.counter_model) {
    valuation.dimension = members.size();
    for (const bool is_member : members) valuation.weights[name].push_back({is_member ? 1 : 0});
  }
  std::vector<Expr> premises = formulas_of(axioms);
  std::erase_if(premises, std::mem_fn(&Expr::has_quantifier));
  const bool is_about_weights = crisp_obstacle(claim).empty() && !opened(claim).has_quantifier();
  const Expr conclusion = is_about_weights ? opened(claim) : falsum();
  const Expr formula = implies(std::move(premises), conclusion);
  for (const std::string& name : unknowns(formula)) valuation.weights[name].resize(valuation.dimension);

  Counterexample counterexample =
      confirmed_counterexample(formula, std::move(valuation), ConceptorClass::Hard, deadline);
  if (is_about_weights) counterexample.atoms = atoms_at(conclusion, counterexample.valuation, deadline);
  return counterexample;
}

Judgement presented(const Entailment& entailment, const Expr& claim, const std::vector<Axiom>& axioms,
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
}  // namespace prover

HardClaims::HardClaims(const Theory& theory)
    : theory_(theory), axioms_(theory, prover::Axioms::Reading::Crisp), reasoner_(theory) {}

Judgement HardClaims::prove(const Expr& claim, const ProverSettings& settings) {
  const prover::Deadline deadline(settings.seconds);
  const Expr unfolded = unfold_definitions(claim, theory_);
  Judgement judgement =
      prover::presented(reasoner_.entails(claim, 0.9 * settings.seconds), unfolded, axioms_.usable, deadline);
  judgement.left_out = reasoner_.left_out();
  if (judgement.is_decided() || !prover::crisp_obstacle(unfolded).empty()) return judgement;
  const Judgement by_weights =
      prove_claim(theory_, claim, {ConceptorClass::Hard, deadline.seconds_left(), settings.seed});
  return by_weights.is_decided() ? by_weights : judgement;
}

Judgement prove_hard_law(Theory theory, const Expr& law, double seconds) {
  const prover::Deadline deadline(seconds);
  for (Statement& statement : theory.statements) {
    if (statement.as<Assertion>() != nullptr || statement.as<Import>() != nullptr) statement.form = LogicChoice();
  }
  return prover::presented(Reasoner(theory).entails(law, 0.9 * seconds), unfold_definitions(law, theory), {}, deadline);
}

}  // namespace ceptor
