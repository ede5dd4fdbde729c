#include "neural/codes/filter_groups.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "support/dispatch.hpp"

namespace ceptor::neural {
namespace {

using GroupOutputs = std::array<Eigen::ArrayXf, FilterGroups::group_size>;

float longest_run(const Eigen::ArrayXf& outputs, float threshold) {
  std::uint32_t run = 0, longest = 0;
  for (const float value : outputs) {
    run = (run + 1) * static_cast<std::uint32_t>(value > threshold);
    longest = std::max(longest, run);
  }
  return static_cast<float>(longest) / static_cast<float>(outputs.size());
}

Eigen::Vector2f excess_and_position(const Eigen::ArrayXf& outputs, float threshold) {
  const auto length = static_cast<int>(outputs.size());
  const auto [count, excess, position] = dispatch([=, values = outputs.data()]() CEPTOR_INLINE {
    float passes = 0, excesses = 0, positions = 0;
#pragma omp simd reduction(+ : passes, excesses, positions)
    for (int at = 0; at < length; ++at) {
      const float pass = values[at] > threshold ? 1.0F : 0.0F;
      passes += pass;
      excesses += pass * (values[at] - threshold);
      positions += pass * static_cast<float>(2 * at + 1 - length);
    }
    return std::array{passes, excesses, positions};
  });
  return Eigen::Vector2f(excess, position / static_cast<float>(2 * length)) / std::max(count, 1.0F);
}

/// Nobody wins or loses where the signal is flat, and all outputs are 0 but for rounding.
Eigen::Matrix<float, 2, FilterGroups::group_size> wins_and_losses(const GroupOutputs& group) {
  const Eigen::Index length = group.front().size();
  Eigen::ArrayXf greatest = Eigen::ArrayXf::Constant(length, threshold_margin), least = -greatest;
  for (const Eigen::ArrayXf& outputs : group) {
    greatest = greatest.max(outputs);
    least = least.min(outputs);
  }
  Eigen::Matrix<float, 2, FilterGroups::group_size> roots;
  for (Eigen::Index k = 0; k < roots.cols(); ++k) {
    const auto sums =
        dispatch([length, values = group[k].data(), highs = greatest.data(), lows = least.data()]() CEPTOR_INLINE {
          float won = 0, lost = 0;
#pragma omp simd reduction(+ : won, lost)
          for (Eigen::Index at = 0; at < length; ++at) {
            const float value = values[at];
            won += value == highs[at] ? value : 0.0F;
            lost += value == lows[at] ? 1.0F : 0.0F;
          }
          return std::array{won, lost};
        });
    for (const int row : {0, 1}) roots(row, k) = std::sqrt(sums[row] / static_cast<float>(length));
  }
  return roots;
}

}  // namespace

FilterGroups FilterGroups::drawn(Eigen::Index dimension, const std::function<Eigen::MatrixXf()>& draw_signal,
                                 Random& random) {
  FilterGroups groups;
  while (groups.dimension() + 2 * group_size <= dimension) {
    Filter filter = Filter::drawn(draw_signal(), random);
    for (Eigen::Index k = 0; k < group_size; ++k) {
      filter.draw_taps(random);
      filter.taps /= filter.taps.norm();  // For a fair contest.
      filter.draw_threshold(draw_signal(), random);
      groups.filters.push_back(filter);
    }
  }
  return groups;
}

bool FilterGroups::fits(Eigen::Index channels) const {
  for (std::size_t i = 0; i < filters.size(); ++i) {
    const Filter &filter = filters[i], &first = filters[i - i % group_size];
    if (!filter.fits(channels) || filter.dilation != first.dilation || filter.is_padded != first.is_padded)
      return false;
  }
  return !filters.empty() && filters.size() % group_size == 0;
}

Eigen::VectorXf FilterGroups::respond(const Eigen::MatrixXf& signal) const {
  const PaddedSignal padded(signal, std::ranges::max_element(filters, {}, &Filter::dilation)->dilation);
  Eigen::VectorXf statistics(dimension());
  GroupOutputs outputs;
  for (Eigen::Index first = 0; first < std::ssize(filters); first += group_size) {
    const Eigen::Index kind = first / group_size % 3;
    Eigen::Map<Eigen::Matrix<float, 2, group_size>> pairs(statistics.data() + 2 * first);
    for (Eigen::Index k = 0; k < group_size; ++k) {
      const Filter& filter = filters[first + k];
      outputs[k] = filter.output(padded);
      if (kind == 0) pairs.col(k) << filter.share_above(outputs[k]), longest_run(outputs[k], filter.threshold);
      if (kind == 1) pairs.col(k) = excess_and_position(outputs[k], filter.threshold);
    }
    if (kind == 2) pairs = wins_and_losses(outputs);
  }
  return statistics;
}

}  // namespace ceptor::neural
