// A random dilated filter, after ROCKET (Dempster, Petitjean and Webb 2020). It sees a shape wherever it occurs, and at
// time scales beyond a reservoir's memory.
#pragma once

#include <Eigen/Core>
#include <vector>

#include "support/random.hpp"

namespace ceptor::neural {

/// Added to a threshold, so that rounding does not decide whether a flat stretch passes.
inline constexpr float threshold_margin = 1e-3F;

/// A signal with zeros as far as filters of at most this dilation reach past either end.
struct PaddedSignal {
  /// The signal has a column for each frame.
  PaddedSignal(const Eigen::MatrixXf& signal, Eigen::Index widest_dilation);

  Eigen::Index length;
  Eigen::MatrixXf values;  ///< A column for each channel.
};

struct Filter {
  std::vector<std::uint16_t> channels;
  Eigen::MatrixXf taps;  ///< A column for each of its channels.
  std::uint32_t dilation = 1;
  bool is_padded = true;  ///< Otherwise it sees no position where it would reach past an end.
  float threshold = 0;

  /// Takes its span and its threshold from the signal.
  static Filter drawn(const Eigen::MatrixXf& signal, Random& random);
  /// Nine for each channel, with the sum 0.
  void draw_taps(Random& random);
  /// Just above one of its outputs for the signal.
  void draw_threshold(const Eigen::MatrixXf& signal, Random& random);

  bool fits(Eigen::Index signal_channels) const;
  Eigen::ArrayXf output(const PaddedSignal& signal) const;
  float share_above(const Eigen::ArrayXf& outputs) const;

  template <class Archive>
  void store(Archive& archive) {
    archive(channels, taps, dilation, is_padded, threshold);
  }
};

}  // namespace ceptor::neural
