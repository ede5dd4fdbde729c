// Where sets of different speakers are compared. Each group is one unit, with the mean code of its individuals.
#pragma once

#include <functional>
#include <span>

#include "dataset/dataset.hpp"
#include "statistics/comparison.hpp"
#include "support/monitor.hpp"

namespace ceptor::model {

using CodeFunction = std::function<Eigen::VectorXd(const Frames&)>;

/// The mean over time of each channel, which for a row is the row.
Eigen::VectorXd channel_means(const Frames& frames);

/// Without groups each individual is a unit. Exact copies count once. `frames` has those of each individual.
statistics::UnitSet units_of(const Subset& individuals, std::span<const Frames> frames, const CodeFunction& code,
                             const Monitor& monitor);

/// The kernel z'(I - C)z', where z is standardised, and C is the conceptor of all units. It damps the directions in
/// which all speakers vary much. It sees no set, so permuting the groups stays an exact test.
class UnitSpace {
 public:
  /// Takes a column for each unit.
  explicit UnitSpace(const Eigen::MatrixXd& all);

  /// Each row at mean 0 and variance 1 over all units.
  Eigen::MatrixXd standardised(const Eigen::MatrixXd& codes) const;
  /// Vectors whose inner products are the kernel.
  Eigen::MatrixXd embedded(const Eigen::MatrixXd& codes) const;

 private:
  Eigen::VectorXd magnitudes_, means_, factors_;
  Eigen::MatrixXd cholesky_;  ///< Of I + α²R, which is the inverse of I - C.
};

}  // namespace ceptor::model
