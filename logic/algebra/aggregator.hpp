#pragma once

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

}  // namespace ceptor
