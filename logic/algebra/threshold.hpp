// Comparing a computed degree with a threshold. 1 - (1 - 0.8) must still reach 0.8, and 1/2 must not pass for more.
#pragma once

namespace ceptor {

inline constexpr double rounding_slack = 1e-12;

/// The least degree that counts as above 1/2.
inline constexpr double above_half = 0.5 + rounding_slack;

/// The classical reading of a degree or a weight.
constexpr double rounded_degree(double degree) { return degree >= above_half ? 1 : 0; }

/// The least degree that counts as reaching a bound. A score in single precision may lie 2^-25 from its decimal.
constexpr double reaching(double bound, bool has_single_scores = false) {
  return bound * (1 - rounding_slack) - (has_single_scores ? 0x1p-25 : 0);
}

}  // namespace ceptor
