#include "neural/codes/filter_bank.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "neural/codes/reservoir.hpp"
#include "neural/tensor/packs.hpp"

namespace ceptor::neural {
namespace {

constexpr Eigen::Index filter_taps = 9;
constexpr std::uint64_t most_filter_channels = 3;

/// A column for each channel, with zeros as far as a filter, and a whole pack, reach past either end.
Eigen::MatrixXf padded_channels(const Eigen::MatrixXf& signal, Eigen::Index widest_dilation) {
  const Eigen::Index margin = filter_taps / 2 * std::min(widest_dilation, signal.cols()) + tensor::most_lanes;
  Eigen::MatrixXf padded = Eigen::MatrixXf::Zero(signal.cols() + 2 * margin, signal.rows());
  padded.middleRows(margin, signal.cols()) = signal.transpose();
  return padded;
}

std::uint32_t count_above(std::span<const float> values, float threshold) {
  return dispatch([=]() CEPTOR_INLINE {
    std::uint32_t count = 0;
    for (const float value : values) count += value > threshold ? 1 : 0;
    return count;
  });
}

}  // namespace

FilterBank::FilterBank(Eigen::Index count, const std::function<Eigen::MatrixXf()>& draw_signal, Random& random)
    : filters_(count) {
  for (Filter& filter : filters_) {
    const Eigen::MatrixXf signal = draw_signal();
    const auto channels = static_cast<std::uint64_t>(signal.rows());
    filter.channels.resize(1 + random.index(std::min(channels, most_filter_channels)));
    for (std::uint16_t& channel : filter.channels) channel = random.index(channels);
    filter.taps = normal_matrix(filter_taps, static_cast<Eigen::Index>(filter.channels.size()), 1, random);
    filter.taps.rowwise() -= filter.taps.colwise().mean().eval();
    const double widest = std::max(1.0, static_cast<double>(signal.cols() - 1) / (filter_taps - 1));
    filter.dilation = static_cast<std::uint32_t>(std::pow(widest, random.uniform()));
    filter.is_padded = random.index(2) == 0;

    const Eigen::ArrayXf output = filter.output(padded_channels(signal, filter.dilation), signal.cols());
    // Just above a value, so that rounding does not decide whether a flat stretch passes.
    filter.threshold = output(random.index(output.size())) + 1e-3F;
  }
}

Eigen::ArrayXf FilterBank::Filter::output(const Eigen::MatrixXf& padded, Eigen::Index length) const {
  const Eigen::Index step = std::min<Eigen::Index>(dilation, length), reach = filter_taps / 2 * step;
  const Eigen::Index skipped = is_padded || length <= 2 * reach ? 0 : reach, count = length - 2 * skipped;
  const float* const first = padded.data() + (padded.rows() - length) / 2 + skipped - reach;
  Eigen::ArrayXf sums(tensor::in_whole_packs(count));
  dispatch([&]<std::size_t Bytes>() CEPTOR_INLINE {
    using Packs = tensor::Packs<Bytes>;
    for (Eigen::Index at = 0; at < count; at += Packs::lanes) {
      typename Packs::Pack sum = {}, values;
      const float* weight = taps.data();
      for (const Eigen::Index channel : channels) {
        const float* const signal = first + channel * padded.rows() + at;
#pragma GCC unroll 9
        for (Eigen::Index tap = 0; tap < filter_taps; ++tap) {
          Packs::load(values, signal + tap * step);
          sum += *weight++ * values;
        }
      }
      Packs::store(sums.data() + at, sum);
    }
  });
  sums.conservativeResize(count);
  return sums;
}

bool FilterBank::fits(Eigen::Index channels) const {
  return std::ranges::all_of(filters_, [channels](const Filter& filter) {
    return filter.taps.rows() == filter_taps && filter.taps.cols() == std::ssize(filter.channels) &&
           std::ranges::all_of(filter.channels, [channels](Eigen::Index channel) { return channel < channels; });
  });
}

Eigen::VectorXf FilterBank::respond(const Eigen::MatrixXf& signal) const {
  const Eigen::MatrixXf padded =
      padded_channels(signal, std::ranges::max_element(filters_, {}, &Filter::dilation)->dilation);
  Eigen::VectorXf shares(dimension());
  Eigen::Index next = 0;
  for (const Filter& filter : filters_) {
    const Eigen::ArrayXf output = filter.output(padded, signal.cols());
    shares(next++) = static_cast<float>(count_above({output.data(), output.data() + output.size()}, filter.threshold)) /
                     static_cast<float>(output.size());
  }
  return shares;
}

}  // namespace ceptor::neural
