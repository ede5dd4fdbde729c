#include "logic/algebra/accumulator.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>

#include "logic/algebra/connectives.hpp"
#include "logic/algebra/reductions.hpp"

namespace ceptor {
namespace {

using Kind = Aggregator::Kind;

constexpr std::size_t most_kept = 4096;
constexpr double bins_per_unit = 1e4;

}  // namespace

Accumulator::Accumulator(Aggregator aggregator, bool is_universal, Reading reading, double threshold)
    : aggregator_(aggregator),
      method_(aggregator.is_soft() && reading == Reading::Classical ? Kind::Mean : aggregator.kind),
      is_universal_(is_universal),
      reading_(reading),
      threshold_(threshold),
      extreme_(neutral()) {}

template <class Term>
void Accumulator::add_terms(std::size_t count, const Term& term) {
  std::array<double, 512> terms;
  for (std::size_t start = 0; start < count; start += terms.size()) {
    const std::size_t size = std::min(terms.size(), count - start);
    dispatch([=, room = terms.data()]() CEPTOR_INLINE {
#pragma omp simd
      for (std::size_t i = 0; i < size; ++i) room[i] = term(start + i);
    });
    sum_.add({terms.data(), size});
  }
}

void Accumulator::add(std::span<const double> degrees, const double* mask) {
  const double* value = degrees.data();
  if (method_ == Kind::Extreme) return add_extreme(degrees, mask);
  count_ += static_cast<std::uint64_t>(sum_of(degrees.size(), [=](std::size_t i) { return mask[i]; }));
  if (method_ == Kind::Mean) {
    add_terms(degrees.size(), [=](std::size_t i) { return mask[i] * value[i]; });
  } else if (method_ == Kind::HarmonicMean) {
    add_terms(degrees.size(), [=](std::size_t i) { return mask[i] / (std::abs(value[i]) + (1 - mask[i])); });
  } else if (method_ == Kind::PowerMean) {
    add_powers(degrees, mask);
  } else {
    for (std::size_t i = 0; i < degrees.size(); ++i) {
      if (mask[i] != 0) add_rank(value[i]);
    }
  }
}

void Accumulator::add_neutral(std::uint64_t count) {
  if (count == 0) return;
  count_ += count;
  if (method_ == Kind::Mean) sum_.add(neutral(), 0, count);
  if (method_ == Kind::HarmonicMean) sum_.add(is_universal_ ? 1 : HUGE_VAL, 0, count);
  if (method_ != Kind::Share) return;
  if (bins_.empty() && few_.size() + count <= most_kept) {
    few_.insert(few_.end(), count, neutral());
  } else {
    spill_to_bins();
    bins_[bin_of(neutral())] += count;
  }
}

void Accumulator::merge(const Accumulator& other) {
  count_ += other.count_;
  extreme_ = is_universal_ ? lesser(extreme_, other.extreme_) : greater(extreme_, other.extreme_);
  sum_.merge(other.sum_);
  for (const double degree : other.few_) add_rank(degree);
  if (other.bins_.empty()) return;
  spill_to_bins();
  std::transform(bins_.begin(), bins_.end(), other.bins_.begin(), bins_.begin(), std::plus());
}

double Accumulator::result() const {
  if (method_ == Kind::Extreme) return extreme_;
  if (count_ == 0) return neutral();
  const auto count = static_cast<long double>(count_);
  if (reading_ == Reading::Classical) {
    const bool is_share = aggregator_.kind == Kind::Share;
    return (is_share ? sum_.value() >= static_cast<long double>(needed_for_share(aggregator_.parameter, count_))
                     : 2 * sum_.value() > count)
               ? 1
               : 0;
  }
  if (method_ == Kind::Share) return ranked();
  if (method_ == Kind::PowerMean) {
    if (power() == 2) return deviation(static_cast<double>(std::sqrt(sum_.value() / count)));
    const long double log_of_mean = std::log2(sum_.significand() / count) + static_cast<long double>(sum_.exponent());
    return deviation(static_cast<double>(std::exp2(log_of_mean / power())));
  }
  return static_cast<double>(method_ == Kind::Mean ? sum_.value() / count : count / sum_.value());
}

void Accumulator::add_extreme(std::span<const double> degrees, const double* mask) {
  const double* value = degrees.data();
  if (is_universal_) {
    const double most = greatest_of(degrees.size(), -1, [=](std::size_t i) { return (mask[i] - 1) - value[i]; });
    extreme_ = lesser(extreme_, std::abs(most));
  } else {
    extreme_ = greater(extreme_, greatest_of(degrees.size(), -1, [=](std::size_t i) { return mask[i] * value[i]; }));
  }
}

void Accumulator::add_powers(std::span<const double> degrees, const double* mask) {
  const auto base = [mask, value = degrees.data(), from = neutral()](std::size_t i) {
    return mask[i] * std::abs(from - value[i]);
  };
  // The powers of smaller bases would underflow, so those go by their logarithms.
  const double p = power(), small = p == 2 ? 0x1p-450 : std::exp2(-900 / p);
  if (p == 2) {
    add_terms(degrees.size(), [=](std::size_t i) { return base(i) < small ? 0 : base(i) * base(i); });
  } else {
    add_terms(degrees.size(), [=](std::size_t i) { return base(i) < small ? 0 : std::pow(base(i), p); });
  }
  if (greatest_of(degrees.size(), -1, [=](std::size_t i) { return base(i) < small ? base(i) : 0; }) <= 0) return;
  for (std::size_t i = 0; i < degrees.size(); ++i) {
    if (base(i) == 0 || base(i) >= small) continue;
    const double logarithm = p * std::log2(base(i)), whole = std::floor(logarithm);
    sum_.add(std::exp2(logarithm - whole), static_cast<std::int64_t>(whole), 1);
  }
}

/// Beyond 10^15 a power mean is the extreme to within rounding, and exponents would leave 64 bits.
double Accumulator::power() const { return lesser(aggregator_.parameter, 1e15); }

void Accumulator::add_rank(double degree) {
  if (few_.size() == most_kept) spill_to_bins();
  if (bins_.empty()) {
    few_.push_back(degree);
  } else {
    ++bins_[bin_of(degree)];
  }
}

void Accumulator::spill_to_bins() {
  bins_.resize(static_cast<std::size_t>(bins_per_unit) + 2);
  for (const double degree : few_) ++bins_[bin_of(degree)];
  few_.clear();
}

/// The bin that holds the threshold is split there, so that binning never moves a degree across it.
std::size_t Accumulator::bin_of(double degree) const {
  return static_cast<std::size_t>(static_cast<int>(degree * bins_per_unit + 1e-11)) + (degree >= threshold_ ? 1 : 0);
}

double Accumulator::ranked() const {
  const std::uint64_t needed = needed_for_share(aggregator_.parameter, count_);
  if (bins_.empty()) {
    std::vector<double> sorted = few_;
    const auto last_needed = sorted.begin() + static_cast<std::ptrdiff_t>(needed - 1);
    std::nth_element(sorted.begin(), last_needed, sorted.end(), std::greater());
    return *last_needed;
  }
  std::size_t bin = bins_.size();
  for (std::uint64_t seen = 0; seen < needed;) seen += bins_[--bin];
  if (bin < bin_of(threshold_)) return static_cast<double>(bin) / bins_per_unit;
  return greater(threshold_, static_cast<double>(bin - 1) / bins_per_unit);
}

}  // namespace ceptor
