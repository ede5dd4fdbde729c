// Holds a finding against the naive evaluator: its degree, counts, verdict and witnesses.
#pragma once

#include "logic/eval/support.hpp"
#include "tests/eval/naive.hpp"
#include "tests/eval/toy_grounding.hpp"
#include "tests/harness/harness.hpp"

namespace ceptor::testing {

inline void compare_with_naive(ToyGrounding& grounding, const Statement& axiom, const Finding& finding) {
  INFO(print(axiom));
  const Expr formula = eval::with_antecedents(axiom.as<Assertion>()->formula, grounding.theory(), axiom.logic);
  NaiveEvaluator naive(grounding, axiom.logic);
  const NaiveEvaluator::Reading expected = naive.read(formula);
  InstanceCounts counts;
  std::vector<double> worst;
  for (const NaiveEvaluator::Instance& instance : naive.instances(formula)) {
    const bool fails =
        !instance.body.is_true && (instance.is_in_support || formula.aggregator.kind != Aggregator::Kind::Share);
    counts = {counts.instances + 1, counts.support + instance.is_in_support, counts.failing + fails};
    if (fails) worst.push_back(instance.body.degree);
  }
  CHECK(*finding.degree == Approx(expected.degree).margin(1e-7));
  CHECK(finding.counts->instances == counts.instances);
  CHECK(finding.counts->support == counts.support);
  CHECK(finding.counts->failing == counts.failing);
  const bool is_above = expected.degree > 0.5 + 1e-12;
  const Verdict verdict = is_above != expected.is_true ? Verdict::Undecided
                          : is_above                   ? Verdict::Holds
                                                       : Verdict::Violated;
  const bool may_be_vacuous_within = verdict == Verdict::Holds && formula.body().op == Op::Forall;
  if (!may_be_vacuous_within || finding.verdict != Verdict::Unchecked) {
    CHECK(finding.verdict == (counts.support == 0 ? Verdict::Unchecked : verdict));
  }
  if (formula.op == Op::Forall && counts.failing > 0 && counts.support > 0 && finding.verdict != Verdict::Unchecked) {
    REQUIRE(finding.witnesses.size() == std::min<std::size_t>(counts.failing, 5));
    std::sort(worst.begin(), worst.end());
    for (std::size_t k = 0; k < finding.witnesses.size(); ++k) {
      CHECK(finding.witnesses[k].degree == Approx(worst[k]).margin(1e-7));
      CHECK(finding.witnesses[k].parts[0].degree == Approx(worst[k]).margin(1e-7));
    }
  }
}

}  // namespace ceptor::testing
