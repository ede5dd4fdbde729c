#include "engine/check.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <set>

#include "engine/crisp_check.hpp"
#include "engine/load.hpp"
#include "logic/algebra/threshold.hpp"
#include "logic/eval/verdicts.hpp"
#include "reasoner/reasoner.hpp"
#include "support/text.hpp"

namespace ceptor {
namespace {

constexpr std::size_t histogram_bins = 20, most_pictured_conceptors = 60;
/// For consistency, and again for all the violated claims together.
constexpr double reasoner_seconds = 1;

bool has_members(Model& model, const std::string& name) {
  const Theory& theory = model.theory();
  if (theory.conceptors.contains(name)) {
    const Statement& statement = theory.declaration(theory.conceptors, name);
    return statement.as<LearnedConceptor>() != nullptr ||
           (statement.as<GivenConceptor>() != nullptr && model.conceptor(name).value.greatest() >= above_half);
  }
  return theory.predicates.contains(name) &&
         theory.declaration(theory.predicates, name).as<ClassPredicates>() != nullptr;
}

/// A claim that follows from the axioms and is false of the data convicts one of the axioms that it uses.
void trace_claims(Reasoner& reasoner, const Theory& theory, std::vector<Finding>& findings) {
  using Clock = std::chrono::steady_clock;
  const Clock::time_point start = Clock::now();
  for (Finding& finding : findings) {
    const double left = reasoner_seconds - std::chrono::duration<double>(Clock::now() - start).count();
    if (!finding.is_claim || finding.verdict != Verdict::Violated || left <= 0) continue;
    const Entailment entailment =
        reasoner.entails(theory.declaration(theory.assertions, finding.name).as<Assertion>()->formula, left);
    if (entailment.verdict != Entailment::Verdict::Proved || entailment.is_vacuous || entailment.uses.axioms.empty())
      continue;
    finding.implied_by = entailment.uses.axioms;
    finding.details.push_back(fmt::format("it follows from {}", listed(finding.implied_by, 20)));
  }
}

void ask_reasoner(Model& model, CheckResult& result) {
  Reasoner reasoner(model.theory());
  const Coherence coherence = reasoner.coherence(reasoner_seconds);
  if (coherence.is_consistent == false) {
    result.conflict = coherence.conflict.axioms;
    return;
  }
  for (const EmptyConcept& empty : coherence.empty) {
    if (has_members(model, empty.name)) result.forced_empty.push_back({empty.name, empty.because.axioms});
  }
  trace_claims(reasoner, model.theory(), result.findings);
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

std::size_t CheckResult::count(Verdict verdict) const {
  return std::count_if(findings.begin(), findings.end(), [&](const Finding& f) { return f.verdict == verdict; });
}

CheckResult check(const Inputs& inputs, const CheckOptions& options) {
  const std::unique_ptr<Model> model = load_model(inputs);
  const std::vector<const Statement*> assertions = testable_statements(model->theory());
  CheckResult result{judge(*model, assertions, inputs.monitor, options.wants_pictures ? histogram_bins : 0)};
  if (options.wants_pictures) {
    result.links = links_of(assertions);
    result.inclusions =
        inclusion_tables(*model, pictured_conceptors(model->theory(), assertions, result.findings), inputs.monitor);
  }
  if (options.is_crisp) {
    read_crisply(*model, assertions, result.findings);
  } else {
    ask_reasoner(*model, result);
  }
  result.recognition = model->recognition();
  result.notes = model->notes();
  return result;
}

std::optional<double> satisfaction(const std::vector<Finding>& findings) {
  double count = 0, reciprocals = 0;
  for (const Finding& finding : findings) {
    if (!finding.degree) continue;
    ++count;
    reciprocals += 1 / *finding.degree;
  }
  return count == 0 ? std::nullopt : std::optional(count / reciprocals);
}

}  // namespace ceptor
