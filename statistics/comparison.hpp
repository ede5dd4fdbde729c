// How far apart two sets of units lie, and whether one lies within the other. docs/dialects.md has the method.
#pragma once

#include <Eigen/Core>
#include <cstdint>
#include <vector>

#include "support/random.hpp"

namespace ceptor::statistics {

/// The jackknife leaves out one unit, and the distance then still needs two.
inline constexpr Eigen::Index least_units = 3;
/// The permutations grow as 1 / (1 - confidence).
inline constexpr double greatest_compared_confidence = 0.9999;

struct UnitSet {
  Eigen::MatrixXd vectors;  ///< A column for each unit.
  std::vector<std::uint64_t>
      groups;  ///< Of each, and distinct. Two sets may share a group, as when a talker is in both.

  Eigen::Index size() const { return vectors.cols(); }
};

/// With a two-sided confidence interval.
struct Estimate {
  double value = 0, low = 0, high = 1;
};

/// D / (1 + D), where D estimates the squared distance between the means without bias: the mean product within each
/// set, less twice that between them, with no group against itself. The bounds are from the jackknife over groups.
Estimate distance(const UnitSet& a, const UnitSet& b, double confidence);
/// From D to that degree.
double distance_degree(double squared);

/// A permutation test of "the two sets' groups come from one population".
bool are_distinct(const UnitSet& a, const UnitSet& b, double confidence, Random& random);

/// The share of a's units that lie no further towards a than 95% of b's own do, each left out of the means. The bounds
/// allow for the error of that quantile, and of the share (Clopper and Pearson).
Estimate within(const UnitSet& a, const UnitSet& b, double confidence);

struct Difference {
  Eigen::Index row = 0;
  double effect = 0;  ///< Cohen's d: a's mean less b's, in standard deviations.
};

/// The rows whose means differ by Welch's t-test with Bonferroni's correction, greatest effect first.
std::vector<Difference> differences(const Eigen::MatrixXd& a, const Eigen::MatrixXd& b, double confidence);

}  // namespace ceptor::statistics
