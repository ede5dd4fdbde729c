// Runs circuits on a batch. The mask of a test is made when a circuit first needs it, and then serves all.
#pragma once

#include "logic/eval/compiler/circuits.hpp"
#include "logic/eval/compiler/mask.hpp"

namespace ceptor::eval {

class CircuitMachine {
 public:
  /// Beyond this many instances, it is quicker to compute a whole batch than to pick them out.
  static constexpr std::size_t most_picked = batch_capacity / 8;

  /// When a circuit or a cone is run, the machine must hold its leaves. Both must outlive this.
  CircuitMachine(const Circuits& circuits, const Machine& machine);

  /// Forgets the last batch.
  void start(const Batch& batch);
  const Mask& everything() const { return everything_; }

  /// Sets `result` to the instances of `among` for which the circuit gives `answer`, and counts them.
  std::size_t select(Circuit circuit, bool answer, const Mask& among, Mask& result, std::size_t rung = 0);

  // Each result is valid until the next call of any function.

  /// The degree of each instance of the batch.
  const double* degrees(Cone cone);
  /// The degrees of at most `most_picked` instances, in their order.
  const double* degrees(Cone cone, std::span<const std::uint32_t> instances);

 private:
  void run_test(std::size_t index);
  template <class ReadLeaf>
  const double* run_cone(Cone cone, std::size_t count, std::size_t stride, const ReadLeaf& read_leaf);

  const Circuits& circuits_;
  const Machine& machine_;
  std::size_t size_ = 0;
  std::uint32_t batch_ = 0;
  Mask everything_{};
  std::vector<std::uint32_t> tested_in_;  ///< For each test, the batch that its mask is of.
  std::vector<Mask> masks_, saved_;
  std::vector<double> registers_;
  std::vector<const double*> values_;  ///< Of a cone's nodes.
  Positions positions_{};
};

}  // namespace ceptor::eval
