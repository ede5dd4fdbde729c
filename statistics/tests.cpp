#include "statistics/tests.hpp"

#include <algorithm>
#include <boost/math/distributions/students_t.hpp>
#include <boost/math/special_functions/beta.hpp>
#include <cmath>
#include <numeric>
#include <unordered_map>

namespace ceptor::statistics {
namespace {

using InDoubles = boost::math::policies::policy<boost::math::policies::promote_double<false>>;
using Student = boost::math::students_t_distribution<double, InDoubles>;

/// The pooled variance counts as this many observations: enough to steady a sample of two or three, and too few to
/// hide that a larger one varies more than the rest.
constexpr double prior_freedom = 3;

/// Keeps t finite where all observations are equal.
constexpr double least_variance = 1e-12;

constexpr double tail_share = 0.1;

double log_beta(double a, double b) {
  const auto log_gamma = [](double x) { return boost::math::lgamma(x, InDoubles()); };
  return log_gamma(a) + log_gamma(b) - log_gamma(a + b);
}

std::vector<double> cluster_sizes(std::span<const std::size_t> clusters) {
  std::vector<double> sizes(1 + std::ranges::max(clusters));
  for (const std::size_t cluster : clusters) ++sizes[cluster];
  return sizes;
}

}  // namespace

double Sample::deviation() const { return std::sqrt(std::max(variance, least_variance)); }

Sample summarise(std::span<const double> values, double design_effect) {
  if (values.empty()) return {};
  const auto size = static_cast<double>(values.size());
  const double mean = std::reduce(values.begin(), values.end()) / size, count = std::max(1.0, size / design_effect);
  double squares = 0;
  for (const double value : values) squares += (value - mean) * (value - mean);
  return {count, mean, count > 1 ? squares / size * count / (count - 1) : 0, count - 1};
}

void moderate_variances(std::span<Sample> samples) {
  double squares = 0, freedom = 0;
  for (const Sample& sample : samples) {
    squares += sample.freedom * sample.variance;
    freedom += sample.freedom;
  }
  if (freedom == 0) return;
  for (Sample& sample : samples) {
    const double borrowed = std::min(prior_freedom, freedom - sample.freedom);
    sample.variance = (sample.freedom * sample.variance + borrowed * squares / freedom) / (sample.freedom + borrowed);
    sample.freedom += borrowed;
  }
}

double p_below(const Sample& sample, double mean, double count) {
  if (sample.count == 0 || sample.freedom < 1) return 1;
  const double error = sample.deviation() * std::sqrt(1 / sample.count + 1 / count);
  return cdf(Student(sample.freedom), (mean - sample.mean) / error);
}

double p_above(const Sample& sample, double mean, double count) {
  return p_below({sample.count, -sample.mean, sample.variance, sample.freedom}, -mean, count);
}

double welch_p(const Sample& a, const Sample& b) {
  const double first = std::pow(a.deviation(), 2) / a.count, second = std::pow(b.deviation(), 2) / b.count;
  const double freedom = std::pow(first + second, 2) / (first * first / a.freedom + second * second / b.freedom);
  return 2 * cdf(Student(freedom), -std::abs(a.mean - b.mean) / std::sqrt(first + second));
}

double t_quantile(double freedom, double probability) { return quantile(Student(freedom), probability); }

double lower_prediction(const Sample& sample, double probability) {
  return sample.mean + t_quantile(sample.freedom, probability) * sample.deviation() * std::sqrt(1 + 1 / sample.count);
}

// The hits are beta-binomial with a = known hits + 1 and b = known misses. Each term follows from the one before.
double fisher_p(double hits, double trials, double known_hits, double known_trials) {
  const double n = std::round(trials), a = known_hits + 1, b = known_trials - known_hits;
  double x = std::min(n, std::round(hits));
  if (b <= 0 || x <= n * a / (a + b)) return 1;
  double term = std::exp(log_beta(x + a, n - x + b) - log_beta(a, b) - log_beta(x + 1, n - x + 1)) / (n + 1), sum = 0;
  while (term > 1e-12 * sum) {
    sum += term;
    if (x == n) break;
    term *= (n - x) * (x + a) / ((x + 1) * (n - x - 1 + b));
    ++x;
  }
  return std::min(1.0, sum);
}

double binomial_p(double hits, double trials, double rate) {
  return hits <= 0 ? 1 : boost::math::ibeta(hits, trials - hits + 1, rate, InDoubles());
}

double intraclass_correlation(std::span<const double> values, std::span<const std::size_t> clusters) {
  const std::vector<double> sizes = cluster_sizes(clusters);
  const auto n = static_cast<double>(values.size()), count = static_cast<double>(sizes.size());
  if (count < 2 || n == count) return 1;
  std::vector<double> sums(sizes.size());
  for (std::size_t i = 0; i < values.size(); ++i) sums[clusters[i]] += values[i];
  double explained = 0;
  for (std::size_t c = 0; c < sizes.size(); ++c) explained += sums[c] * sums[c] / sizes[c];
  const double total = std::inner_product(values.begin(), values.end(), values.begin(), 0.0);
  const double between = explained / (count - 1), within = (total - explained) / (n - count);
  const double size = (n - mean_cluster_size(clusters)) / (count - 1);
  return total == 0 ? 1 : std::clamp((between - within) / (between + (size - 1) * within), 0.0, 1.0);
}

double mean_cluster_size(std::span<const std::size_t> clusters) {
  if (clusters.empty()) return 1;
  const std::vector<double> sizes = cluster_sizes(clusters);
  return std::inner_product(sizes.begin(), sizes.end(), sizes.begin(), 0.0) / static_cast<double>(clusters.size());
}

std::vector<std::size_t> numbered(std::span<const std::size_t> keys) {
  std::unordered_map<std::size_t, std::size_t> known;
  std::vector<std::size_t> numbers;
  numbers.reserve(keys.size());
  for (const std::size_t key : keys) numbers.push_back(known.try_emplace(key, known.size()).first->second);
  return numbers;
}

// The scale is the mean excess. One excess of the whole spread is added, so that a few close values give no cliff.
ExponentialTail ExponentialTail::fit(std::vector<double> values) {
  std::ranges::sort(values, std::greater());
  const auto peaks = static_cast<std::size_t>(tail_share * static_cast<double>(values.size()));
  double excess = 1;
  for (std::size_t i = 0; i < peaks; ++i) excess += values[i] - values[peaks];
  return {values[peaks], excess / static_cast<double>(peaks + 1)};
}

double ExponentialTail::quantile(double probability) const {
  return threshold + scale * std::log(tail_share / probability);
}

}  // namespace ceptor::statistics
