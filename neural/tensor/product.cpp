// The output is cut into tiles that fill the vector registers. A strip of `right`, one tile wide, stays in the first
// cache while all rows of `left` pass over it.
#include "neural/tensor/product.hpp"

#include <algorithm>

namespace ceptor::tensor {
namespace {

/// 24 sums where there are 32 registers, and otherwise 12 in 16.
template <std::size_t Bytes>
#ifdef __aarch64__
constexpr int tile_height = 8;
#else
constexpr int tile_height = Bytes == 64 ? 8 : 4;
#endif
constexpr Index tile_packs = 3;
constexpr std::size_t strip_depth = 256;

// Lambert's continued fraction x / (1 + x²/(3 + x²/(5 + ... x²/21))) as one quotient. It is within 1e-6 of tanh up to
// `edge`, where tanh is as near to 1.
template <class Pack>
CEPTOR_INLINE inline void take_tanh(Pack& x) {
  const Pack edge = Pack{} + 7.5F;
  x = x < edge ? x : edge;
  x = x > -edge ? x : -edge;
  const Pack y = x * x;
  const Pack above = ((((y + 2145.F) * y + 675675.F) * y + 64324260.F) * y + 1964187225.F) * y + 13749310575.F;
  const Pack below =
      ((((y * 66.F + 45045.F) * y + 7567560.F) * y + 413513100.F) * y + 6547290750.F) * y + 13749310575.F;
  x = x * above / below;
}

/// A pass of its own, since its constants would crowd a tile's sums out of the registers.
void squash_rows(OutputRows rows, Index width, VectorWidth vectors) {
  const auto kernel = [&]<std::size_t Bytes>() CEPTOR_INLINE {
    const Index end = width;
    for (float* row : rows) {
      for (Index j = 0; j < end; j += Packs<Bytes>::lanes) {
        typename Packs<Bytes>::Pack pack;
        Packs<Bytes>::load(pack, row + j);
        take_tanh(pack);
        Packs<Bytes>::store(row + j, pack);
      }
    }
  };
  dispatch(kernel, vectors);
}

/// Some columns of the product, over some of its depth.
struct Strip {
  Product product;
  OutputRows out;
  Index column;
  std::size_t first_k, last_k;
};

/// Rows lie anywhere in memory, so this prefetches what the end of this tile and the next one will read.
CEPTOR_INLINE inline void prefetch_for_tile(const Strip& strip, std::size_t top, std::size_t height, Index width) {
  constexpr Index line = 16;
  const Product& product = strip.product;
  for (std::size_t row = top; row < std::min(top + height, product.start.size()); ++row) {
    for (Index j = 0; j < width; j += line) __builtin_prefetch(product.start[row] + strip.column + j);
  }
  if (strip.column > 0 || top + height >= product.left.size()) return;
  // The processor foresees rows that follow one another.
  const auto address = [&](std::size_t row) { return reinterpret_cast<std::uintptr_t>(product.left[row]); };
  if (address(top + height) - address(top + height - 1) <= (product.right.size() + line) * sizeof(float)) return;
  for (std::size_t row = top + height; row < std::min(top + 2 * height, product.left.size()); ++row) {
    for (std::size_t k = strip.first_k; k < strip.last_k; k += line) __builtin_prefetch(product.left[row] + k);
  }
}

template <std::size_t Bytes, int Height, int Across>
CEPTOR_INLINE inline void multiply_tile(const Strip& strip, std::size_t top) {
  using Pack = typename Packs<Bytes>::Pack;
  constexpr Index lanes = Packs<Bytes>::lanes;
  const Product product = strip.product;
  const Index column = strip.column;
  // A tile that hangs over the end repeats the last row, and drops the result.
  const int height = static_cast<int>(std::min<std::size_t>(Height, product.left.size() - top));
  const float* left[Height];
#pragma GCC unroll 8
  for (int i = 0; i < Height; ++i) left[i] = product.left[top + std::min(i, height - 1)];
  prefetch_for_tile(strip, top, Height, Across * lanes);

  Pack sums[Height][Across] = {};
#pragma GCC unroll 2
  for (std::size_t k = strip.first_k; k < strip.last_k; ++k) {
    const float* row = product.right[k] + column;
    Pack right[Across];
#pragma GCC unroll 3
    for (int j = 0; j < Across; ++j) Packs<Bytes>::load(right[j], row + j * lanes);
#pragma GCC unroll 8
    for (int i = 0; i < Height; ++i) {
#pragma GCC unroll 3
      for (int j = 0; j < Across; ++j) sums[i][j] += left[i][k] * right[j];
    }
  }
#pragma GCC unroll 8
  for (int i = 0; i < Height; ++i) {
    if (i == height) return;
    float* out = strip.out[top + i] + column;
    const float* start = product.start.empty() ? nullptr : product.start[top + i] + column;
#pragma GCC unroll 3
    for (int j = 0; j < Across; ++j) {
      Pack result = {};
      if (start != nullptr) Packs<Bytes>::load(result, start + j * lanes);
      result += sums[i][j];
      Packs<Bytes>::store(out + j * lanes, result);
    }
  }
}

template <int Across>
void multiply_strip(const Strip& strip, VectorWidth vectors) {
  const auto kernel = [&]<std::size_t Bytes>() CEPTOR_INLINE {
    constexpr int tall = tile_height<Bytes>;
    const std::size_t height = strip.product.left.size();
    std::size_t top = 0;
    for (; top + tall / 2 < height; top += tall) multiply_tile<Bytes, tall, Across>(strip, top);
    if (top < height) multiply_tile<Bytes, tall / 2, Across>(strip, top);
  };
  dispatch(kernel, vectors);
}

}  // namespace

void multiply(const Product& product, OutputRows out, Index width, VectorWidth vectors) {
  const Index lanes = static_cast<Index>(vectors) / static_cast<Index>(sizeof(float));
  const std::size_t depth = product.right.size();
  for (std::size_t k = 0; k == 0 || k < depth; k += strip_depth) {
    Strip strip{product, out, 0, k, std::min(k + strip_depth, depth)};
    if (k > 0) strip.product.start = out;
    for (Index left = (width + lanes - 1) / lanes; left > 0;) {
      // Four registers are split as 2 + 2, not 3 + 1: a strip of one has too few sums to hide the latency of adding.
      const Index packs = left == 4 ? 2 : std::min(left, tile_packs);
      (packs == 3 ? multiply_strip<3> : packs == 2 ? multiply_strip<2> : multiply_strip<1>)(strip, vectors);
      strip.column += packs * lanes;
      left -= packs;
    }
  }
  if (product.squash) squash_rows(out.first(product.left.size()), width, vectors);
}

Block::Matrix times_transposed(const Block& a, const Block& b) {
  const Block transposed(b.values().transpose());
  Block out;
  multiply({a.rows(), transposed.rows()}, out, b.height());
  return out.values();
}

}  // namespace ceptor::tensor
