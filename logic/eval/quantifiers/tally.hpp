// All that is kept of an outermost quantifier's instances: its folds, its counts and its worst instances.
// Tallies of consecutive stretches merge into the tally of the whole.
#pragma once

#include "logic/eval/quantifiers/folds.hpp"

namespace ceptor::eval {

inline constexpr std::size_t most_witnesses = 5;

struct Instance {
  std::vector<Row> rows;  ///< By variable.
  double degree = 0;
  bool fails = false;
};

/// The slots that a tally reads.
struct TallySlots {
  CompiledQuantifier quantifier;
  Slot fails;
  bool is_mirrored = false;  ///< Whether it sees the batch's two variables swapped.

  std::vector<Slot> all() const;
};

class Tally {
 public:
  Tally(const CompiledQuantifier& quantifier, std::size_t histogram_bins);

  void add(const TallySlots& slots, const Machine& machine, const Batch& batch);
  /// Adds instances that an index skipped, which have this degree and no true antecedent.
  void add_skipped(const CompiledQuantifier& quantifier, std::uint64_t count, double degree, bool do_fail);
  void merge(const Tally& later);

  std::vector<Accumulator> folds;
  std::uint64_t instances = 0, support = 0, failing = 0;
  /// Failing instances come first, then those of lower degree, then earlier ones.
  std::vector<Instance> worst;
  /// The instances by degree, in equal bins over [0,1].
  std::vector<std::uint64_t> histogram;

 private:
  void keep_worst(const TallySlots& slots, const Machine& machine, const Batch& batch);
  void consider(Instance instance);
  std::uint64_t& bin(double degree);
};

}  // namespace ceptor::eval
