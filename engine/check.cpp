#include "engine/check.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <set>

#include "engine/crisp_check.hpp"
#include "engine/load.hpp"
#include "logic/algebra/threshold.hpp"
#include "logic/eval/verdicts.hpp"
#include "prover/reasoner/reasoner.hpp"
#include "support/text.hpp"

namespace ceptor {
namespace {

constexpr std::size_t histogram_bins = 20, most_pictured_conceptors = 60;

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
