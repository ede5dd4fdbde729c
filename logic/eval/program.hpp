// A formula as straight-line code over arrays. Steps with the same key and inputs are one step, so whatever formulas
// have in common is computed once for each batch.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "logic/eval/batch.hpp"

namespace ceptor::eval {

/// An array with one number for each instance of a batch.
using Slot = std::uint32_t;

/// Outputs never overlap inputs.
using Kernel = std::function<void(const Batch& batch, std::span<const double* const> in, std::span<double* const> out)>;

class Program {
 public:
  /// The first of the step's consecutive output slots. Each machine makes a kernel of its own, which may keep state.
  Slot add(const std::string& key, std::vector<Slot> inputs, std::function<Kernel()> make_kernel, Slot outputs = 1);

  Slot add_stateless(const std::string& key, std::vector<Slot> inputs, Kernel kernel) {
    return add(key, std::move(inputs), [kernel = std::move(kernel)] { return kernel; });
  }

  Slot constant(double value);

 private:
  friend class Machine;

  struct Step {
    std::vector<Slot> inputs;
    Slot first_output, outputs;
    std::function<Kernel()> make_kernel;
  };

  std::vector<Step> steps_;
  std::vector<std::uint32_t> step_of_slot_;
  std::unordered_map<std::string, Slot> known_;
};

/// Runs the steps that some groups of slots need, one group after another, and reuses memory as soon as it can.
class Machine {
 public:
  Machine(const Program& program, const std::vector<std::vector<Slot>>& groups);

  /// Computes a group. The groups before it must have been computed for this batch, and their values are then gone.
  void compute(const Batch& batch, std::size_t group = 0);

  const double* values(Slot slot) const { return location_[slot]; }

 private:
  struct Task {
    Kernel kernel;
    std::vector<const double*> in;
    std::vector<double*> out;
  };

  static std::vector<std::vector<std::uint32_t>> schedule(const Program& program,
                                                          const std::vector<std::vector<Slot>>& groups);

  std::vector<std::vector<Task>> tasks_;
  std::vector<std::vector<double>> registers_;
  std::vector<double*> location_;
};

}  // namespace ceptor::eval
