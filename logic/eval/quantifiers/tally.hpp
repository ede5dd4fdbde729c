// All that is kept of an outermost quantifier's instances: its folds, its counts and its worst instances.
// The tallies of any division of the instances merge, in any order, into exactly the tally of the whole.
#pragma once

#include <optional>

#include "logic/eval/quantifiers/folds.hpp"

namespace ceptor::eval {

inline constexpr std::size_t most_witnesses = 5;

/// Worst first. A failure is known if a baseline has it.
enum class Standing : std::uint8_t { NewFailure, KnownFailure, Pass };

/// Ordered worst first, and then as in the data.
struct Instance {
  Standing standing = Standing::Pass;
  double degree = 0;
  std::uint64_t piece = 0;  ///< As in ScanOptions.
  std::vector<Row> rows;    ///< By variable.

  bool fails() const { return standing != Standing::Pass; }
  auto operator<=>(const Instance&) const = default;  // NOLINT(modernize-use-nullptr)

  template <class Archive>
  void store(Archive& archive) {
    archive(standing, degree, piece, rows);
  }
};

/// No instance that comes after this, by the row of its first variable, can be among the worst.
struct Cutoff {
  Standing standing = Standing::Pass;
  double degree = 2;
  std::uint64_t piece = 0;
  Row row = 0;

  auto operator<=>(const Cutoff&) const = default;  // NOLINT(modernize-use-nullptr)
};

/// The slots that a tally reads.
struct TallySlots {
  CompiledQuantifier quantifier;
  /// An instance fails if `tested` is below `least`. Of a share, it must be in the support too.
  Slot tested = 0;
  double least = 1;
  Slot fails = 0;
  bool is_mirrored = false;  ///< Whether it sees the batch's two variables swapped.

  std::vector<Slot> all() const;
  Row row(const Batch& batch, std::size_t variable, std::size_t i) const {
    return batch.rows[is_mirrored ? 1 - variable : variable][i];
  }
};

/// Instances that an index skips. They all have one degree.
struct Skipped {
  std::uint64_t instances = 0;           ///< Of all instances, skipped or not.
  std::optional<std::uint64_t> support;  ///< The same, if skipped ones can be in the support of an implication.
  double degree = 1;
  bool do_fail = false;
  bool is_share = false;

  template <class Archive>
  void store(Archive& archive) {
    archive(instances, support, degree, do_fail, is_share);
  }
};

class Tally {
 public:
  Tally(const CompiledQuantifier& quantifier, std::size_t histogram_bins, std::uint64_t piece);
  Tally() = default;

  /// Adds a batch to the folds, the counts and the histogram.
  void count(const TallySlots& slots, const Machine& machine, const Batch& batch);
  /// Considers each instance of a batch that has been counted. Every failure is taken for new.
  void keep_worst(const TallySlots& slots, const Machine& machine, const Batch& batch);
  /// Keeps instance `i` if it is among the worst.
  void consider(const TallySlots& slots, const Batch& batch, std::size_t i, Standing standing, double degree) {
    if (Cutoff{standing, degree, piece_, slots.row(batch, 0, i)} <= cutoff_) keep(slots, batch, i, standing, degree);
  }
  /// Adds one degree to each reading of a quantifier without bounds.
  void fold(double fuzzy, double classical);

  /// Saves work, if this will be merged with `other`: what can't matter then is passed over.
  void learn_from(const Tally& other);
  std::uint64_t piece() const { return piece_; }
  const Cutoff& cutoff() const { return cutoff_; }
  /// The least degree known so far, here or in a tally that this has learned from.
  double least_degree() const { return least_degree_; }

  void merge(const Tally& other);
  /// Adds the instances that were skipped, once all others are in.
  void add_skipped();
  Readings<double> degrees() const;

  template <class Archive>
  void store(Archive& archive) {
    archive(instances, support, failing, known, worst, histogram, skipped, folds_, is_of_support_, is_implication_);
    for (Bounded<std::size_t>* fold : {&fold_of_.fuzzy, &fold_of_.classical})
      archive(fold->value, fold->low, fold->high);
  }
  bool is_consistent() const;
  /// Whether the two can be merged.
  bool is_like(const Tally& other) const;

  std::uint64_t instances = 0, support = 0, failing = 0;
  std::uint64_t known = 0;  ///< Of those that fail.
  /// In order. Once an instance has failed, it holds only such.
  std::vector<Instance> worst;
  /// The instances by degree, in equal bins over [0,1].
  std::vector<std::uint64_t> histogram;
  std::optional<Skipped> skipped;

 private:
  void keep(const TallySlots& slots, const Batch& batch, std::size_t i, Standing standing, double degree);
  void keep(Instance instance);
  std::uint64_t& bin(double degree);

  std::vector<Accumulator> folds_;
  std::vector<std::uint8_t> is_of_support_;  ///< Of each fold.
  Readings<std::size_t> fold_of_{};
  bool is_implication_ = false;
  std::uint64_t piece_ = 0;
  Cutoff cutoff_;
  double least_degree_ = 1;
};

}  // namespace ceptor::eval
