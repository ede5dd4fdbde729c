#include "engine/check_reasoning.hpp"

#include <fmt/format.h>

#include "logic/algebra/threshold.hpp"
#include "reasoner/reasoner.hpp"
#include "support/deadline.hpp"
#include "support/text.hpp"

namespace ceptor::engine {
namespace {

/// For consistency, and again for all the violated claims together. Steps are counted and
/// not seconds, so that no result depends on the machine or its load.
constexpr std::uint64_t reasoner_steps = 3'000'000;
constexpr std::string_view out_of_steps = "the steps ran out";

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
  if (!answers.coherence) {
    const Deadline deadline = Deadline::after_steps(reasoner_steps, session.monitor().stop);
    answers.coherence = reasoner().coherence(deadline);
    std::string& gap = answers.coherence->gap;
    if (!gap.empty() && deadline.has_run_short()) gap = out_of_steps;
  }
  if (answers.coherence->gap == out_of_steps) {
    result.notes.push_back(fmt::format(
        "the reasoner used up its steps before it could tell whether {}; `ceptor reason` goes on for longer",
        answers.coherence->is_consistent ? "each concept can have members" : "the axioms are consistent"));
  }
  if (answers.coherence->is_consistent == false) {
    result.conflict = answers.coherence->conflict.axioms;
    return;
  }
  for (const EmptyConcept& empty : answers.coherence->empty) {
    if (has_members(model, empty.name)) result.forced_empty.push_back({empty.name, empty.because.axioms});
  }
  // A claim that follows from the axioms and is false of the data convicts one of the axioms that it uses.
  const Deadline deadline = Deadline::after_steps(reasoner_steps, session.monitor().stop);
  std::vector<std::string> untraced;
  for (Finding& finding : result.findings) {
    if (!finding.is_claim || finding.verdict != Verdict::Violated) continue;
    if (!answers.implied_by.contains(finding.name)) {
      const Expr& claim = theory.declaration(theory.assertions, finding.name).as<Assertion>()->formula;
      const Entailment entailment = deadline.has_passed() ? Entailment() : reasoner().entails(claim, deadline);
      if (entailment.verdict == Entailment::Verdict::Unknown && deadline.has_passed()) {
        untraced.push_back(quote(finding.name));
        continue;
      }
      const bool follows = entailment.verdict == Entailment::Verdict::Proved && !entailment.is_vacuous;
      answers.implied_by[finding.name] = follows ? entailment.uses.axioms : std::vector<std::string>();
    }
    finding.implied_by = answers.implied_by.at(finding.name);
    if (finding.implied_by.empty()) continue;
    finding.details.push_back(fmt::format("it follows from {}", listed(finding.implied_by, 20)));
  }
  if (untraced.empty()) return;
  result.notes.push_back(fmt::format(
      "the reasoner used up its steps before it could trace {} to axioms; `ceptor prove` goes on for longer",
      listed(untraced, 4)));
}

}  // namespace ceptor::engine
