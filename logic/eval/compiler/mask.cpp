#include "logic/eval/compiler/mask.hpp"

#include <bit>
#include <cstring>

#include "support/dispatch.hpp"

namespace ceptor::eval {

Mask first_instances(std::size_t count) {
  Mask mask{};
  for (std::size_t w = 0; w < Mask::size; ++w) {
    const std::size_t bits = (count + Mask::size - 1 - w) / Mask::size;
    mask.words[w] = bits == 64 ? ~std::uint64_t{0} : (std::uint64_t{1} << bits) - 1;
  }
  return mask;
}

void mark_at_least(const double* values, double threshold, Mask& marks) {
  dispatch([values, threshold, &marks]<std::size_t Bytes>() CEPTOR_INLINE {
    using Doubles [[gnu::vector_size(Bytes)]] = double;
    using Words [[gnu::vector_size(Bytes)]] = std::uint64_t;
    constexpr std::size_t lanes = Bytes / 8;
    Words words[Mask::size / lanes] = {};
    for (std::size_t bit = 64; bit-- > 0;) {
      for (std::size_t v = 0; v < Mask::size / lanes; ++v) {
        Doubles some;
        std::memcpy(&some, values + bit * Mask::size + v * lanes, Bytes);
        words[v] = words[v] + words[v] - reinterpret_cast<Words>(some >= threshold);  // True is -1.
      }
    }
    for (std::size_t v = 0; v < Mask::size / lanes; ++v) std::memcpy(&marks.words[v * lanes], &words[v], Bytes);
  });
}

std::span<std::uint32_t> list_positions(const Mask& mask, Positions& room) {
  return dispatch([&mask, &room]() CEPTOR_INLINE {
    std::size_t count = 0;
    for (std::uint32_t w = 0; w < Mask::size; ++w) {
      std::uint64_t word = mask.words[w];
      std::uint32_t* next = room.data() + count;
      count += std::popcount(word);
      // Four at a time, whether or not there are so many, so that the branch is easy to predict.
      do {
        for (int k = 0; k < 4; ++k, word &= word - 1)
          *next++ = std::countr_zero(word | (std::uint64_t{1} << 63U)) * Mask::size + w;
      } while (word != 0);
    }
    return std::span(room.data(), count);
  });
}

}  // namespace ceptor::eval
