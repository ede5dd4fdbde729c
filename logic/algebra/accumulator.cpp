#include "logic/algebra/accumulator.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include "logic/algebra/connectives.hpp"

namespace ceptor {
namespace {

using Kind = Aggregator::Kind;

constexpr std::size_t most_kept = 4096;
constexpr double bins_per_unit = 1e4;

template <class Term>
double sum_of(std::size_t count, const Term& term) {
  double sum = 0;
#pragma omp simd reduction(+ : sum)
  for (std::size_t i = 0; i < count; ++i) sum += term(i);
  return sum;
}

template <class Term>
double greatest_of(std::size_t count, const Term& term) {
  double most = -1;
#pragma omp simd reduction(max : most)
  for (std::size_t i = 0; i < count; ++i) {
    const double next = term(i);
    most = most > next ? most : next;
  }
  return most;
}

}  // namespace

Accumulator::Accumulator(Aggregator aggregator, bool is_universal, Reading reading, double threshold)
    : aggregator_(aggregator),
      method_(aggregator.is_soft() && reading == Reading::Classical ? Kind::Mean : aggregator.kind),
      is_universal_(is_universal),
      reading_(reading),
      threshold_(threshold),
      extreme_(neutral()) {}

void Accumulator::add(std::span<const double> degrees, const double* mask) {
  const double* value = degrees.data();
  if (method_ == Kind::Extreme) return add_extreme(degrees, mask);
  count_ += static_cast<std::uint64_t>(sum_of(degrees.size(), [=](std::size_t i) { return mask[i]; }));
  if (method_ == Kind::Mean) {
    sum_ += sum_of(degrees.size(), [=](std::size_t i) { return mask[i] * value[i]; });
  } else if (method_ == Kind::HarmonicMean) {
    sum_ += sum_of(degrees.size(), [=](std::size_t i) { return mask[i] / (std::abs(value[i]) + (1 - mask[i])); });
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
  if (method_ == Kind::Mean) sum_ += static_cast<long double>(count) * neutral();
  if (method_ == Kind::HarmonicMean) sum_ += is_universal_ ? static_cast<long double>(count) : HUGE_VALL;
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
  rescale(other.scale_);
  sum_ += other.scale_ < scale_ ? other.sum_ * std::pow(other.scale_ / scale_, aggregator_.parameter) : other.sum_;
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
    return (is_share ? sum_ >= static_cast<long double>(needed_for_share(aggregator_.parameter, count_))
                     : 2 * sum_ > count)
               ? 1
               : 0;
  }
  if (method_ == Kind::Share) return ranked();
  if (method_ == Kind::PowerMean) {
    return deviation(scale_ * std::pow(static_cast<double>(sum_ / count), 1 / aggregator_.parameter));
  }
  return static_cast<double>(method_ == Kind::Mean ? sum_ / count : count / sum_);
}

void Accumulator::add_extreme(std::span<const double> degrees, const double* mask) {
  const double* value = degrees.data();
  if (is_universal_) {
    const double most = greatest_of(degrees.size(), [=](std::size_t i) { return (mask[i] - 1) - value[i]; });
    extreme_ = lesser(extreme_, std::abs(most));
  } else {
    extreme_ = greater(extreme_, greatest_of(degrees.size(), [=](std::size_t i) { return mask[i] * value[i]; }));
  }
}

void Accumulator::add_powers(std::span<const double> degrees, const double* mask) {
  const auto term = [mask, value = degrees.data(), from = neutral()](std::size_t i) {
    return mask[i] * std::abs(from - value[i]);
  };
  rescale(greatest_of(degrees.size(), term));
  if (scale_ == 0) return;
  const double scale = scale_, power = aggregator_.parameter;
  const auto square = [](double x) { return x * x; };
  sum_ += power == 2 ? sum_of(degrees.size(), [=](std::size_t i) { return square(term(i) / scale); })
                     : sum_of(degrees.size(), [=](std::size_t i) { return std::pow(term(i) / scale, power); });
}

void Accumulator::rescale(double scale) {
  if (scale <= scale_) return;
  sum_ *= std::pow(scale_ / scale, aggregator_.parameter);
  scale_ = scale;
}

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
