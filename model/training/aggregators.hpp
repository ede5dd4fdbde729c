// The aggregators, with their gradients.
#pragma once

#include <optional>
#include <span>

#include "logic/syntax/expr.hpp"

namespace ceptor::model::training {

/// A power mean of degrees, or one of them by its rank.
struct DifferentiableAggregator {
  double power = 1;             ///< 0 is the geometric mean.
  bool is_of_errors = false;    ///< One minus the mean of one minus each degree.
  std::optional<double> share;  ///< In per cent, for a quantile: 100 picks the least degree, and 0 the greatest.

  /// Aggregates one or more degrees, and writes the derivative by each into `slopes`. A mean is M(x + smoothing) -
  /// smoothing, which keeps the slopes at 0 finite. `weights` are for means, and may be empty.
  double apply(std::span<const double> degrees, double smoothing, std::span<double> slopes,
               std::span<const double> weights = {}) const;
};

/// Whether one instance is enough to satisfy a plain quantifier that should be true if `is_positive`, and else false.
bool seeks_witness(const Expr& quantifier, bool is_positive);

/// A plain quantifier that speaks of all its instances takes the recipe's mean, so that each gets a gradient.
DifferentiableAggregator aggregator_of(const Expr& quantifier, bool is_positive, double mean_power);

}  // namespace ceptor::model::training
