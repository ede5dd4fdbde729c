// Users' numbers come in any unit. A scaling is fitted once, to the training data, and applied to all data alike.
#pragma once

#include <Eigen/Core>
#include <span>

#include "dataset/frames.hpp"

namespace ceptor::neural {

/// (value - offset) * factor, for each channel. A channel that is constant in training becomes 0.
struct ChannelScaling {
  Eigen::VectorXd offsets, factors;
  bool counts_pauses = false;  ///< Of sound, in a model of format 1.

  /// To [0,1].
  static ChannelScaling by_range(std::span<const Frames> training);
  /// To mean 0 and variance 1; with `of_differences`, the same for the steps from frame to frame.
  static ChannelScaling standard(std::span<const Frames> training, bool of_differences = false);

  Eigen::Index channels() const { return offsets.size(); }
  /// One column for each frame. Values far outside the training data's are cut off, so that nothing overflows.
  Eigen::MatrixXd apply(const Frames& frames, bool of_differences = false) const;

  template <class Archive>
  void store(Archive& archive) {
    archive(offsets, factors);
    if (archive.format() > 1) return archive(counts_pauses);
    counts_pauses = true;
  }
  bool is_consistent() const { return channels() > 0 && factors.size() == channels(); }
};

/// Gives statistics of unlike units the same weight in a code, as ROCKET's successors do before their ridge regression.
struct StatisticScaling {
  Eigen::VectorXf means, factors;

  /// Takes a column for each individual.
  static StatisticScaling standard(const Eigen::MatrixXf& sample);

  /// The standard scores, scaled to a mean squared length of about 1, and then a constant 1.
  Eigen::VectorXf apply(const Eigen::VectorXf& statistics) const;

  template <class Archive>
  void store(Archive& archive) {
    archive(means, factors);
  }
  bool is_consistent() const { return factors.size() == means.size(); }
};

}  // namespace ceptor::neural
