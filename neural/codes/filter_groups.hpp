// Random filters in groups that share their channels and dilation, each summed up by two statistics of its output.
// The statistics are those of MultiROCKET (Tan, Dempster, Bergmeir and Webb 2022) and of Hydra (Dempster, Schmidt and
// Webb 2023), whose filters compete within their group.
#pragma once

#include <functional>

#include "neural/codes/filter.hpp"

namespace ceptor::neural {

/// Group g gives, for each of its filters, by g mod 3:
///   0. the share of outputs above the threshold, and the longest run of them, as a share too;
///   1. their mean excess over the threshold, and their mean position, from -1/2 to 1/2;
///   2. the roots of the mean of its output where it is the group's greatest, and of the share where it is the least.
struct FilterGroups {
  static constexpr Eigen::Index group_size = 8;

  std::vector<Filter> filters;  ///< Group after group.

  /// With at most `dimension` statistics. `draw_signal` gives a training signal at random.
  static FilterGroups drawn(Eigen::Index dimension, const std::function<Eigen::MatrixXf()>& draw_signal,
                            Random& random);

  Eigen::Index dimension() const { return 2 * std::ssize(filters); }
  bool fits(Eigen::Index channels) const;

  /// The signal has a column for each frame.
  Eigen::VectorXf respond(const Eigen::MatrixXf& signal) const;

  template <class Archive>
  void store(Archive& archive) {
    archive(filters);
  }
};

}  // namespace ceptor::neural
