// The aggregators, with their gradients.
#pragma once

#include <optional>
#include <span>

#include "logic/syntax/expr.hpp"

namespace ceptor::training {

/// A power mean of degrees, or one of them by its rank.
struct Aggregation {
  double power = 1;             ///< 0 is the geometric mean.
  bool is_of_errors = false;    ///< One minus the mean of one minus each degree.
  std::optional<double> share;  ///< The greatest degree that this share reaches: 1 is the least, 0 the greatest.

  /// Of at least one degree, and the derivative by each into `slopes`. A mean is taken of the degrees plus `smoothing`,
  /// which is then taken off again: that keeps the slopes at 0 finite. `weights` are for means, and may be empty.
  double apply(std::span<const double> degrees, double smoothing, std::span<double> slopes,
               std::span<const double> weights = {}) const;
};

/// Whether one instance is enough to satisfy a plain quantifier that should be true if `is_positive`, and else false.
bool seeks_witness(const Expr& quantifier, bool is_positive);

/// A plain quantifier that speaks of all its instances takes the recipe's mean, so that each gets a gradient.
Aggregation aggregation_of(const Expr& quantifier, bool is_positive, double mean_power);

}  // namespace ceptor::training
