// `check`: a verdict for each axiom on the data, and what the reasoner has to add.
#include <algorithm>
#include <set>

#include "engine/check_reasoning.hpp"
#include "engine/commands.hpp"
#include "engine/crisp_check.hpp"
#include "engine/links.hpp"
#include "logic/eval/inclusions.hpp"
#include "logic/eval/verdicts.hpp"

namespace ceptor::engine {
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
