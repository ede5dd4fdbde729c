// Tallies a plain `forall` from bit masks. Counts need only the masks. The degree and the witnesses need only the few
// instances that may be worse than those found so far, and a bound sifts those out. The tally is exactly the one that
// computing every degree gives.
#pragma once

#include "logic/eval/compiler/circuit_machine.hpp"
#include "logic/eval/quantifiers/tally.hpp"

namespace ceptor::eval {

struct SieveCircuits {
  /// Each is empty where it is not needed: there is no guard, no antecedent, no bound.
  Circuit is_instance, is_in_support, is_true;
  Circuit passes, is_above_rung;
  Cone degree;
};

/// For an infimum. Nothing if a degree has bounds, or the formula is too large.
std::optional<SieveCircuits> compile_sieve(const Program& program, Circuits& circuits, const TallySlots& slots);

/// What is done with each failure, if all are wanted: it gets the instance's place in the batch, and its degree.
using FailureReport = std::function<Standing(std::size_t i, double degree)>;

class Sieve {
 public:
  /// The slots and the tally must outlive this.
  Sieve(const SieveCircuits& circuits, const TallySlots& slots, Tally& tally);

  /// In the batch, the quantifier's first variable has no row before `least_row`. `report` may be null.
  void add(CircuitMachine& machine, const Batch& batch, Row least_row, const FailureReport* report);
  /// Hands the counts to the tally, after the last batch.
  void finish();

 private:
  void read_cutoff();
  void examine(CircuitMachine& machine, const Batch& batch, Mask& suspects, const Mask& fails, bool are_ties_open,
               const FailureReport* report);

  SieveCircuits circuits_;
  std::uint64_t instances_ = 0, support_ = 0, failing_ = 0;
  bool is_ever_false_ = false;

  // From the tally, which is far away in memory and seldom needed.
  bool wants_all_failures_ = true;
  std::uint8_t rung_ = 0;     ///< The first that is not below `limit_`.
  std::int64_t tie_row_ = 0;  ///< Up to this row, an instance whose degree is `limit_` matters too.
  double limit_ = 2;          ///< An instance matters if its degree is below this.

  const TallySlots* slots_;
  Tally* tally_;
};

}  // namespace ceptor::eval
