// Runs one pass over the instances of a plan, on all cores, and tallies each quantifier that shares it.
#pragma once

#include "logic/eval/planner/join_plan.hpp"
#include "logic/eval/quantifiers/progress.hpp"
#include "logic/eval/quantifiers/tally.hpp"
#include "logic/eval/scan_options.hpp"

namespace ceptor::eval {

/// A quantifier's place in a scan.
struct ScanEntry {
  std::size_t assertion = 0;  ///< For FailingInstance.
  Scope scope;
  std::vector<TallySlots> orientations;  ///< For (x, y) and, in a mirrored scan, for (y, x).
  bool is_infimum = false;               ///< A `forall` without an aggregator.
  const Tally* earlier = nullptr;        ///< One that the result will be merged with.
};

struct CompiledScan {
  JoinPlan plan;
  Program program;
  std::vector<ScanEntry> entries;
  bool has_costly_body = false;
  /// The shard that gets the first task. It differs between scans, so that small ones do not all go to one shard.
  std::size_t first_shard = 0;
};

/// A tally for each entry, of the instances that are in the shard.
std::vector<Tally> run_scan(const CompiledScan& scan, const ScanOptions& options, ScanProgress& progress);

}  // namespace ceptor::eval
