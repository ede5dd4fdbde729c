#include <algorithm>

#include "ceptor/report.hpp"

namespace ceptor::report {
namespace {

Status worse(Status a, Status b) {
  for (const Status status : {Status::BadInput, Status::Failed, Status::Undecided}) {
    if (a == status || b == status) return status;
  }
  return Status::Passed;
}

template <class Item, class StatusOf>
Status worst_of(const std::vector<Item>& items, const StatusOf& status_of_one) {
  Status status = items.empty() ? Status::Undecided : Status::Passed;
  for (const Item& item : items) status = worse(status, status_of_one(item));
  return status;
}

Status decided(bool passes, bool fails) { return passes ? Status::Passed : fails ? Status::Failed : Status::Undecided; }

}  // namespace

Status status_of(const CheckResult& result) {
  if (!result.conflict.empty()) return Status::Failed;
  if (result.has_tested_nothing()) return Status::Undecided;
  return worst_of(result.findings, [](const Finding& finding) {
    return decided(finding.passes(), finding.verdict == Verdict::Violated);
  });
}

Status status_of(const std::vector<CheckRun>& runs) {
  return worst_of(runs,
                  [](const CheckRun& run) { return run.error.empty() ? status_of(run.result) : Status::BadInput; });
}

Status status_of(const ProveRun& run) {
  if (!run.bad_files.empty()) return Status::BadInput;
  return worst_of(run.results,
                  [](const ProveResult& result) { return decided(result.is_proved(), result.is_refuted()); });
}

Status status_of(const std::vector<ReplayedProof>& replays) {
  return worst_of(replays, [](const ReplayedProof& one) {
    return decided(one.verdict == ReplayedProof::Verdict::Valid, one.verdict == ReplayedProof::Verdict::Invalid);
  });
}

Status status_of(const Reasoning& reasoning) {
  if (reasoning.is_consistent() == false || !reasoning.crisp.empty.empty()) return Status::Failed;
  const bool had_nothing = reasoning.axioms == 0 && reasoning.crisp.inclusions.empty();
  return reasoning.is_complete() && !had_nothing ? Status::Passed : Status::Undecided;
}

}  // namespace ceptor::report
