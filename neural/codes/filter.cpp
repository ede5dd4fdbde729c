#include "neural/codes/filter.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "neural/codes/reservoir.hpp"
#include "neural/tensor/packs.hpp"

namespace ceptor::neural {
namespace {

constexpr Eigen::Index filter_taps = 9;
constexpr std::uint64_t most_filter_channels = 3;

}  // namespace

// The margin has room for a whole pack as well.
PaddedSignal::PaddedSignal(const Eigen::MatrixXf& signal, Eigen::Index widest_dilation) : length(signal.cols()) {
  const Eigen::Index margin = filter_taps / 2 * std::min(widest_dilation, length) + tensor::most_lanes;
  values = Eigen::MatrixXf::Zero(length + 2 * margin, signal.rows());
  values.middleRows(margin, length) = signal.transpose();
}

Filter Filter::drawn(const Eigen::MatrixXf& signal, Random& random) {
  Filter filter;
  const auto count = static_cast<std::uint64_t>(signal.rows());
  filter.channels.resize(1 + random.index(std::min(count, most_filter_channels)));
  for (std::uint16_t& channel : filter.channels) channel = random.index(count);
  filter.draw_taps(random);
  const double widest = std::max(1.0, static_cast<double>(signal.cols() - 1) / (filter_taps - 1));
  filter.dilation = static_cast<std::uint32_t>(std::pow(widest, random.uniform()));
  filter.is_padded = random.index(2) == 0;
  filter.draw_threshold(signal, random);
  return filter;
}

void Filter::draw_taps(Random& random) {
  taps = normal_matrix(filter_taps, std::ssize(channels), 1, random);
  taps.rowwise() -= taps.colwise().mean().eval();
}

void Filter::draw_threshold(const Eigen::MatrixXf& signal, Random& random) {
  const Eigen::ArrayXf outputs = output({signal, dilation});
  threshold = outputs(random.index(outputs.size())) + threshold_margin;
}

bool Filter::fits(Eigen::Index signal_channels) const {
  return taps.rows() == filter_taps && taps.cols() == std::ssize(channels) &&
         std::ranges::all_of(channels, [=](Eigen::Index channel) { return channel < signal_channels; });
}

Eigen::ArrayXf Filter::output(const PaddedSignal& signal) const {
  const Eigen::Index length = signal.length, stride = signal.values.rows();
  const Eigen::Index step = std::min<Eigen::Index>(dilation, length), reach = filter_taps / 2 * step;
  const Eigen::Index skipped = is_padded || length <= 2 * reach ? 0 : reach, count = length - 2 * skipped;
  const float* const first = signal.values.data() + (stride - length) / 2 + skipped - reach;
  Eigen::ArrayXf sums(tensor::in_whole_packs(count));
  dispatch([&]<std::size_t Bytes>() CEPTOR_INLINE {
    using Packs = tensor::Packs<Bytes>;
    for (Eigen::Index at = 0; at < count; at += Packs::lanes) {
      typename Packs::Pack sum = {}, values;
      const float* weight = taps.data();
      for (const Eigen::Index channel : channels) {
        const float* const inputs = first + channel * stride + at;
#pragma GCC unroll 9
        for (Eigen::Index tap = 0; tap < filter_taps; ++tap) {
          Packs::load(values, inputs + tap * step);
          sum += *weight++ * values;
        }
      }
      Packs::store(sums.data() + at, sum);
    }
  });
  sums.conservativeResize(count);
  return sums;
}

float Filter::share_above(const Eigen::ArrayXf& outputs) const {
  const std::span<const float> values(outputs.data(), outputs.size());
  const std::uint32_t above = dispatch([values, least = threshold]() CEPTOR_INLINE {
    std::uint32_t count = 0;
    for (const float value : values) count += value > least ? 1 : 0;
    return count;
  });
  return static_cast<float>(above) / static_cast<float>(values.size());
}

}  // namespace ceptor::neural
