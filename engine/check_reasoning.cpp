#include "engine/check_reasoning.hpp"

#include <fmt/format.h>

#include "logic/algebra/threshold.hpp"
#include "reasoner/reasoner.hpp"
#include "support/deadline.hpp"
#include "support/text.hpp"

namespace ceptor::engine {
namespace {

/// For consistency, and again for all the violated claims together.
constexpr double reasoner_seconds = 1;

bool has_members(model::Model& model, const std::string& name) {
  const Theory& theory = model.theory();
  if (theory.conceptors.contains(name)) {
    const Statement& statement = theory.declaration(theory.conceptors, name);
    return statement.as<LearnedConceptor>() != nullptr ||
           (statement.as<GivenConceptor>() != nullptr && model.conceptor(name).value.greatest() >= above_half);
  }
  return theory.predicates.contains(name) &&
         theory.declaration(theory.predicates, name).as<ClassPredicates>() != nullptr;
}

}  // namespace

void ask_reasoner(SessionState& session, CheckResult& result) {
  model::Model& model = session.model();
  const Theory& theory = model.theory();
  ReasonerAnswers& answers = session.answers();
  std::optional<Reasoner> made;
  const auto reasoner = [&]() -> Reasoner& { return made ? *made : made.emplace(theory); };
  if (!answers.coherence) answers.coherence = reasoner().coherence({reasoner_seconds, session.monitor().stop});
  if (answers.coherence->is_consistent == false) {
    result.conflict = answers.coherence->conflict.axioms;
    return;
  }
  for (const EmptyConcept& empty : answers.coherence->empty) {
    if (has_members(model, empty.name)) result.forced_empty.push_back({empty.name, empty.because.axioms});
  }
  // A claim that follows from the axioms and is false of the data convicts one of the axioms that it uses.
  const Deadline deadline(reasoner_seconds, session.monitor().stop);
  for (Finding& finding : result.findings) {
    if (!finding.is_claim || finding.verdict != Verdict::Violated) continue;
    if (!answers.implied_by.contains(finding.name)) {
      if (deadline.has_passed()) continue;
      const Expr& claim = theory.declaration(theory.assertions, finding.name).as<Assertion>()->formula;
      const Entailment entailment = reasoner().entails(claim, deadline);
      const bool follows = entailment.verdict == Entailment::Verdict::Proved && !entailment.is_vacuous;
      answers.implied_by[finding.name] = follows ? entailment.uses.axioms : std::vector<std::string>();
    }
    finding.implied_by = answers.implied_by.at(finding.name);
    if (finding.implied_by.empty()) continue;
    finding.details.push_back(fmt::format("it follows from {}", listed(finding.implied_by, 20)));
  }
}

}  // namespace ceptor::engine
