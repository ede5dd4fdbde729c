// The aggregators as streams: degrees arrive in batches, and memory stays constant. Partial results merge to
// exactly the same result, however the degrees were ordered and divided.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "logic/algebra/aggregator.hpp"
#include "logic/algebra/reproducible_sum.hpp"

namespace ceptor {

class Accumulator {
 public:
  /// The classical reading takes zeros and ones: a share must be reached, and a mean needs a majority.
  enum class Reading : std::uint8_t { Fuzzy, Classical };

  /// A share is exact to 1e-4, and always on the right side of `threshold`.
  Accumulator(Aggregator aggregator, bool is_universal, Reading reading, double threshold);
  Accumulator() = default;

  /// Adds the degrees whose mask is 1; the other masks are 0.
  void add(std::span<const double> degrees, const double* mask);
  /// Adds degrees that alone would change nothing: ones for `forall`, zeros for `exists`.
  void add_neutral(std::uint64_t count);
  void merge(const Accumulator& other);

  /// Over no degrees, `forall` is 1 and `exists` is 0.
  double result() const;

  template <class Archive>
  void store(Archive& archive) {
    archive(aggregator_.kind, aggregator_.parameter, method_, is_universal_, reading_, threshold_);
    archive(count_, extreme_, sum_, few_, bins_);
  }

 private:
  double neutral() const { return is_universal_ ? 1 : 0; }
  /// 1 - degree for `forall`, and the degree for `exists`. It is its own inverse.
  double deviation(double degree) const { return is_universal_ ? 1 - degree : degree; }

  void add_extreme(std::span<const double> degrees, const double* mask);
  template <class Term>
  void add_terms(std::size_t count, const Term& term);
  void add_powers(std::span<const double> degrees, const double* mask);
  double power() const;
  void add_rank(double degree);
  void spill_to_bins();
  std::size_t bin_of(double degree) const;
  double ranked() const;

  Aggregator aggregator_;
  /// What is accumulated. The classical reading of any soft aggregator needs only a sum.
  Aggregator::Kind method_ = Aggregator::Kind::Extreme;
  bool is_universal_ = true;
  Reading reading_ = Reading::Fuzzy;
  double threshold_ = 0;

  std::uint64_t count_ = 0;
  double extreme_ = 1;
  ReproducibleSum sum_;
  std::vector<double> few_;
  std::vector<std::uint64_t> bins_;  ///< Take over once the degrees of a share are too many to keep.
};

}  // namespace ceptor
