// Runs a plan as nested loops that fill batches. Its memory is a few batches for each variable.
#pragma once

#include "logic/eval/planner/join_plan.hpp"

namespace ceptor::eval {

/// What a sample tells of a plan. It depends on the data alone.
struct Survey {
  double instances = 0;
  double candidates = 0;  ///< Of all loops, before their filters: a measure of the work.
  Batch sample;           ///< Spread evenly over the instances.
};

class Enumerator {
 public:
  /// Never gets an empty batch.
  using Sink = std::function<void(const Batch& batch)>;
  /// Is told of candidates that have been dealt with.
  using Counter = std::function<void(std::uint64_t candidates)>;

  /// The plan must outlive this.
  explicit Enumerator(const JoinPlan& plan, Counter counter = {});

  /// The instances that extend each of `outer`, in its order. Without a shortlist, rows ascend.
  void extend(const Batch& outer, const Sink& sink);

  // For an outermost binding.

  /// The values of the first variable, by which work is divided.
  static Rows first_candidates(const JoinPlan& plan);
  void run(Rows first_values, const Sink& sink);
  void run(const Sink& sink) { run(first_candidates(plan_), sink); }
  std::uint64_t count();
  Survey survey();

 private:
  struct Level {
    Batch batch;
    std::vector<int> earlier;  ///< The variables that are bound before it.
    std::vector<Seeker> seekers = {};
    std::vector<Machine> filters = {};
    Shortlist shortlist = {};
    std::vector<Row> gathered = {};
  };

  void for_each_parent(std::size_t level, const Batch& parents, const CandidateSink& sink);
  void expand(std::size_t level, const Batch& parents);
  void append(std::size_t level, const Batch& parents, std::size_t parent, Rows candidates);
  void flush(std::size_t level);
  void apply_filters(std::size_t level);

  const JoinPlan& plan_;
  Counter counter_;
  std::vector<Level> levels_;
  const Sink* sink_ = nullptr;
  std::size_t depth_ = 0;  ///< The loops to run.
};

}  // namespace ceptor::eval
