#include "neural/codes/scaling.hpp"

#include <cmath>
#include <limits>

namespace ceptor::neural {
namespace {

constexpr double farthest_scaled_value = 100;
constexpr float farthest_standard_score = 6;

/// The first frame's step is 0. Steps are halved, which no scaling notices, so that they cannot overflow.
Eigen::ArrayXXd channel_values(const Frames& frames, bool of_differences) {
  const auto length = static_cast<Eigen::Index>(frames.length());
  const Eigen::Map<const Eigen::ArrayXXd> values(frames.values.data(), static_cast<Eigen::Index>(frames.channels),
                                                 length);
  if (!of_differences) return values;
  Eigen::ArrayXXd steps = Eigen::ArrayXXd::Zero(values.rows(), length);
  steps.rightCols(length - 1) = values.rightCols(length - 1) / 2 - values.leftCols(length - 1) / 2;
  return steps;
}

ChannelScaling range_scaling(std::span<const Frames> training, bool of_differences) {
  const auto channels = static_cast<Eigen::Index>(training.front().channels);
  Eigen::ArrayXd low = Eigen::ArrayXd::Constant(channels, std::numeric_limits<double>::max()), high = -low;
  for (const Frames& frames : training) {
    const Eigen::ArrayXXd values = channel_values(frames, of_differences);
    low = low.min(values.rowwise().minCoeff());
    high = high.max(values.rowwise().maxCoeff());
  }
  const Eigen::ArrayXd half_range = high / 2 - low / 2;
  const Eigen::ArrayXd rounding = (1e-14 * low.abs().max(high.abs())).max(1e-290);
  return {low, (half_range > rounding).select(0.5 / half_range, 0)};
}

}  // namespace

ChannelScaling ChannelScaling::by_range(std::span<const Frames> training) { return range_scaling(training, false); }

// The moments are taken of values in [0,1], whose squares neither overflow nor drown in the mean's.
ChannelScaling ChannelScaling::standard(std::span<const Frames> training, bool of_differences) {
  const ChannelScaling unit = range_scaling(training, of_differences);
  Eigen::ArrayXd mean = Eigen::ArrayXd::Zero(unit.channels()), mean_square = mean;
  double count = 0;
  for (const Frames& frames : training) {
    const Eigen::ArrayXXd values = unit.apply(frames, of_differences);
    mean += values.rowwise().sum();
    mean_square += values.square().rowwise().sum();
    count += static_cast<double>(values.cols());
  }
  mean /= count;
  const Eigen::ArrayXd deviation = (mean_square / count - mean.square()).sqrt(), factors = unit.factors;
  return {unit.offsets.array() + (factors > 0).select(mean / factors, 0), (factors > 0).select(factors / deviation, 0)};
}

Eigen::MatrixXd ChannelScaling::apply(const Frames& frames, bool of_differences) const {
  const Eigen::ArrayXXd halves =
      (channel_values(counts_pauses ? frames.unabridged() : frames, of_differences) / 2).colwise() -
      offsets.array() / 2;
  return (halves.colwise() * (2 * factors.array())).min(farthest_scaled_value).max(-farthest_scaled_value);
}

// A statistic that hardly varies is not blown up: each deviation gains a twentieth of the mean one, and a floor that is
// above the rounding errors of a standardised signal.
StatisticScaling StatisticScaling::standard(const Eigen::MatrixXf& sample) {
  const Eigen::VectorXf means = sample.rowwise().mean();
  const Eigen::ArrayXf deviations = (sample.colwise() - means).array().square().rowwise().mean().sqrt();
  return {means, (deviations + deviations.mean() / 20 + 1e-5F).inverse()};
}

Eigen::VectorXf StatisticScaling::apply(const Eigen::VectorXf& statistics) const {
  Eigen::VectorXf code = Eigen::VectorXf::Ones(means.size() + 1);
  code.head(means.size()) =
      (statistics - means).cwiseProduct(factors).cwiseMin(farthest_standard_score).cwiseMax(-farthest_standard_score) /
      std::sqrt(static_cast<float>(means.size()));
  return code;
}

}  // namespace ceptor::neural
