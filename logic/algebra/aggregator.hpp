#pragma once

#include <cmath>
#include <cstdint>

namespace ceptor {

/// How a quantifier joins the degrees of its instances.
struct Aggregator {
  enum class Kind : std::uint8_t { Extreme, Mean, HarmonicMean, PowerMean, Share };

  Kind kind = Kind::Extreme;  ///< Extreme is the infimum for `forall` and the supremum for `exists`.
  double parameter = 0;       ///< The power, or the share in per cent.

  bool is_soft() const { return kind != Kind::Extreme; }
  bool operator==(const Aggregator&) const = default;
};

/// How many of `count` instances make up a share.
inline std::uint64_t needed_for_share(double percent, std::uint64_t count) {
  const long double exact = static_cast<long double>(count) * percent / 100;
  return static_cast<std::uint64_t>(std::ceil(exact * (1 - 1e-15L)));  // 99.9 is not quite a double.
}

}  // namespace ceptor
