// Textbook tests. Each returns a one-sided p-value. Counts are real numbers, since dependent observations are worth
// fewer than their number.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace ceptor::statistics {

struct Sample {
  double count = 0;
  double mean = 0;
  double variance = 0;
  double freedom = 0;  ///< The degrees of freedom of the variance.

  /// Never quite 0, so that it can divide.
  double deviation() const;
  /// With `factor` times as many observations of the same kind.
  Sample grown(double factor) const { return {count * factor, mean, variance, freedom + count * (factor - 1)}; }
};

Sample summarise(std::span<const double> values, double design_effect = 1);

/// Shrinks each variance towards the pooled one, as in Smyth's moderated t-test, so that a small sample borrows from
/// the others.
void moderate_variances(std::span<Sample> samples);

/// Student's t-test: how likely `count` new observations are to have a mean this low, or this high. It is 1 for a
/// sample that says nothing.
double p_below(const Sample& sample, double mean, double count = 1);
double p_above(const Sample& sample, double mean, double count = 1);

/// Welch's t-test of equal means. Unlike the others, it is two-sided.
double welch_p(const Sample& a, const Sample& b);

double t_quantile(double freedom, double probability);
/// The value that a new observation falls below with this probability. The sample has at least two.
double lower_prediction(const Sample& sample, double probability);

/// Fisher's exact test, as a beta-binomial tail: how likely at least `hits` are in `trials`, at a rate that gave
/// `known_hits` in `known_trials`. It is 1 where the hits are no more than expected.
double fisher_p(double hits, double trials, double known_hits, double known_trials);

/// How likely at least `hits` are in `trials` at a known rate.
double binomial_p(double hits, double trials, double rate);

/// The share of the variance that lies between clusters, by one-way analysis of variance. The values have mean 0, and
/// `clusters` numbers them from 0. It is 1 if there is too little to tell.
double intraclass_correlation(std::span<const double> values, std::span<const std::size_t> clusters);

/// Kish's design effect: how many observations from clusters of this size are worth one independent observation.
inline double design_effect(double cluster_size, double correlation) { return 1 + (cluster_size - 1) * correlation; }

/// The size of the cluster that the average observation is in. `clusters` numbers them from 0.
double mean_cluster_size(std::span<const std::size_t> clusters);

/// Numbers equal keys alike, from 0, in order of first appearance.
std::vector<std::size_t> numbered(std::span<const std::size_t> keys);

/// Peaks over a threshold (Pickands): beyond the upper decile, the chance of a higher value falls exponentially.
struct ExponentialTail {
  double threshold = 0;
  double scale = 1;

  /// There is at least one value, and their spread is about 1.
  static ExponentialTail fit(std::vector<double> values);
  /// The value that is exceeded with this probability, which is less than a tenth.
  double quantile(double probability) const;
};

}  // namespace ceptor::statistics
