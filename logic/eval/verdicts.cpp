#include "logic/eval/verdicts.hpp"

#include <fmt/format.h>

#include <memory>

#include "logic/algebra/threshold.hpp"
#include "logic/eval/assurance.hpp"
#include "logic/eval/compiler/compiler.hpp"
#include "logic/eval/explanation.hpp"
#include "logic/eval/support.hpp"
#include "logic/syntax/numbers.hpp"
#include "logic/syntax/printer.hpp"
#include "support/text.hpp"

namespace ceptor {
namespace eval {
namespace {

std::string listed_names(const std::set<std::string>& names) {
  std::vector<std::string> shortened;
  shortened.reserve(names.size());
  for (const std::string& name : names) shortened.push_back(shorten(name));
  return listed(shortened, 3);
}

void decide_by_bound(Finding& finding, const Bounded<double>& degree, std::string_view straddling) {
  const double least = reaching(*finding.bound);
  finding.verdict = degree.low >= least ? Verdict::Holds : degree.high < least ? Verdict::Violated : Verdict::Undecided;
  finding.reason = fmt::format("{} {:.6g}",
                               finding.verdict == Verdict::Holds      ? "it reaches"
                               : finding.verdict == Verdict::Violated ? "it misses"
                                                                      : fmt::format("{} either side of", straddling),
                               *finding.bound);
}

void decide_by_both_readings(Finding& finding, const Readings<double>& degrees, std::string_view straddling) {
  const bool is_above = degrees.fuzzy.value >= above_half, is_true = degrees.classical.value == 1;
  finding.verdict = Verdict::Undecided;
  if (clearly_holds(degrees)) {
    finding.verdict = Verdict::Holds;
    finding.reason = "above 1/2, and true classically";
  } else if (degrees.fuzzy.high < above_half && degrees.classical.high == 0) {
    finding.verdict = Verdict::Violated;
    finding.reason = "not above 1/2, and false classically";
  } else if (is_above != is_true) {
    finding.reason = is_above ? "above 1/2, but false classically" : "true classically, but not above 1/2";
  } else {
    finding.reason = fmt::format("{} either side of 1/2", straddling);
  }
}

/// Why the degree can settle nothing, or "".
std::string objection(const Finding& finding, const Caveats& caveats) {
  if (!caveats.unlike_data.empty()) return *caveats.unlike_data.begin();
  if (!caveats.faint_conceptors.empty()) {
    return fmt::format("the data shows no class clearly in {}", listed_names(caveats.faint_conceptors));
  }
  if (finding.bound || caveats.uncalibrated_spaces.empty()) return "";
  return fmt::format("1/2 means nothing in the space {}; state a bound", listed_names(caveats.uncalibrated_spaces));
}

std::string count_summary(const InstanceCounts& counts, const Expr& quantifier) {
  const bool is_share = quantifier.aggregator.kind == Aggregator::Kind::Share;
  const bool has_support = antecedent(quantifier.body()) != nullptr && counts.support < counts.instances;
  const std::uint64_t tested = is_share ? counts.support : counts.instances;
  const std::string among = counted(tested, "instance") + (is_share && has_support ? " in the support" : "");
  if (quantifier.op == Op::Exists) {
    const std::uint64_t passing = tested - counts.failing;
    return fmt::format("{} of {} {}", passing == 0 ? "none" : with_commas(passing), among,
                       passing > 1 ? "pass" : "passes");
  }
  return fmt::format("{} of {} {}{}", counts.failing == 0 ? "none" : with_commas(counts.failing), among,
                     counts.failing > 1 ? "fail" : "fails",
                     has_support && !is_share ? fmt::format(" (support {})", with_commas(counts.support)) : "");
}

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
  bool start(SharedScans& scans, std::size_t histogram_bins) {
    finding_.reason = statement_.as<Assertion>()->obstacle;
    if (!finding_.reason.empty()) return false;
    context_.caveats = {};
    try {
      if (formula_.is_quantifier() && !is_open(formula_)) {
        scans.add({&formula_, statement_.logic, statement_.name, finding_.bound, histogram_bins});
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

  void finish(const QuantifierResult& result) {
    const bool is_objected = decide(result.degrees);
    const InstanceCounts counts{result.tally.instances, result.tally.support, result.tally.failing};
    finding_.counts = counts;
    finding_.histogram = result.tally.histogram;
    if (counts.support == 0) {
      finding_.verdict = Verdict::Unchecked;
      finding_.reason = counts.instances == 0 ? "there is no instance to test"
                                              : fmt::format("the antecedent is above 1/2 in none of {}",
                                                            counted(counts.instances, "instance"));
      return;
    }
    if (is_universal_over_data(formula_) && is_universal_over_data(formula_.body()) && refuse_vacuous()) return;
    const std::string summary = count_summary(counts, formula_);
    const bool speaks_for_itself = finding_.verdict != Verdict::Undecided && !finding_.bound;
    if (!is_objected) finding_.reason = speaks_for_itself ? summary : finding_.reason + "; " + summary;
    if (finding_.verdict != Verdict::Holds || (counts.failing > 0 && formula_.op == Op::Forall)) {
      finding_.witnesses = witnesses(context_, formula_, statement_.logic, result);
    }
  }

  const Caveats& caveats() const { return caveats_; }

  Finding take() {
    add_assurance(context_, formula_, finding_);
    return std::move(finding_);
  }

 private:
  /// True if an objection overrides the readings.
  bool decide(const Readings<double>& degrees) {
    finding_.degree = degrees.fuzzy.value;
    finding_.bounds = {degrees.fuzzy.low, degrees.fuzzy.high};
    const std::string_view straddling =
        caveats_.has_open_quantifier ? "its bounds lie on" : "what was learned leaves it on";
    finding_.bound ? decide_by_bound(finding_, degrees.fuzzy, straddling)
                   : decide_by_both_readings(finding_, degrees, straddling);
    if (!caveats_.trained_predicates.empty()) {
      finding_.details.push_back(fmt::format("this rests on individuals that {} {} trained on",
                                             listed_names(caveats_.trained_predicates),
                                             caveats_.trained_predicates.size() > 1 ? "were" : "was"));
    }
    const std::string why_not = objection(finding_, caveats_);
    if (why_not.empty()) return false;
    finding_.verdict = Verdict::Undecided;
    finding_.reason = why_not;
    return true;
  }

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
    finding_.verdict = Verdict::Unchecked;
    finding_.reason = "its inner quantifiers have no instance, or no support";
    return true;
  }

  void finish_closed(const Readings<double>& degrees) {
    if (decide(degrees)) return;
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
};

std::vector<AssertionCheck> run_checks(Context& context, const std::vector<const Statement*>& assertions,
                                       std::size_t histogram_bins) {
  SharedScans scans(context);
  std::vector<AssertionCheck> checks;
  std::vector<std::size_t> waiting;
  for (const Statement* assertion : assertions) {
    context.monitor.check();
    context.monitor.progress("preparing axioms",
                             static_cast<double>(checks.size()) / static_cast<double>(assertions.size()), {});
    if (checks.emplace_back(context, *assertion).start(scans, histogram_bins)) waiting.push_back(checks.size() - 1);
  }
  const std::vector<QuantifierResult> results = scans.run();
  for (std::size_t i = 0; i < results.size(); ++i) checks[waiting[i]].finish(results[i]);
  return checks;
}

/// An assertion that met near spellings, such as cat and Cat, holds only if it does with those taken as one, too.
void doubt_spellings(const Context& context, const std::vector<const Statement*>& assertions,
                     const std::vector<AssertionCheck>& checks, std::vector<Finding>& findings) {
  Context merged(context.grounding(), true, context.monitor);
  merged.merges_spellings = true;
  for (std::size_t i = 0; i < findings.size(); ++i) {
    const std::set<std::string>& near = checks[i].caveats().near_spellings;
    if (near.empty() || assertions[i]->has_exact_spelling) continue;
    const std::string cause = listed({near.begin(), near.end()}, 3);
    if (findings[i].verdict != Verdict::Holds) {
      findings[i].details.push_back(cause);
      continue;
    }
    Finding other;
    try {
      other = run_checks(merged, {assertions[i]}, 0).front().take();
    } catch (const InputError& error) {
      other = {.verdict = Verdict::Undecided, .reason = error.what()};
    }
    if (other.verdict == Verdict::Holds) continue;
    findings[i].verdict = Verdict::Undecided;
    findings[i].reason = fmt::format("{}; with such spellings taken as one, {}", cause, other.reason);
    findings[i].details.emplace_back("spell them alike, or add `with spelling: exact` if they differ on purpose");
    findings[i].witnesses = std::move(other.witnesses);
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

std::vector<Finding> judge(Grounding& grounding, const std::vector<const Statement*>& assertions,
                           const Monitor& monitor, std::size_t histogram_bins) {
  eval::Context context(grounding, true, monitor);
  std::vector<eval::AssertionCheck> checks = eval::run_checks(context, assertions, histogram_bins);
  std::vector<Finding> findings;
  findings.reserve(checks.size());
  for (eval::AssertionCheck& check : checks) findings.push_back(check.take());
  eval::doubt_spellings(context, assertions, checks, findings);
  return findings;
}

}  // namespace ceptor
