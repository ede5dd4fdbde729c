// Quantiles of one channel in random intervals, after QUANT (Dempster, Schmidt and Webb 2024). Unlike filters, they see
// a signal's level, and where in it something happens.
#pragma once

#include <Eigen/Core>
#include <vector>

#include "support/random.hpp"

namespace ceptor::neural {

/// Each interval gives its least value, its quartiles and its greatest; the outer quartiles less its mean.
struct IntervalQuantiles {
  static constexpr Eigen::Index per_interval = 5;

  struct Interval {
    double start = 0, end = 1;  ///< As shares of the signal's length. It has each frame that it touches.

    template <class Archive>
    void store(Archive& archive) {
      archive(start, end);
    }
    bool is_consistent() const { return 0 <= start && start < end && end <= 1; }
  };

  std::vector<Interval> intervals;

  /// With at most `dimension` quantiles.
  static IntervalQuantiles drawn(Eigen::Index dimension, Random& random);

  Eigen::Index dimension() const { return per_interval * std::ssize(intervals); }

  Eigen::VectorXf respond(const Eigen::RowVectorXf& signal) const;

  template <class Archive>
  void store(Archive& archive) {
    archive(intervals);
  }
};

}  // namespace ceptor::neural
