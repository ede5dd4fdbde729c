// The reports of `check`. Each format is a function of the runs.
#pragma once

#include <string>
#include <vector>

#include "ceptor/report.hpp"
#include "report/layout.hpp"

namespace ceptor::report {

std::string check_text(const std::vector<CheckRun>& runs, const Style& style);
std::string check_json(const std::vector<CheckRun>& runs);
std::string check_html(const std::vector<CheckRun>& runs);

// Wording that the formats share.

/// To three decimals, but never rounded to 0 or 1; "-" if there is none.
std::string brief_degree(std::optional<double> degree);
/// "x = a (scores.csv:2), y = b (scores.csv:3)"
std::string describe(const Witness& witness);
/// What stands under a verdict: its place, its details, and the first `most` witnesses with their subformulas.
std::vector<std::string> evidence_lines(const Finding& finding, std::size_t most);
/// What the reasoner found.
std::vector<std::string> reasoner_lines(const CheckResult& result);
/// "7 hold, 1 violated; satisfaction 0.034"
std::string summary_line(const CheckResult& result);

}  // namespace ceptor::report
