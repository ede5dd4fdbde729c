// One binary for every processor: a hot loop is compiled for each width of vector, and the widest that runs is used.
#pragma once

#include <cstddef>
#include <cstdint>

/// Marks a kernel, and each function that it calls in its loops. What is not inlined keeps the baseline's instructions.
#define CEPTOR_INLINE __attribute__((always_inline))

namespace ceptor {

/// The bytes in a vector register. On x86-64 they stand for the baseline, AVX2 with FMA, and AVX-512.
enum class VectorWidth : std::uint8_t { Narrow = 16, Wide = 32, Widest = 64 };

inline VectorWidth widest_vectors() {
#ifdef __x86_64__
  static const VectorWidth widest = [] {
    __builtin_cpu_init();
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma")) return VectorWidth::Narrow;
    const bool has_avx512 = __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vl") &&
                            __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq");
    return has_avx512 ? VectorWidth::Widest : VectorWidth::Wide;
  }();
  return widest;
#else
  return VectorWidth::Narrow;
#endif
}

namespace dispatching {

/// A kernel that needs the width takes it as a template argument: `[&]<std::size_t Bytes>() CEPTOR_INLINE { ... }`.
template <std::size_t Bytes, class Kernel>
CEPTOR_INLINE inline auto call(const Kernel& kernel) {
  if constexpr (requires { kernel(); }) {
    return kernel();
  } else {
    return kernel.template operator()<Bytes>();
  }
}

#ifdef __x86_64__
template <class Kernel>
[[gnu::target("avx2,fma")]] auto with_avx2(const Kernel& kernel) {
  return call<32>(kernel);
}

template <class Kernel>
[[gnu::target("avx2,fma,avx512f,avx512vl,avx512bw,avx512dq")]] auto with_avx512(const Kernel& kernel) {
  return call<64>(kernel);
}
#endif

}  // namespace dispatching

/// Runs `[&]() CEPTOR_INLINE { ... }`. Tests pass a narrower width. Sums of products may differ in their last bits
/// from one width to another.
template <class Kernel>
auto dispatch(const Kernel& kernel, [[maybe_unused]] VectorWidth width = widest_vectors()) {
#ifdef __x86_64__
  if (width == VectorWidth::Widest) return dispatching::with_avx512(kernel);
  if (width == VectorWidth::Wide) return dispatching::with_avx2(kernel);
#endif
  return dispatching::call<16>(kernel);
}

}  // namespace ceptor
