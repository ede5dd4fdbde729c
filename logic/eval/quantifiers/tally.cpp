#include "logic/eval/quantifiers/tally.hpp"

#include <algorithm>
#include <functional>

namespace ceptor::eval {
namespace {

std::uint64_t count_ones(const double* mask, std::size_t size) {
  double sum = 0;
#pragma omp simd reduction(+ : sum)
  for (std::size_t i = 0; i < size; ++i) sum += mask[i];
  return static_cast<std::uint64_t>(sum);
}

/// Above 1 if the mask is empty.
double least_where(const double* mask, const double* degrees, std::size_t size) {
  double least = 2;
#pragma omp simd reduction(min : least)
  for (std::size_t i = 0; i < size; ++i) least = lesser(least, degrees[i] + 2 * (1 - mask[i]));
  return least;
}

bool is_worse(const Instance& a, const Instance& b) { return a.fails != b.fails ? a.fails : a.degree < b.degree; }

}  // namespace

std::vector<Slot> TallySlots::all() const {
  std::vector<Slot> slots = quantifier.slots();
  slots.insert(slots.end(), {quantifier.body.fuzzy.value, quantifier.is_instance, quantifier.is_in_support, fails});
  return slots;
}

Tally::Tally(const CompiledQuantifier& quantifier, std::size_t histogram_bins) : histogram(histogram_bins) {
  for (const Fold& fold : quantifier.folds) folds.push_back(fold.empty);
}

void Tally::add(const TallySlots& slots, const Machine& machine, const Batch& batch) {
  const CompiledQuantifier& quantifier = slots.quantifier;
  for (std::size_t f = 0; f < folds.size(); ++f) {
    folds[f].add({machine.values(quantifier.folds[f].degree), batch.size}, machine.values(quantifier.folds[f].mask));
  }
  const double* is_instance = machine.values(quantifier.is_instance);
  instances += count_ones(is_instance, batch.size);
  support += count_ones(machine.values(quantifier.is_in_support), batch.size);
  failing += count_ones(machine.values(slots.fails), batch.size);
  keep_worst(slots, machine, batch);
  if (histogram.empty()) return;
  const double* degrees = machine.values(quantifier.body.fuzzy.value);
  for (std::size_t i = 0; i < batch.size; ++i) bin(degrees[i]) += is_instance[i] != 0 ? 1 : 0;
}

void Tally::add_skipped(const CompiledQuantifier& quantifier, std::uint64_t count, double degree, bool do_fail) {
  for (std::size_t f = 0; f < folds.size(); ++f) {
    if (!quantifier.folds[f].is_of_support) folds[f].add_neutral(count);
  }
  instances += count;
  if (!quantifier.is_implication) support += count;
  if (do_fail) failing += count;
  if (!histogram.empty()) bin(degree) += count;
}

void Tally::merge(const Tally& later) {
  for (std::size_t f = 0; f < folds.size(); ++f) folds[f].merge(later.folds[f]);
  instances += later.instances;
  support += later.support;
  failing += later.failing;
  for (const Instance& instance : later.worst) consider(instance);
  std::transform(histogram.begin(), histogram.end(), later.histogram.begin(), histogram.begin(), std::plus());
}

/// Once anything has failed, only failing instances are of interest. Most batches hold nothing worse than
/// what is kept, and one vectorised minimum shows that.
void Tally::keep_worst(const TallySlots& slots, const Machine& machine, const Batch& batch) {
  const bool do_fail = failing > 0;
  const double* is_eligible = machine.values(do_fail ? slots.fails : slots.quantifier.is_instance);
  const double* degrees = machine.values(slots.quantifier.body.fuzzy.value);
  const auto limit = [&] {
    return worst.size() == most_witnesses && worst.back().fails == do_fail ? worst.back().degree : 1.5;
  };
  if (least_where(is_eligible, degrees, batch.size) >= limit()) return;
  double below = limit();
  for (std::size_t i = 0; i < batch.size; ++i) {
    if (degrees[i] >= below || is_eligible[i] == 0) continue;
    Instance instance{{}, degrees[i], do_fail};
    for (const std::vector<Row>& rows : batch.rows) instance.rows.push_back(rows[i]);
    if (slots.is_mirrored) std::swap(instance.rows[0], instance.rows[1]);
    consider(std::move(instance));
    below = limit();
  }
}

void Tally::consider(Instance instance) {
  const auto place = std::upper_bound(worst.begin(), worst.end(), instance, is_worse);
  worst.insert(place, std::move(instance));
  if (worst.size() > most_witnesses) worst.pop_back();
}

std::uint64_t& Tally::bin(double degree) {
  return histogram[std::min(histogram.size() - 1,
                            static_cast<std::size_t>(degree * static_cast<double>(histogram.size())))];
}

}  // namespace ceptor::eval
