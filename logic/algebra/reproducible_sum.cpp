#include "logic/algebra/reproducible_sum.hpp"

#include <algorithm>
#include <cmath>

#include "logic/algebra/reductions.hpp"

namespace ceptor {
namespace {

/// The digits of this many terms add up to less than 2^53, so a double holds their sum exactly.
constexpr std::size_t most_terms_at_once = 512;

/// Takes the nearest whole number out of `rest`, and moves what is left up by one place. All of it is exact.
CEPTOR_INLINE inline double take_digit(double& rest) {
  constexpr double rounder = 0x1.8p52;  // Doubles of this size are whole numbers.
  const double digit = (rest + rounder) - rounder;
  rest = (rest - digit) * 0x1p40;
  return digit;
}

int clamped_exponent(std::int64_t exponent) {
  return static_cast<int>(std::clamp<std::int64_t>(exponent, -99999, 99999));
}

}  // namespace

void ReproducibleSum::add(std::span<const double> terms) {
  for (std::size_t start = 0; start < terms.size(); start += most_terms_at_once)
    add_few(terms.subspan(start, std::min(most_terms_at_once, terms.size() - start)));
}

void ReproducibleSum::add_few(std::span<const double> terms) {
  const double* term = terms.data();
  const std::size_t size = terms.size();
  const double greatest = greatest_of(size, 0, [term](std::size_t i) { return term[i]; });
  make_room(greatest, 0);
  if (is_infinite_ || greatest == 0) return;
  if (std::abs(exponent()) > 1000) {  // No double holds the scale.
    for (const double one : terms) add(one, 0, 1);
    return;
  }
  const double scale = top_ == 0 ? 1 : std::ldexp(1.0, static_cast<int>(-exponent()));
  std::array<std::array<double, most_terms_at_once>, places> digits;
  dispatch([=, first = digits[0].data(), second = digits[1].data(), third = digits[2].data()]() CEPTOR_INLINE {
#pragma omp simd
    for (std::size_t i = 0; i < size; ++i) {
      double rest = term[i] * scale;
      first[i] = take_digit(rest);
      second[i] = take_digit(rest);
      third[i] = take_digit(rest);
    }
  });
  for (int k = 0; k < places; ++k)
    totals_[k] +=
        static_cast<std::int64_t>(sum_of(size, [digit = digits[k].data()](std::size_t i) { return digit[i]; }));
}

void ReproducibleSum::add(double term, std::int64_t exponent, std::uint64_t count) {
  if (count == 0 || term == 0) return;
  make_room(term, exponent);
  if (is_infinite_) return;
  double rest = std::ldexp(term, clamped_exponent(exponent - this->exponent()));
  for (Total& total : totals_) total += Total{count} * static_cast<std::int64_t>(take_digit(rest));
}

void ReproducibleSum::merge(const ReproducibleSum& other) {
  is_infinite_ = is_infinite_ || other.is_infinite_;
  raise_top(other.top_);
  for (std::int64_t k = top_ - other.top_; k < places; ++k) totals_[k] += other.totals_[k - (top_ - other.top_)];
}

long double ReproducibleSum::significand() const {
  if (is_infinite_) return HUGE_VALL;
  long double sum = 0;
  for (int k = places - 1; k >= 0; --k) {
    const auto narrow = static_cast<std::int64_t>(totals_[k]);  // It converts much faster.
    sum = sum * 0x1p-40L + (narrow == totals_[k] ? narrow : static_cast<long double>(totals_[k]));
  }
  return sum;
}

long double ReproducibleSum::value() const {
  return top_ == 0 ? significand() : std::ldexp(significand(), clamped_exponent(exponent()));
}

/// A term must be below half a unit of the place above the top. Its digit there is then 0, so its other digits are the
/// same whenever the top is raised.
void ReproducibleSum::make_room(double term, std::int64_t exponent) {
  is_infinite_ = is_infinite_ || std::isinf(term);
  if (is_infinite_ || term == 0) return;
  const std::int64_t bits = std::ilogb(term) + exponent + 1;
  raise_top(bits / digit_bits - (bits % digit_bits < 0 ? 1 : 0));
}

void ReproducibleSum::raise_top(std::int64_t top) {
  if (top <= top_) return;
  for (std::int64_t k = places - 1; k >= 0; --k) totals_[k] = k >= top - top_ ? totals_[k - (top - top_)] : 0;
  top_ = top;
}

}  // namespace ceptor
