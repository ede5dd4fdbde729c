// Turns a few figures of evidence for each class into probabilities: p = softmax(evidence * weights + biases).
#pragma once

#include <Eigen/Core>
#include <vector>

namespace ceptor::neural {

/// A training individual, weighed as if it had been left out.
struct CalibrationCase {
  Eigen::MatrixXf evidence;  ///< A row for each class, and a column for each kind.
  int own_class = 0;
  double weight = 1;  ///< How many individuals it stands for, relative to the other cases.
};

struct Calibration {
  Eigen::VectorXd weights, biases;

  /// By penalised likelihood. No weight is negative: an individual that is left out makes its own class look a little
  /// worse, and a negative weight would learn to recognise that.
  static Calibration fit(const std::vector<CalibrationCase>& cases);
  /// The mean of that fit and of one to the last `kinds` alone. Many kinds overfit few cases, and the mean less so.
  static Calibration fit_leaning_on_last(const std::vector<CalibrationCase>& cases, Eigen::Index kinds);

  Eigen::VectorXd probabilities(const Eigen::MatrixXf& evidence) const;

  template <class Archive>
  void store(Archive& archive) {
    archive(weights, biases);
  }
};

}  // namespace ceptor::neural
