// A vector register of floats, for kernels that run under `dispatch`.
#pragma once

#include <cstddef>

#include "support/dispatch.hpp"

namespace ceptor::tensor {

/// The floats in the widest register.
inline constexpr std::ptrdiff_t most_lanes = 16;

constexpr std::ptrdiff_t in_whole_packs(std::ptrdiff_t count) {
  return (count + most_lanes - 1) / most_lanes * most_lanes;
}

/// Packs are passed by reference, since the way to pass them by value depends on the instructions in use.
template <std::size_t Bytes>
struct Packs {
  static constexpr std::ptrdiff_t lanes = Bytes / sizeof(float);
  // With `using`, GCC drops the attributes.
  typedef float Pack __attribute__((vector_size(Bytes)));                           // NOLINT(modernize-use-using)
  typedef float Stored __attribute__((vector_size(Bytes), aligned(4), may_alias));  // NOLINT(modernize-use-using)

  CEPTOR_INLINE static void load(Pack& pack, const float* values) { pack = *reinterpret_cast<const Stored*>(values); }
  CEPTOR_INLINE static void store(float* values, const Pack& pack) { *reinterpret_cast<Stored*>(values) = pack; }
};

}  // namespace ceptor::tensor
