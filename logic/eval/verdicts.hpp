// From degrees to verdicts.
#pragma once

#include <vector>

#include "ceptor/check.hpp"
#include "logic/eval/grounding.hpp"
#include "logic/eval/partial_finding.hpp"
#include "logic/eval/scan_options.hpp"
#include "support/monitor.hpp"

namespace ceptor {

/// The axioms and claims of a theory.
std::vector<const Statement*> testable_statements(const Theory& theory);

/// A finding with the statement's name, text and place, and no verdict yet.
Finding blank_finding(const Statement& assertion);

/// What the options' shard or piece shows of each assertion, in order. If the result will be merged with `earlier`,
/// passing that saves work.
std::vector<PartialFinding> judge_part(Grounding& grounding, const std::vector<const Statement*>& assertions,
                                       const Monitor& monitor, const ScanOptions& options,
                                       std::span<const PartialFinding> earlier = {});

/// A finding for each assertion, in order. With `histogram_bins`, each outermost quantifier gets a histogram.
std::vector<Finding> judge(Grounding& grounding, const std::vector<const Statement*>& assertions,
                           const Monitor& monitor = {}, std::size_t histogram_bins = 0);

}  // namespace ceptor
