// Runs a plan as nested loops that fill batches. Its memory is one batch for each variable.
#pragma once

#include "logic/eval/planner/join_plan.hpp"

namespace ceptor::eval {

class Enumerator {
 public:
  /// Never gets an empty batch.
  using Sink = std::function<void(const Batch& batch)>;

  /// The plan must outlive this.
  explicit Enumerator(const JoinPlan& plan);

  /// The instances that extend each of `outer`, in its order.
  void extend(const Batch& outer, const Sink& sink);

  // For an outermost binding.

  /// The values of the first variable, by which work is divided.
  static Rows first_candidates(const JoinPlan& plan);
  void run(Rows first_values, const Sink& sink);
  void run(const Sink& sink) { run(first_candidates(plan_), sink); }
  std::uint64_t count();

 private:
  void expand(std::size_t level, const Batch& parents);
  void append(std::size_t level, const Batch& parents, std::size_t parent, Rows candidates);
  void flush(std::size_t level);
  void keep_passing(std::size_t level, const double* passes);

  const JoinPlan& plan_;
  std::vector<Batch> batches_;
  std::vector<std::vector<int>> earlier_;  ///< For each loop, the variables that are bound before it.
  std::vector<std::vector<Machine>> filters_;
  std::vector<std::uint32_t> key_;
  const Sink* sink_ = nullptr;
  std::size_t depth_ = 0;  ///< The loops to run.
};

}  // namespace ceptor::eval
