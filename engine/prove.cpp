#include "engine/prove.hpp"

#include <atomic>
#include <chrono>

#include "engine/load.hpp"
#include "logic/syntax/numbers.hpp"
#include "logic/syntax/parser.hpp"
#include "logic/syntax/printer.hpp"
#include "prover/claims/claims.hpp"
#include "prover/claims/graded.hpp"
#include "prover/claims/laws.hpp"
#include "prover/core/formula.hpp"
#include "reasoner/hard_claims.hpp"
#include "support/parallel.hpp"

namespace ceptor {
namespace {

class StatementProver {
 public:
  StatementProver(const Theory& theory, const ProveOptions& options) : theory_(theory), options_(options) {}

  bool is_hard_claim(const Assertion& assertion) const {
    return assertion.role == Assertion::Role::Claim && class_of(assertion) == ConceptorClass::Hard;
  }

  void prove(ProveResult& result) {
    // Reading the axioms is no part of one claim's time.
    if (is_hard_claim(result.assertion()) && !hard_claims_) hard_claims_.emplace(theory_);
    const auto start = std::chrono::steady_clock::now();
    static_cast<Judgement&>(result) = judge(result.assertion(), result.statement.logic);
    result.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  }

 private:
  ConceptorClass class_of(const Assertion& assertion) const {
    if (assertion.bound) return ConceptorClass::Diagonal;
    return options_.over.value_or(assertion.role == Assertion::Role::Claim ? ConceptorClass::Hard
                                                                           : ConceptorClass::Diagonal);
  }

  Judgement judge(const Assertion& assertion, Logic logic) {
    const ProverSettings settings{class_of(assertion), options_.seconds, options_.seed, options_.monitor.stop};
    if (is_hard_claim(assertion)) return hard_claims_->prove(assertion.formula, settings);
    const Rational bound = exact_number(assertion.bound.value_or("1"));
    if (assertion.role == Assertion::Role::Claim) {
      return assertion.bound ? prove_graded_claim(theory_, {assertion.formula, bound, logic}, settings.deadline())
                             : prove_claim(theory_, assertion.formula, settings);
    }
    const Expr law = unfold_written_definitions(assertion.formula, theory_);
    if (assertion.bound) return prove_graded_law({law, bound, logic}, settings.deadline());
    const bool needs_reasoner = settings.over == ConceptorClass::Hard && !prover::crisp_obstacle(law).empty();
    return needs_reasoner ? prove_hard_law(theory_, assertion.formula, settings.deadline()) : prove_law(law, settings);
  }

  const Theory& theory_;
  const ProveOptions& options_;
  std::optional<HardClaims> hard_claims_;
};

}  // namespace

std::vector<ProveResult> prove(const Theory& theory, const ProveOptions& options) {
  StatementProver prover(theory, options);
  std::vector<ProveResult> results;
  // The reasoner learns from each question, so its claims make one task, in order, and no result depends on threads.
  std::vector<std::vector<std::size_t>> tasks(1);
  for (const Statement& statement : theory.statements) {
    const auto* assertion = statement.as<Assertion>();
    if (assertion == nullptr || (assertion->role != Assertion::Role::Law && assertion->role != Assertion::Role::Claim))
      continue;
    (prover.is_hard_claim(*assertion) ? tasks.front() : tasks.emplace_back()).push_back(results.size());
    results.push_back({{}, statement});
  }
  std::atomic<std::size_t> done = 0;
  for_each_index(tasks.size(), [&](std::size_t task) {
    for (const std::size_t i : tasks[task]) {
      prover.prove(results[i]);
      options.monitor.progress("proving", static_cast<double>(++done) / static_cast<double>(results.size()), "");
    }
  });
  return results;
}

std::vector<ProveResult> prove(const Inputs& inputs, const ProveOptions& options) {
  return prove(load_theory(inputs), options);
}

std::vector<ProveResult> prove_laws(const std::vector<std::string>& formulas, const ProveOptions& options) {
  Theory theory;
  for (const std::string& text : formulas) {
    const Expr written = parse_expression(text);
    theory.statements.push_back(
        {print(written), Assertion{.role = Assertion::Role::Law, .formula = resolve_law(written)}});
  }
  return prove(theory, options);
}

}  // namespace ceptor
