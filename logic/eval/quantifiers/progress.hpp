#pragma once

#include <atomic>
#include <chrono>
#include <ctime>
#include <string>

#include "logic/eval/planner/counting.hpp"
#include "logic/eval/planner/enumerator.hpp"

namespace ceptor::eval {

/// Reports the progress of a scan. If its first quarter of a second shows that it will be long, notes an estimate.
/// The measure is the candidates that the plan tests, since a guard may let very few of them through.
class ScanProgress {
 public:
  /// This run does `share` of the plan. If some instances may cost far more than others, `trial` evaluates a batch of
  /// them and keeps nothing.
  ScanProgress(const Monitor& monitor, std::string title, const JoinPlan& plan, InstanceEstimate instances,
               double share, Enumerator::Sink trial);

  /// From any thread.
  void advance(std::uint64_t candidates);
  Enumerator::Counter counter() {
    return [this](std::uint64_t candidates) { advance(candidates); };
  }

 private:
  double elapsed() const;
  void estimate();
  double seconds_per_instance(const Batch& sample) const;

  const Monitor& monitor_;
  std::string title_;
  const JoinPlan& plan_;
  InstanceEstimate instances_;
  double share_;
  Enumerator::Sink trial_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::clock_t processor_start_ = std::clock();
  std::atomic<std::uint64_t> done_ = 0;
  std::atomic<double> candidates_ = 0;  ///< In all; 0 until it is estimated.
  std::atomic<bool> has_estimated_ = false;
};

}  // namespace ceptor::eval
