// The output is cut into tiles that fill the vector registers. A strip of `right`, one tile wide, stays in the first
// cache while all rows of `left` pass over it.
#include "neural/tensor/product.hpp"

#include <algorithm>
#include <cstring>

namespace ceptor::tensor {
namespace {

using Pack = float __attribute__((vector_size(lanes * sizeof(float))));

#if defined(__AVX512F__) || defined(__aarch64__)
constexpr int tile_height = 8;  // 24 sums in 32 registers
#else
constexpr int tile_height = 4;  // 12 sums in 16 registers
#endif
constexpr Index tile_packs = 3;
constexpr std::size_t strip_depth = 256;

Pack load_pack(const float* values) {
  Pack pack;
  std::memcpy(&pack, values, sizeof(pack));
  return pack;
}

// Lambert's continued fraction x / (1 + x²/(3 + x²/(5 + ... x²/21))) as one quotient. It is within 1e-6 of tanh up to
// `edge`, where tanh is as near to 1.
[[gnu::always_inline]] inline Pack tanh_of(Pack x) {
  const Pack edge = Pack{} + 7.5F;
  x = x < edge ? x : edge;
  x = x > -edge ? x : -edge;
  const Pack y = x * x;
  const Pack above = ((((y + 2145.F) * y + 675675.F) * y + 64324260.F) * y + 1964187225.F) * y + 13749310575.F;
  const Pack below =
      ((((y * 66.F + 45045.F) * y + 7567560.F) * y + 413513100.F) * y + 6547290750.F) * y + 13749310575.F;
  return x * above / below;
}

/// Some columns of the product, over some of its depth.
struct Strip {
  Product product;
  OutputRows out;
  Index column;
  std::size_t first_k, last_k;
};

/// Rows lie anywhere in memory, so this prefetches what the end of this tile and the next one will read.
[[gnu::always_inline]] inline void prefetch_for_tile(const Strip& strip, std::size_t top, std::size_t height,
                                                     Index packs) {
  constexpr Index line = 16;
  const Product& product = strip.product;
  for (std::size_t row = top; row < std::min(top + height, product.start.size()); ++row) {
    for (Index j = 0; j < packs * lanes; j += line) __builtin_prefetch(product.start[row] + strip.column + j);
  }
  if (strip.column > 0) return;
  for (std::size_t row = top + height; row < std::min(top + 2 * height, product.left.size()); ++row) {
    for (std::size_t k = strip.first_k; k < strip.last_k; k += line) __builtin_prefetch(product.left[row] + k);
  }
}

template <int Height, int Packs>
void multiply_tile(const Strip& strip, std::size_t top) {
  const Product product = strip.product;
  const Index column = strip.column;
  // A tile that hangs over the end repeats the last row, and drops the result.
  const int height = static_cast<int>(std::min<std::size_t>(Height, product.left.size() - top));
  const float* left[Height];
#pragma GCC unroll 8
  for (int i = 0; i < Height; ++i) left[i] = product.left[top + std::min(i, height - 1)];
  prefetch_for_tile(strip, top, Height, Packs);

  Pack sums[Height][Packs] = {};
  for (std::size_t k = strip.first_k; k < strip.last_k; ++k) {
    const float* right = product.right[k] + column;
#pragma GCC unroll 8
    for (int i = 0; i < Height; ++i) {
#pragma GCC unroll 3
      for (int j = 0; j < Packs; ++j) sums[i][j] += left[i][k] * load_pack(right + j * lanes);
    }
  }
#pragma GCC unroll 8
  for (int i = 0; i < Height; ++i) {
    if (i == height) return;
    float* out = strip.out[top + i] + column;
    const float* start = product.start.empty() ? nullptr : product.start[top + i] + column;
#pragma GCC unroll 3
    for (int j = 0; j < Packs; ++j) {
      Pack result = sums[i][j];
      if (start != nullptr) result += load_pack(start + j * lanes);
      if (product.squash) result = tanh_of(result);
      std::memcpy(out + j * lanes, &result, sizeof(result));
    }
  }
}

template <int Packs>
void multiply_strip(const Strip& strip) {
  const std::size_t height = strip.product.left.size();
  std::size_t top = 0;
  for (; top + tile_height / 2 < height; top += tile_height) multiply_tile<tile_height, Packs>(strip, top);
  if (top < height) multiply_tile<tile_height / 2, Packs>(strip, top);
}

}  // namespace

void multiply(const Product& product, OutputRows out, Index width) {
  const std::size_t depth = product.right.size();
  for (std::size_t k = 0; k == 0 || k < depth; k += strip_depth) {
    Strip strip{product, out, 0, k, std::min(k + strip_depth, depth)};
    if (k > 0) strip.product.start = out;
    strip.product.squash = product.squash && strip.last_k == depth;
    for (Index left = (width + lanes - 1) / lanes; left > 0;) {
      // Four registers are split as 2 + 2, not 3 + 1: a strip of one has too few sums to hide the latency of adding.
      const Index packs = left == 4 ? 2 : std::min(left, tile_packs);
      (packs == 3 ? multiply_strip<3> : packs == 2 ? multiply_strip<2> : multiply_strip<1>)(strip);
      strip.column += packs * lanes;
      left -= packs;
    }
  }
}

}  // namespace ceptor::tensor
