#include "logic/eval/partial_finding.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "logic/eval/decision.hpp"
#include "support/text.hpp"

namespace ceptor {
namespace eval {
namespace {

std::string count_summary(const InstanceCounts& counts, const Evidence& evidence) {
  const bool is_share = evidence.is_share;
  const bool has_support = evidence.has_antecedent && counts.support < counts.instances;
  const std::uint64_t tested = is_share ? counts.support : counts.instances;
  const std::string among = counted(tested, "instance") + (is_share && has_support ? " in the support" : "");
  if (!evidence.is_universal) {
    const std::uint64_t passing = tested - counts.failing;
    return fmt::format("{} of {} {}", passing == 0 ? "none" : with_commas(passing), among,
                       passing > 1 ? "pass" : "passes");
  }
  return fmt::format("{} of {} {}{}", counts.failing == 0 ? "none" : with_commas(counts.failing), among,
                     counts.failing > 1 ? "fail" : "fails",
                     has_support && !is_share ? fmt::format(" (support {})", with_commas(counts.support)) : "");
}

void decide_by_instances(Finding& finding, Evidence& evidence, const Caveats& caveats) {
  Tally& tally = evidence.tally;
  tally.add_skipped();
  const bool is_objected = decide(finding, tally.degrees(), caveats);
  const InstanceCounts counts{tally.instances, tally.support, tally.failing};
  finding.counts = counts;
  finding.histogram = tally.histogram;
  if (counts.support == 0) {
    finding.verdict = Verdict::Unchecked;
    finding.reason = counts.instances == 0 ? "there is no instance to test"
                                           : fmt::format("the antecedent is above 1/2 in none of {}",
                                                         counted(counts.instances, "instance"));
    return;
  }
  if (finding.verdict == Verdict::Holds && !evidence.tests_something) return mark_vacuous(finding);
  const std::string summary = count_summary(counts, evidence);
  const bool speaks_for_itself = finding.verdict != Verdict::Undecided && !finding.bound;
  if (!is_objected) finding.reason = speaks_for_itself ? summary : finding.reason + "; " + summary;
  const bool has_shown_failure = counts.failing > 0 && evidence.is_universal;
  if (finding.verdict == Verdict::Holds && !has_shown_failure) return;
  // If all that fail were skipped, those that were kept are no witnesses.
  if (counts.failing == 0 || (!tally.worst.empty() && tally.worst.front().fails()))
    finding.witnesses = std::move(evidence.witnesses);
}

void copy_assurance(Finding& finding, const std::vector<Finding>& assurances) {
  const auto assurance = std::ranges::find(assurances, finding.verdict, &Finding::verdict);
  if (assurance == assurances.end()) return;
  finding.reason += assurance->reason;
  finding.details.insert(finding.details.end(), assurance->details.begin(), assurance->details.end());
  finding.unseen = assurance->unseen;
  finding.settled_by = assurance->settled_by;
}

/// An assertion that met near spellings, such as cat and Cat, holds only if it does with those taken as one, too.
void doubt_spellings(Finding& finding, const std::set<std::string>& near, Finding other) {
  const std::string cause = listed({near.begin(), near.end()}, 3);
  if (finding.verdict != Verdict::Holds) return finding.details.push_back(cause);
  if (other.verdict == Verdict::Holds) return;
  finding.verdict = Verdict::Undecided;
  finding.reason = fmt::format("{}; with such spellings taken as one, {}", cause, other.reason);
  finding.details.emplace_back("spell them alike, or add `with spelling: exact` if they differ on purpose");
  finding.witnesses = std::move(other.witnesses);
}

/// A part that met no near spellings finds the same with them taken as one.
const PartialFinding& as_spelled_alike(const PartialFinding& part) {
  return part.with_merged_spellings.empty() ? part : part.with_merged_spellings.front();
}

}  // namespace

void Evidence::merge(const Evidence& other) {
  if (!tally.is_like(other.tally)) throw InputError("these parts are not of the same check");
  const std::vector<Instance> own = tally.worst;
  tally.merge(other.tally);
  std::vector<Witness> kept;
  for (const Instance& instance : tally.worst) {
    const auto position = [&](const std::vector<Instance>& list) -> std::size_t {
      return std::ranges::find(list, instance) - list.begin();
    };
    if (position(own) < witnesses.size()) {
      kept.push_back(std::move(witnesses[position(own)]));
    } else if (position(other.tally.worst) < other.witnesses.size()) {
      kept.push_back(other.witnesses[position(other.tally.worst)]);
    } else {
      break;
    }
  }
  witnesses = std::move(kept);
  tests_something = tests_something || other.tests_something;
}

}  // namespace eval

void PartialFinding::merge(const PartialFinding& other) {
  if (!with_merged_spellings.empty() || !other.with_merged_spellings.empty()) {
    PartialFinding alike = eval::as_spelled_alike(*this);
    alike.merge(eval::as_spelled_alike(other));
    with_merged_spellings = {std::move(alike)};
  }
  caveats.merge(other.caveats);
  if (evidence && other.evidence) return evidence->merge(*other.evidence);
  // A part that could not test the assertion speaks for the whole.
  if (other.evidence || (!evidence && finding.reason <= other.finding.reason)) return;
  finding = other.finding;
  evidence.reset();
}

bool PartialFinding::is_settled_by_instances() const {
  if (!evidence || !eval::objection(finding, caveats).empty()) return false;
  if (with_merged_spellings.empty()) return true;
  const PartialFinding& alike = with_merged_spellings.front();
  return alike.evidence && alike.failing() - alike.known_failures() == 0;
}

void PartialFinding::for_each_witness(const std::function<void(Witness&)>& change) {
  if (evidence) std::ranges::for_each(evidence->witnesses, change);
  for (PartialFinding& alike : with_merged_spellings) alike.for_each_witness(change);
}

Finding conclude(PartialFinding whole) {
  Finding finding = std::move(whole.finding);
  if (whole.evidence) {
    eval::decide_by_instances(finding, *whole.evidence, whole.caveats);
    eval::copy_assurance(finding, whole.evidence->assurances);
  }
  for (PartialFinding& alike : whole.with_merged_spellings)
    eval::doubt_spellings(finding, whole.caveats.near_spellings, conclude(std::move(alike)));
  return finding;
}

}  // namespace ceptor
