// A bit for each instance of a batch.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "logic/eval/compiler/batch.hpp"
#include "support/dispatch.hpp"

namespace ceptor::eval {

/// Neighbouring instances lie in neighbouring words, so a vector of comparisons gives one bit of a vector of words.
struct alignas(64) Mask {
  static constexpr std::size_t size = batch_capacity / 64;

  std::array<std::uint64_t, size> words;

  bool has(std::size_t i) const { return ((words[i % size] >> (i / size)) & 1U) != 0; }
  void flip(std::size_t i, bool is_wanted) { words[i % size] ^= static_cast<std::uint64_t>(is_wanted) << (i / size); }
  CEPTOR_INLINE std::size_t count() const {
    std::size_t sum = 0;
    for (const std::uint64_t word : words) sum += __builtin_popcountll(word);
    return sum;
  }

  Mask& operator|=(const Mask& other) {
    for (std::size_t w = 0; w < size; ++w) words[w] |= other.words[w];
    return *this;
  }
  /// Adds those of `among` that are not in `other`.
  void include_difference(const Mask& among, const Mask& other) {
    for (std::size_t w = 0; w < size; ++w) words[w] |= among.words[w] & ~other.words[w];
  }
};

/// The first `count` instances.
Mask first_instances(std::size_t count);

/// Where a whole batch's values are at least the threshold.
void mark_at_least(const double* values, double threshold, Mask& marks);

/// Room for the instances of a mask, and for some that are written past them.
using Positions = std::array<std::uint32_t, batch_capacity + 8>;

/// Not in ascending order.
std::span<std::uint32_t> list_positions(const Mask& mask, Positions& room);

}  // namespace ceptor::eval
