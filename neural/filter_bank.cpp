#include "neural/filter_bank.hpp"

#include <algorithm>
#include <cmath>

#include "neural/reservoir.hpp"

namespace ceptor {
namespace {

constexpr Eigen::Index filter_taps = 9;
constexpr std::uint64_t most_filter_channels = 3;

}  // namespace

FilterBank::FilterBank(Eigen::Index count, const std::function<Eigen::MatrixXf()>& draw_signal, Random& random)
    : filters_(count) {
  for (Filter& filter : filters_) {
    const Eigen::MatrixXf signal = draw_signal().transpose();
    const auto channels = static_cast<std::uint64_t>(signal.cols());
    filter.channels.resize(1 + random.index(std::min(channels, most_filter_channels)));
    for (std::uint16_t& channel : filter.channels) channel = random.index(channels);
    filter.taps = normal_matrix(filter_taps, static_cast<Eigen::Index>(filter.channels.size()), 1, random);
    filter.taps.rowwise() -= filter.taps.colwise().mean().eval();
    const double widest = std::max(1.0, static_cast<double>(signal.rows() - 1) / (filter_taps - 1));
    filter.dilation = static_cast<std::uint32_t>(std::pow(widest, random.uniform()));
    filter.is_padded = random.index(2) == 0;

    const Eigen::ArrayXf output = filter.output(signal);
    // Just above a value, so that rounding does not decide whether a flat stretch passes.
    filter.threshold = output(random.index(output.size())) + 1e-3F;
  }
}

Eigen::ArrayXf FilterBank::Filter::output(const Eigen::MatrixXf& signal) const {
  const Eigen::Index length = signal.rows(), reach = filter_taps / 2 * dilation;
  Eigen::ArrayXf sums = Eigen::ArrayXf::Zero(length);
  for (Eigen::Index c = 0; c < taps.cols(); ++c) {
    for (Eigen::Index tap = 0; tap < filter_taps; ++tap) {
      const Eigen::Index shift = tap * dilation - reach, count = length - std::abs(shift);
      if (count <= 0) continue;
      sums.segment(std::max<Eigen::Index>(0, -shift), count) +=
          taps(tap, c) * signal.col(channels[c]).segment(std::max<Eigen::Index>(0, shift), count).array();
    }
  }
  if (is_padded || length <= 2 * reach) return sums;
  return sums.segment(reach, length - 2 * reach);
}

bool FilterBank::fits(Eigen::Index channels) const {
  return std::ranges::all_of(filters_, [channels](const Filter& filter) {
    return filter.taps.rows() == filter_taps && filter.taps.cols() == std::ssize(filter.channels) &&
           std::ranges::all_of(filter.channels, [channels](Eigen::Index channel) { return channel < channels; });
  });
}

Eigen::VectorXf FilterBank::respond(const Eigen::MatrixXf& signal) const {
  const Eigen::MatrixXf by_channel = signal.transpose();
  Eigen::VectorXf shares(dimension());
  Eigen::Index next = 0;
  for (const Filter& filter : filters_) {
    const Eigen::ArrayXf output = filter.output(by_channel);
    shares(next++) = static_cast<float>((output > filter.threshold).count()) / static_cast<float>(output.size());
  }
  return shares;
}

}  // namespace ceptor
