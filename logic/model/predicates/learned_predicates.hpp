// The `rwtn`, `ntn` and `linear` symbols of a theory: trained on first use, or loaded from a model.
#pragma once

#include <cstdint>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <span>

#include "logic/eval/grounding.hpp"
#include "logic/model/predicates/summary.hpp"
#include "support/monitor.hpp"

namespace ceptor {

class LearnedPredicates {
 public:
  /// Refuses bad options, and opens no data. `grounding.theory()` must be ready, and `grounding` must outlive this.
  LearnedPredicates(Grounding& grounding, std::uint64_t seed, Monitor monitor);
  ~LearnedPredicates();

  /// Serves Grounding::learned_atom. Training calls back into the grounding, and through it may come here again.
  LearnedAtom atom(const Expr& atom, std::span<const Subset* const> ranges);

  /// Trains if need be. It is empty for a theory that learns no predicate or function.
  const TrainingSummary& summary();

  /// Trains if need be, and gives all that `load` needs, with arrays as binary values.
  nlohmann::json save();

  /// Takes the place of training. Throws InputError or nlohmann::json::exception if `saved` does not fit the theory.
  void load(const nlohmann::json& saved);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace ceptor
