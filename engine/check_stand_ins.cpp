#include "engine/check_stand_ins.hpp"

#include <fmt/format.h>

#include <optional>

#include "engine/crisp_check.hpp"
#include "logic/eval/verdicts.hpp"
#include "logic/owl/weakening.hpp"
#include "logic/syntax/printer.hpp"
#include "support/text.hpp"

namespace ceptor::engine {
namespace {

std::optional<Finding> violation_of(const Expr& consequence, Statement statement, Grounding& grounding, bool is_crisp,
                                    std::size_t histogram_bins, const Monitor& monitor) try {
  std::get<Assertion>(statement.form).formula = consequence;
  std::vector<Finding> judged = judge(grounding, {&statement}, monitor, histogram_bins);
  if (is_crisp) read_crisply(grounding, {&statement}, judged, monitor);
  return judged.front().verdict == Verdict::Violated ? std::optional(std::move(judged.front())) : std::nullopt;
} catch (const InputError&) {  // Without its stand-ins it may have no space, as `x in 1` has none.
  return std::nullopt;
}

}  // namespace

void doubt_stand_ins(Grounding& grounding, const std::vector<const Statement*>& assertions,
                     std::vector<Finding>& findings, bool is_crisp, const Monitor& monitor) {
  const Theory& theory = grounding.theory();
  for (std::size_t i = 0; i < assertions.size() && !theory.ontologies.empty(); ++i) {
    Finding& finding = findings[i];
    if (finding.verdict != Verdict::Violated) continue;
    const owl::Weakening weakening = owl::weakening_of(*assertions[i], theory);
    if (weakening.classes.empty()) continue;

    std::vector<std::string> names;
    for (const std::string& name : weakening.classes) names.push_back(quote(name));
    finding.verdict = Verdict::Undecided;
    finding.reason =
        fmt::format("it fails with stand-ins, which may miss members; data for {} would settle it", listed(names, 4));
    for (const Expr& consequence : weakening.consequences) {
      std::optional<Finding> violation =
          violation_of(consequence, *assertions[i], grounding, is_crisp, finding.histogram.size(), monitor);
      if (!violation) continue;
      violation->formula = finding.formula;
      finding = std::move(*violation);
      finding.details.push_back("it implies " + print(consequence));
      break;
    }
  }
}

}  // namespace ceptor::engine
