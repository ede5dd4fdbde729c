#include "logic/eval/quantifiers/tally.hpp"

#include <algorithm>
#include <functional>

#include "logic/algebra/reductions.hpp"

namespace ceptor::eval {
namespace {

std::uint64_t count_ones(const double* mask, std::size_t size) {
  return static_cast<std::uint64_t>(sum_of(size, [mask](std::size_t i) { return mask[i]; }));
}

/// 2 if the mask is empty.
double least_where(const double* mask, const double* degrees, std::size_t size) {
  return -greatest_of(size, -2, [=](std::size_t i) { return 2 * (mask[i] - 1) - degrees[i]; });
}

}  // namespace

std::vector<Slot> TallySlots::all() const {
  std::vector<Slot> slots = quantifier.slots();
  slots.insert(slots.end(), {quantifier.body.fuzzy.value, quantifier.is_instance, quantifier.is_in_support, fails});
  return slots;
}

Tally::Tally(const CompiledQuantifier& quantifier, std::size_t histogram_bins, std::uint64_t piece)
    : histogram(histogram_bins),
      fold_of_(quantifier.fold_of),
      is_implication_(quantifier.is_implication),
      piece_(piece) {
  folds_.reserve(quantifier.folds.size());
  for (const Fold& fold : quantifier.folds) {
    folds_.push_back(fold.empty);
    is_of_support_.push_back(fold.is_of_support ? 1 : 0);
  }
}

void Tally::count(const TallySlots& slots, const Machine& machine, const Batch& batch) {
  const CompiledQuantifier& quantifier = slots.quantifier;
  for (std::size_t f = 0; f < folds_.size(); ++f) {
    folds_[f].add({machine.values(quantifier.folds[f].degree), batch.size}, machine.values(quantifier.folds[f].mask));
  }
  const double* is_instance = machine.values(quantifier.is_instance);
  instances += count_ones(is_instance, batch.size);
  support += count_ones(machine.values(quantifier.is_in_support), batch.size);
  failing += count_ones(machine.values(slots.fails), batch.size);
  if (histogram.empty()) return;
  const double* degrees = machine.values(quantifier.body.fuzzy.value);
  for (std::size_t i = 0; i < batch.size; ++i) bin(degrees[i]) += is_instance[i] != 0 ? 1 : 0;
}

/// Once anything has failed, only failing instances are of interest. Most batches hold nothing worse than
/// what is kept, and one vectorised minimum shows that.
void Tally::keep_worst(const TallySlots& slots, const Machine& machine, const Batch& batch) {
  const Standing standing = failing > 0 ? Standing::NewFailure : Standing::Pass;
  const double* is_eligible = machine.values(failing > 0 ? slots.fails : slots.quantifier.is_instance);
  const double* degrees = machine.values(slots.quantifier.body.fuzzy.value);
  Cutoff best{standing, least_where(is_eligible, degrees, batch.size), piece_};
  if (best.degree > 1 || best > cutoff_) return;
  best.row = slots.row(batch, 0, 0);
  for (std::size_t i = 0; i < batch.size; ++i) best.row = lesser(best.row, slots.row(batch, 0, i));
  if (best > cutoff_) return;
  for (std::size_t i = 0; i < batch.size; ++i) {
    if (is_eligible[i] != 0) consider(slots, batch, i, standing, degrees[i]);
  }
}

void Tally::fold(double fuzzy, double classical) {
  constexpr double counts = 1;
  folds_[fold_of_.fuzzy.value].add({&fuzzy, 1}, &counts);
  if (!fold_of_.is_crisp()) folds_[fold_of_.classical.value].add({&classical, 1}, &counts);
  least_degree_ = lesser(least_degree_, fuzzy);
}

void Tally::learn_from(const Tally& other) {
  cutoff_ = lesser(cutoff_, other.cutoff_);
  least_degree_ = lesser(least_degree_, other.least_degree_);
}

void Tally::merge(const Tally& other) {
  for (std::size_t f = 0; f < folds_.size(); ++f) folds_[f].merge(other.folds_[f]);
  instances += other.instances;
  support += other.support;
  failing += other.failing;
  known += other.known;
  for (const Instance& instance : other.worst) keep(instance);
  std::transform(histogram.begin(), histogram.end(), other.histogram.begin(), histogram.begin(), std::plus());
  learn_from(other);
}

void Tally::add_skipped() {
  if (!skipped) return;
  const std::uint64_t count = skipped->instances - instances;
  const std::uint64_t in_support = !is_implication_ ? count : skipped->support.value_or(support) - support;
  for (std::size_t f = 0; f < folds_.size(); ++f) folds_[f].add_neutral(is_of_support_[f] != 0 ? in_support : count);
  instances += count;
  support += in_support;
  if (skipped->do_fail) failing += skipped->is_share ? in_support : count;
  if (!histogram.empty()) bin(skipped->degree) += count;
  skipped.reset();
}

Readings<double> Tally::degrees() const {
  return fold_of_.map([&](std::size_t fold) { return folds_[fold].result(); });
}

bool Tally::is_consistent() const {
  return std::ranges::max(fold_of_.all()) < folds_.size() && is_of_support_.size() == folds_.size() &&
         std::ranges::none_of(worst, [](const Instance& instance) { return instance.rows.empty(); });
}

bool Tally::is_like(const Tally& other) const {
  return fold_of_.all() == other.fold_of_.all() && is_of_support_ == other.is_of_support_ &&
         histogram.size() == other.histogram.size();
}

void Tally::keep(const TallySlots& slots, const Batch& batch, std::size_t i, Standing standing, double degree) {
  Instance instance{standing, degree, piece_, std::vector<Row>(batch.rows.size())};
  for (std::size_t v = 0; v < instance.rows.size(); ++v) instance.rows[v] = slots.row(batch, v, i);
  keep(std::move(instance));
}

void Tally::keep(Instance instance) {
  const auto place = std::ranges::upper_bound(worst, instance);
  worst.insert(place, std::move(instance));
  if (worst.front().fails()) {
    while (!worst.back().fails()) worst.pop_back();
    cutoff_ = lesser(cutoff_, Cutoff{Standing::Pass, -1});
  }
  if (worst.size() > most_witnesses) worst.pop_back();
  if (worst.size() < most_witnesses) return;
  const Instance& last = worst.back();
  cutoff_ = lesser(cutoff_, Cutoff{last.standing, last.degree, last.piece, last.rows.front()});
}

std::uint64_t& Tally::bin(double degree) {
  return histogram[std::min(histogram.size() - 1,
                            static_cast<std::size_t>(degree * static_cast<double>(histogram.size())))];
}

}  // namespace ceptor::eval
