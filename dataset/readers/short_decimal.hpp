// Reads the numbers that most large tables consist of, several digits at a time.
#pragma once

#include <array>
#include <bit>
#include <boost/endian/conversion.hpp>
#include <cstddef>
#include <cstdint>

#include "dataset/written_cells.hpp"

namespace ceptor {

/// A number of at most 9 digits that is written as printf's %f would: -12.50 is -1250 with 2 decimals.
struct ShortDecimal {
  std::int32_t digits = 0;
  std::uint8_t decimals = WrittenCells::unparsed;
};

/// How many bytes `take_short_decimal` may look at after the byte that ends the number.
inline constexpr std::size_t short_decimal_reach = 8;

/// Reads one, or else gives `unparsed`, and moves `at` past what it has read. What follows may be a further digit.
[[gnu::always_inline]] inline ShortDecimal take_short_decimal(const char*& at) {
  static constexpr std::array<std::uint32_t, 9> powers{1,       10,        100,        1'000,      10'000,
                                                       100'000, 1'000'000, 10'000'000, 100'000'000};
  static constexpr std::uint64_t ones = 0x0101010101010101;
  const auto digit = [&] { return static_cast<unsigned char>(*at) - unsigned{'0'}; };
  const bool is_negative = *at == '-';
  if (is_negative) [[unlikely]]
    ++at;
  std::uint32_t size = digit(), count = 1, decimals = 0;
  if (size >= 10) return {};
  for (++at; digit() < 10 && size != 0 && count < 9; ++at, ++count) size = 10 * size + digit();
  if (*at == '.') {
    std::uint64_t word = boost::endian::load_little_u64(reinterpret_cast<const unsigned char*>(++at)) ^ ('0' * ones);
    // A byte is a digit if neither it nor it plus 0x76 has its high bit. Carries reach only later bytes.
    decimals = std::countr_zero(((word + 0x76 * ones) | word) & (0x80 * ones)) / 8U;
    if (decimals == 0 || count + decimals > 9) return {};
    at += decimals;
    // Neighbours are joined into numbers of 2, 4 and 8 digits.
    word <<= 64 - 8 * decimals;
    word = (10 * word + (word >> 8U)) & 0x00FF00FF00FF00FF;
    word = (100 * word + (word >> 16U)) & 0x0000FFFF0000FFFF;
    size = size * powers[decimals] + static_cast<std::uint32_t>(10'000 * word + (word >> 32U));
  }
  if (is_negative && size == 0) return {};
  const auto digits = static_cast<std::int32_t>(size);
  return {is_negative ? -digits : digits, static_cast<std::uint8_t>(decimals)};
}

}  // namespace ceptor
