#include <fmt/format.h>

#include <cstdint>

#include "cli/commands.hpp"
#include "report/check_report.hpp"
#include "report/junit.hpp"
#include "support/error.hpp"

namespace ceptor::cli {
namespace {

Status status_of(const CheckRun& run) {
  const CheckResult& result = run.result;
  if (!run.error.empty()) return Status::BadInput;
  if (result.count(Verdict::Violated) > 0 || !result.conflict.empty()) return Status::Failed;
  return result.findings.empty() || result.count(Verdict::Holds) < result.findings.size() ? Status::Undecided
                                                                                          : Status::Passed;
}

}  // namespace

std::string check_junit(const std::vector<CheckRun>& runs) {
  using Result = TestCase::Result;
  std::vector<TestCase> cases;
  for (const CheckRun& run : runs) {
    if (!run.error.empty())
      cases.push_back({run.title(), "input", Result::Error, run.error.substr(0, run.error.find('\n')), run.error});
    for (const Finding& finding : run.result.findings) {
      const Result result = finding.verdict == Verdict::Holds      ? Result::Passed
                            : finding.verdict == Verdict::Violated ? Result::Failure
                                                                   : Result::Skipped;
      const std::string worst = finding.witnesses.empty() ? "" : "; worst: " + describe(finding.witnesses.front());
      cases.push_back({run.title(), finding.name, result,
                       fmt::format("{}: {}{}", name_of(finding.verdict), finding.reason, worst),
                       fmt::format("{}", fmt::join(evidence_lines(finding, SIZE_MAX), "\n"))});
    }
    if (!run.result.conflict.empty())
      cases.push_back({run.title(), "consistency", Result::Failure, reasoner_lines(run.result).front()});
  }
  return junit_report(cases);
}

Outcome run_check(const Invocation& call) {
  const Format format = call.arguments.format;
  const std::vector<Inputs> batch = batch_inputs(call.arguments, call.monitor);
  std::vector<CheckRun> runs;
  Status status = Status::Passed;
  for (const Inputs& inputs : batch) {
    CheckRun& run = runs.emplace_back(CheckRun{inputs});
    if (batch.size() > 1)
      call.monitor.progress(run.title(), static_cast<double>(runs.size() - 1) / static_cast<double>(batch.size()), {});
    try {
      run.result = check(inputs, {.is_crisp = call.arguments.crisp, .wants_pictures = format == Format::Html});
    } catch (const InputError& error) {
      if (batch.size() == 1 && format != Format::Junit) throw;
      run.error = error.what();
      call.monitor.note(run.error);
    }
    status = worse(status, status_of(run));
  }
  switch (format) {
    case Format::Json: return {check_json(runs), status};
    case Format::Junit: return {check_junit(runs), status};
    case Format::Html: return {check_html(runs), status};
    case Format::Text: break;
  }
  return {check_text(runs, call.style), status};
}

}  // namespace ceptor::cli
