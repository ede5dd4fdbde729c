#include "model/training/aggregators.hpp"

#include <Eigen/Core>
#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

namespace ceptor::model::training {
namespace {

double ranked_degree(std::span<const double> degrees, double percent, std::span<double> slopes) {
  const auto rank =
      static_cast<std::ptrdiff_t>(std::max<std::uint64_t>(needed_for_share(percent, degrees.size()), 1)) - 1;
  std::vector<std::size_t> order(degrees.size());
  std::iota(order.begin(), order.end(), 0);
  std::nth_element(order.begin(), order.begin() + rank, order.end(), [&](std::size_t a, std::size_t b) {
    return degrees[a] > degrees[b] || (degrees[a] == degrees[b] && a < b);
  });
  std::ranges::fill(slopes, 0.0);
  slopes[order[rank]] = 1;
  return degrees[order[rank]];
}

/// M = (sum of w x^p)^(1/p) for weights that sum to 1. Each x is replaced by dM/dx = w (x / M)^(p - 1).
template <class Weights>
double power_mean(Eigen::Map<Eigen::ArrayXd> x, double p, const Weights& w) {
  // Powers are taken relative to the x that dominates the mean, so that none overflows.
  const double unit = p > 0 ? x.maxCoeff() : x.minCoeff();
  if (unit <= 0) {
    x.setZero();
    return 0;
  }
  if (p == 0) {
    const double mean = std::exp((w * x.log()).sum());
    x = w * mean / x;
    return mean;
  }
  if (p == -1) {
    const double mean = 1 / (w / x).sum();
    x = w * (mean / x).square();
    return mean;
  }
  const auto raised = [](double power) { return [power](double base) { return std::pow(base, power); }; };
  const double mean = unit * std::pow((w * (x / unit).unaryExpr(raised(p))).sum(), 1 / p);
  x = w * (x / mean).unaryExpr(raised(p - 1));
  return mean;
}

}  // namespace

double DifferentiableAggregator::apply(std::span<const double> degrees, double smoothing, std::span<double> slopes,
                                       std::span<const double> weights) const {
  if (share) return ranked_degree(degrees, *share, slopes);
  const auto count = static_cast<Eigen::Index>(degrees.size());
  auto x = Eigen::ArrayXd::Map(slopes.data(), count);
  x = Eigen::ArrayXd::Map(degrees.data(), count);
  if (is_of_errors) x = 1 - x;
  x = x.max(0) + smoothing;
  const auto given = Eigen::ArrayXd::Map(weights.data(), static_cast<Eigen::Index>(weights.size()));
  const double smoothed = weights.empty() ? power_mean(x, power, Eigen::ArrayXd::Constant(count, 1.0 / count))
                                          : power_mean(x, power, given / given.sum());
  const double mean = std::clamp(smoothed - smoothing, 0.0, 1.0);
  return is_of_errors ? 1 - mean : mean;
}

bool seeks_witness(const Expr& quantifier, bool is_positive) {
  return !quantifier.aggregator.is_soft() && (quantifier.op == Op::Exists) == is_positive;
}

DifferentiableAggregator aggregator_of(const Expr& quantifier, bool is_positive, double mean_power) {
  const bool is_forall = quantifier.op == Op::Forall;
  switch (quantifier.aggregator.kind) {
    case Aggregator::Kind::Mean: return {.power = 1};
    case Aggregator::Kind::HarmonicMean: return {.power = -1};
    case Aggregator::Kind::PowerMean: return {.power = quantifier.aggregator.parameter, .is_of_errors = is_forall};
    case Aggregator::Kind::Share: return {.share = quantifier.aggregator.parameter};
    case Aggregator::Kind::Extreme: break;
  }
  if (seeks_witness(quantifier, is_positive)) return {.share = is_forall ? 100 : 0};
  return {.power = mean_power, .is_of_errors = !is_forall};
}

}  // namespace ceptor::model::training
