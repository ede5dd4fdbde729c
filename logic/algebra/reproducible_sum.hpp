// A sum of non-negative numbers that is the same, bit for bit, however they are ordered and divided (binned summation,
// after Demmel and Nguyen). Each term is cut into digits at fixed powers of 2^40. Digits are added exactly and never
// carried, and the three places from the greatest term's first one are kept: at least 80 bits.
#pragma once

#include <array>
#include <cstdint>
#include <span>

namespace ceptor {

class ReproducibleSum {
 public:
  void add(std::span<const double> terms);
  /// Adds term * 2^exponent, `count` times. The exponent reaches numbers that no double holds.
  void add(double term, std::int64_t exponent, std::uint64_t count);
  void merge(const ReproducibleSum& other);

  /// The sum is significand() * 2^exponent().
  long double significand() const;
  std::int64_t exponent() const { return digit_bits * top_; }
  /// 0 or infinite where it is out of range.
  long double value() const;

  template <class Archive>
  void store(Archive& archive) {
    archive(is_infinite_, top_);
    for (Total& total : totals_) {
      auto high = static_cast<std::int64_t>(total >> 64U);
      auto low = static_cast<std::uint64_t>(total);
      archive(high, low);
      if constexpr (Archive::is_reading) total = Total{high} * (Total{1} << 64U) + low;
    }
  }

 private:
  __extension__ using Total = __int128;

  static constexpr int digit_bits = 40, places = 3;
  static constexpr std::int64_t no_place = -(std::int64_t{1} << 56U);

  void add_few(std::span<const double> terms);
  void make_room(double term, std::int64_t exponent);
  void raise_top(std::int64_t top);

  std::int64_t top_ = no_place;  ///< totals_[k] counts units of 2^(40 (top_ - k)).
  std::array<Total, places> totals_{};
  bool is_infinite_ = false;
};

}  // namespace ceptor
