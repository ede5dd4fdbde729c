// `check`: a verdict for each axiom on the data, and what the reasoner has to add.
#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "engine/commands.hpp"
#include "engine/crisp_check.hpp"
#include "engine/links.hpp"
#include "logic/algebra/threshold.hpp"
#include "logic/eval/inclusions.hpp"
#include "logic/eval/verdicts.hpp"
#include "reasoner/reasoner.hpp"
#include "support/deadline.hpp"
#include "support/text.hpp"

namespace ceptor::engine {
namespace {

constexpr std::size_t histogram_bins = 20, most_pictured_conceptors = 60;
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

/// Asks the reasoner only what the session has not asked it yet.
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

/// If there are too many, those of failing axioms come first.
std::vector<std::string> pictured_conceptors(const Theory& theory, const std::vector<const Statement*>& assertions,
                                             const std::vector<Finding>& findings) {
  std::set<std::string> used, suspect;
  for (std::size_t i = 0; i < assertions.size(); ++i) {
    if (!findings[i].degree) continue;
    for_each_part(unfold_definitions(assertions[i]->as<Assertion>()->formula, theory), [&](const Expr& part) {
      if (part.op != Op::Conceptor) return;
      used.insert(part.text);
      if (findings[i].verdict != Verdict::Holds) suspect.insert(part.text);
    });
  }
  std::vector<std::string> names = conceptors_with_data(theory);
  std::erase_if(names, [&](const std::string& name) { return !used.contains(name); });
  if (names.size() > most_pictured_conceptors) {
    std::stable_partition(names.begin(), names.end(), [&](const std::string& name) { return suspect.contains(name); });
    names.resize(most_pictured_conceptors);
  }
  return names;
}

}  // namespace

CheckResult check(SessionState& session, const CheckOptions& options) {
  model::Model& model = session.model();
  const std::vector<const Statement*> assertions = testable_statements(model.theory());
  CheckResult result{judge(model, assertions, session.monitor(), options.wants_pictures ? histogram_bins : 0)};
  if (options.wants_pictures) {
    result.links = links_of(assertions);
    result.inclusions =
        inclusion_tables(model, pictured_conceptors(model.theory(), assertions, result.findings), session.monitor());
  }
  if (options.is_crisp) {
    read_crisply(model, assertions, result.findings, session.monitor());
  } else {
    ask_reasoner(session, result);
  }
  result.recognition = model.recognition();
  result.notes = model.notes();
  return result;
}

}  // namespace ceptor::engine
