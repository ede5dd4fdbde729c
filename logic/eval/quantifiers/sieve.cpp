#include "logic/eval/quantifiers/sieve.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace ceptor::eval {

std::optional<SieveCircuits> compile_sieve(const Program& program, Circuits& circuits, const TallySlots& slots) {
  const CompiledQuantifier& quantifier = slots.quantifier;
  const Truth& body = quantifier.body;
  const auto fits = [&](Slot slot) { return circuits.fits(slot); };
  if (!quantifier.fold_of.fuzzy.is_exact() || !quantifier.fold_of.classical.is_exact() || !body.fuzzy.is_exact() ||
      !body.classical.is_exact() || slots.least <= 0 || !std::ranges::all_of(quantifier.slots(), fits) ||
      !fits(quantifier.is_in_support)) {
    return std::nullopt;
  }
  const auto unless = [&](bool is_needless, Slot slot) { return is_needless ? Circuit{} : circuits.at_least(slot, 1); };
  const Program::Form guard = program.form(quantifier.is_instance);
  return SieveCircuits{unless(guard.code == Opcode::Constant && guard.number == 1, quantifier.is_instance),
                       unless(quantifier.is_in_support == quantifier.is_instance, quantifier.is_in_support),
                       unless(slots.tested == body.classical.value && slots.least <= 1, body.classical.value),
                       circuits.at_least(slots.tested, slots.least),
                       circuits.surely_above_rung(body.fuzzy.value),
                       circuits.cone(body.fuzzy.value)};
}

Sieve::Sieve(const SieveCircuits& circuits, const TallySlots& slots, Tally& tally)
    : circuits_(circuits), slots_(&slots), tally_(&tally) {
  read_cutoff();
}

void Sieve::add(CircuitMachine& machine, const Batch& batch, Row least_row, const FailureReport* report) {
  Mask guarded, fails, other;
  const bool has_guard = circuits_.is_instance.size > 0;
  const std::size_t count =
      has_guard ? machine.select(circuits_.is_instance, true, machine.everything(), guarded) : batch.size;
  const Mask& instances = has_guard ? guarded : machine.everything();
  instances_ += count;
  support_ +=
      circuits_.is_in_support.size > 0 ? machine.select(circuits_.is_in_support, true, instances, other) : count;
  const std::size_t failing = machine.select(circuits_.passes, false, instances, fails);
  failing_ += failing;
  if (!is_ever_false_)
    is_ever_false_ =
        (circuits_.is_true.size > 0 ? machine.select(circuits_.is_true, false, instances, other) : failing) > 0;

  const bool are_ties_open = least_row <= tie_row_;
  Mask& suspects = other;
  std::size_t suspected = count;
  if (limit_ > 1 || (limit_ == 1 && are_ties_open)) {
    suspects = instances;
  } else if (limit_ > 0 || are_ties_open) {
    suspected = machine.select(circuits_.is_above_rung, false, instances, suspects, rung_);
  } else {
    suspects = {};
    suspected = 0;
  }
  const bool adds_failures = failing > 0 && (wants_all_failures_ || report != nullptr);
  if (suspected == 0 && !adds_failures) return;
  if (adds_failures) suspects |= fails;
  examine(machine, batch, suspects, fails, are_ties_open, report);
}

void Sieve::examine(CircuitMachine& machine, const Batch& batch, Mask& suspects, const Mask& fails, bool are_ties_open,
                    const FailureReport* report) {
  const bool is_dense = dispatch([&]() CEPTOR_INLINE { return suspects.count(); }) > CircuitMachine::most_picked;
  const double* degrees = nullptr;
  if (is_dense) {
    degrees = machine.degrees(circuits_.degree);
    Mask cleared, left = wants_all_failures_ || report != nullptr ? fails : Mask{};
    mark_at_least(degrees, are_ties_open ? std::nextafter(limit_, 3.0) : limit_, cleared);
    left.include_difference(suspects, cleared);
    suspects = left;
  }
  Positions room;
  const std::span<std::uint32_t> instances = list_positions(suspects, room);
  if (report != nullptr) std::ranges::sort(instances);
  if (!is_dense) degrees = machine.degrees(circuits_.degree, instances);
  double least = 1;
  bool has_told = false;
  for (std::size_t k = 0; k < instances.size(); ++k) {
    const std::size_t i = instances[k];
    const double degree = degrees[is_dense ? i : k];
    if (degree > limit_ && !(fails.has(i) && (wants_all_failures_ || report != nullptr))) continue;
    const Standing standing = !fails.has(i)       ? Standing::Pass
                              : report != nullptr ? (*report)(i, degree)
                                                  : Standing::NewFailure;
    tally_->consider(*slots_, batch, i, standing, degree);
    least = lesser(least, degree);
    has_told = true;
  }
  if (!has_told) return;
  if (least < tally_->least_degree()) tally_->fold(least, 1);
  read_cutoff();
}

void Sieve::read_cutoff() {
  const Cutoff& cutoff = tally_->cutoff();
  wants_all_failures_ = cutoff.standing != Standing::NewFailure;
  limit_ = greater(cutoff.degree, tally_->least_degree());
  rung_ = std::ranges::lower_bound(rungs, limit_) - rungs.begin();
  const bool are_ties_closed = cutoff.degree < limit_ || cutoff.piece < tally_->piece();
  tie_row_ = are_ties_closed                   ? -1
             : cutoff.piece == tally_->piece() ? std::int64_t{cutoff.row}
                                               : std::numeric_limits<std::int64_t>::max();
}

void Sieve::finish() {
  tally_->instances += instances_;
  tally_->support += support_;
  tally_->failing += failing_;
  if (is_ever_false_) tally_->fold(1, 0);
}

}  // namespace ceptor::eval
