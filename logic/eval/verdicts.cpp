#include "logic/eval/verdicts.hpp"

#include <fmt/format.h>

#include <memory>

#include "logic/algebra/threshold.hpp"
#include "logic/eval/assurance.hpp"
#include "logic/eval/compiler/compiler.hpp"
#include "logic/eval/decision.hpp"
#include "logic/eval/explanation.hpp"
#include "logic/eval/support.hpp"
#include "logic/syntax/numbers.hpp"
#include "logic/syntax/printer.hpp"
#include "support/text.hpp"

namespace ceptor {
namespace eval {
namespace {

/// `not exists x: F` as `forall x: not F`, and the reverse, so that it has counts and witnesses.
Expr with_quantifier_first(Expr formula) {
  if (formula.op != Op::Not) return formula;
  Expr& inner = formula.args[0];
  if (!inner.is_quantifier() || is_open(inner) || inner.aggregator.is_soft()) return formula;
  inner.op = inner.op == Op::Forall ? Op::Exists : Op::Forall;
  inner.args[0] = node(Op::Not, {inner.body()});
  return std::move(inner);
}

bool is_universal_over_data(const Expr& formula) { return formula.op == Op::Forall && !is_open(formula); }

/// Above 1/2 exactly if the innermost of some directly nested `forall`s has an instance in its support.
Expr has_support(const Expr& formula) {
  if (!is_universal_over_data(formula))
    return antecedent(formula) != nullptr ? *antecedent(formula) : leaf(Op::Degree, "1");
  Expr some = quantified(Op::Exists, formula.variables, has_support(formula.body()));
  if (formula.guard() != nullptr) some.args.push_back(*formula.guard());
  return some;
}

/// One assertion on its way to a finding.
class AssertionCheck {
 public:
  AssertionCheck(Context& context, const Statement& statement)
      : context_(context),
        statement_(statement),
        tested_(std::make_unique<const Expr>(with_antecedents(with_quantifier_first(statement.as<Assertion>()->formula),
                                                              context.theory(), statement.logic))),
        formula_(*tested_),
        finding_(blank_finding(statement)) {}

  /// True if it has added a request to the scans, and waits for the result.
  bool start(SharedScans& scans, std::size_t index, const PartialFinding* earlier) {
    finding_.reason = statement_.as<Assertion>()->obstacle;
    if (!finding_.reason.empty()) return false;
    context_.caveats = {};
    try {
      if (formula_.is_quantifier() && !is_open(formula_)) {
        scans.add({&formula_, statement_.logic, statement_.name, finding_.bound, index,
                   earlier != nullptr && earlier->evidence ? &earlier->evidence->tally : nullptr});
        caveats_ = context_.caveats;
        return true;
      }
      const Readings<double> degrees = evaluate_closed(context_, formula_, statement_.logic);
      caveats_ = context_.caveats;
      finish_closed(degrees);
    } catch (const Ungrounded& missing) {
      finding_.reason = missing.reason();
    }
    return false;
  }

  void finish(QuantifierResult result, const ScanOptions& options) {
    // A whole run knows its verdict by now. So does a part of an infimum that does not hold.
    const auto holds = [&] {
      Finding trial{.bound = finding_.bound};
      decide(trial, result.tally.degrees(), caveats_);
      return trial.verdict == Verdict::Holds;
    };
    Evidence& evidence = evidence_.emplace(Evidence{.is_universal = formula_.op == Op::Forall,
                                                    .is_share = formula_.aggregator.kind == Aggregator::Kind::Share,
                                                    .has_antecedent = antecedent(formula_.body()) != nullptr});
    if (evidence.is_universal && is_universal_over_data(formula_.body()) &&
        ((!options.is_whole() && formula_.aggregator.is_soft()) || holds())) {
      const Expr some = has_support(formula_);
      SharedScans scans(context_, {.shard = options.shard, .shards = options.shards});
      scans.add({&some, statement_.logic, statement_.name});
      evidence.tests_something = scans.run().front().tally.degrees().fuzzy.value >= above_half;
    }
    if (!options.is_whole() || (result.tally.failing > 0 && evidence.is_universal) || !holds())
      evidence.witnesses = witnesses(context_, formula_, statement_.logic, result);
    for (const Verdict verdict : {Verdict::Holds, Verdict::Undecided}) {
      Finding assurance{.verdict = verdict};
      add_assurance(context_, formula_, assurance);
      if (assurance.unseen || !assurance.details.empty()) evidence.assurances.push_back(std::move(assurance));
    }
    evidence.tally = std::move(result.tally);
  }

  PartialFinding take() {
    if (!evidence_) add_assurance(context_, formula_, finding_);
    return {std::move(finding_), std::move(evidence_), std::move(caveats_)};
  }

 private:
  /// Nested or joined by `and`, universal quantifiers that test nothing are no more a pass than one alone.
  bool refuse_vacuous() {
    if (finding_.verdict != Verdict::Holds) return false;
    const std::vector<const Expr*> parts = conjuncts(formula_);
    std::vector<std::string> vacuous;
    for (const Expr* part : parts) {
      if (is_universal_over_data(*part) &&
          evaluate_closed(context_, has_support(*part), statement_.logic).fuzzy.value < above_half) {
        vacuous.push_back(fmt::format("nothing was tested by {}", shorten(print(*part), 100)));
      }
    }
    if (vacuous.size() < parts.size()) {
      finding_.details.insert(finding_.details.end(), vacuous.begin(), vacuous.end());
      return false;
    }
    mark_vacuous(finding_);
    return true;
  }

  void finish_closed(const Readings<double>& degrees) {
    if (decide(finding_, degrees, caveats_)) return;
    if (formula_.is_quantifier()) return finish_open();
    if (refuse_vacuous() || finding_.verdict == Verdict::Holds) return;
    finding_.parts = closed_parts(context_, formula_, statement_.logic);
    const Faults faults = inclusion_faults(context_, formula_, finding_.bound);
    if (faults.summary.empty()) return;
    const bool speaks_for_itself = finding_.verdict == Verdict::Violated && !finding_.bound;
    finding_.reason = speaks_for_itself ? faults.summary : finding_.reason + ": " + faults.summary;
    finding_.details.insert(finding_.details.begin(), faults.details.begin(), faults.details.end());
  }

  /// Such a quantifier has no classical reading, and its data or its guard may let nothing through.
  void finish_open() {
    for (const Variable& variable : formula_.variables) {
      if (variable.data.empty() || !context_.data(variable.data, formula_.place).rows.empty()) continue;
      finding_.verdict = Verdict::Unchecked;
      finding_.reason = "there is no instance to test";
      return;
    }
    if (!finding_.bound && finding_.verdict != Verdict::Undecided) {
      finding_.reason =
          finding_.verdict == Verdict::Holds ? "its bounds lie above 1/2" : "its bounds do not lie above 1/2";
    }
    if (formula_.guard() == nullptr) return;
    const Expr some = quantified(Op::Exists, formula_.variables, *formula_.guard());
    const Bounded<double> best = evaluate_closed(context_, some, statement_.logic).fuzzy;
    if (best.low >= above_half) return;
    finding_.verdict = best.high < above_half ? Verdict::Unchecked : Verdict::Undecided;
    finding_.reason = best.high < above_half ? "nothing passes the guard" : "perhaps nothing passes the guard";
  }

  Context& context_;
  const Statement& statement_;
  std::unique_ptr<const Expr> tested_;
  const Expr& formula_;
  Finding finding_;
  Caveats caveats_;
  std::optional<Evidence> evidence_;
};

std::vector<PartialFinding> run_checks(Context& context, const std::vector<const Statement*>& assertions,
                                       const ScanOptions& options, std::span<const PartialFinding> earlier) {
  SharedScans scans(context, options);
  std::vector<AssertionCheck> checks;
  checks.reserve(assertions.size());
  std::vector<std::size_t> waiting;
  for (std::size_t i = 0; i < assertions.size(); ++i) {
    context.monitor.check();
    if (!options.piece)
      context.monitor.progress("preparing axioms", static_cast<double>(i) / static_cast<double>(assertions.size()), {});
    // A part without near spellings stands in for its second check too, which has other cutoffs.
    const bool has_earlier = !earlier.empty() && earlier[i].with_merged_spellings.empty();
    if (checks.emplace_back(context, *assertions[i]).start(scans, i, has_earlier ? &earlier[i] : nullptr))
      waiting.push_back(i);
  }
  std::vector<QuantifierResult> results = scans.run();
  for (std::size_t i = 0; i < results.size(); ++i) checks[waiting[i]].finish(std::move(results[i]), options);
  std::vector<PartialFinding> parts;
  parts.reserve(checks.size());
  for (AssertionCheck& check : checks) parts.push_back(check.take());
  return parts;
}

/// Checks again, with near spellings such as cat and Cat taken as one, the assertions that met some.
void check_merged_spellings(const Context& context, const std::vector<const Statement*>& assertions,
                            const ScanOptions& options, std::vector<PartialFinding>& parts) {
  Context merged(context.grounding(), true, context.monitor);
  merged.merges_spellings = true;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    if (parts[i].caveats.near_spellings.empty() || assertions[i]->has_exact_spelling) continue;
    ScanOptions again{options.histogram_bins, options.shard, options.shards, options.piece};
    if (options.is_known) {
      again.is_known = [&](FailingInstance failure) {
        failure.assertion = i;
        return options.is_known(failure);
      };
    }
    try {
      parts[i].with_merged_spellings = run_checks(merged, {assertions[i]}, again, {});
    } catch (const InputError& error) {
      parts[i].with_merged_spellings = {PartialFinding{{.verdict = Verdict::Undecided, .reason = error.what()}}};
    }
  }
}

}  // namespace
}  // namespace eval

std::vector<const Statement*> testable_statements(const Theory& theory) {
  std::vector<const Statement*> testable;
  for (const Statement& statement : theory.statements) {
    const auto* assertion = statement.as<Assertion>();
    if (assertion != nullptr &&
        (assertion->role == Assertion::Role::Axiom || assertion->role == Assertion::Role::Claim))
      testable.push_back(&statement);
  }
  return testable;
}

Finding blank_finding(const Statement& assertion) {
  const Assertion& form = *assertion.as<Assertion>();
  Finding finding{assertion.name, form.obstacle.empty() ? print(form.formula) : "", assertion.place.file(),
                  assertion.place.line(), form.role == Assertion::Role::Claim};
  if (form.bound) finding.bound = rounded_number(*form.bound);
  return finding;
}

std::vector<PartialFinding> judge_part(Grounding& grounding, const std::vector<const Statement*>& assertions,
                                       const Monitor& monitor, const ScanOptions& options,
                                       std::span<const PartialFinding> earlier) {
  eval::Context context(grounding, true, monitor);
  std::vector<PartialFinding> parts = eval::run_checks(context, assertions, options, earlier);
  eval::check_merged_spellings(context, assertions, options, parts);
  return parts;
}

std::vector<Finding> judge(Grounding& grounding, const std::vector<const Statement*>& assertions,
                           const Monitor& monitor, std::size_t histogram_bins) {
  std::vector<Finding> findings;
  findings.reserve(assertions.size());
  for (PartialFinding& whole : judge_part(grounding, assertions, monitor, {histogram_bins}))
    findings.push_back(conclude(std::move(whole)));
  return findings;
}

}  // namespace ceptor
