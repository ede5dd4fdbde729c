// What a report can say about single features: which are far off in a set, and which look like no measurement.
#pragma once

#include <Eigen/Core>
#include <span>
#include <string>
#include <vector>

#include "neural/recognition/recogniser.hpp"

namespace ceptor::model {

/// The typical value of each feature in each class. A sequence counts with its mean over time.
struct ClassProfiles {
  Eigen::MatrixXd medians;  ///< A column for each class.
  Eigen::VectorXd spreads;  ///< The mean distance of an individual from its class's median.

  /// For the classes that it does not have yet.
  void add(const neural::Examples& examples);
  /// The few features whose median in the set is furthest from every class's, with their values.
  std::vector<std::string> furthest(std::span<const Frames> individuals, std::span<const std::string> names) const;

  template <class Archive>
  void store(Archive& archive) {
    archive(medians, spreads);
  }
  bool is_consistent() const { return medians.rows() == spreads.size(); }
};

/// The features that look like a row counter or a time stamp. The individuals are in the order of their file.
std::vector<std::string> counter_features(std::span<const Frames> individuals, std::span<const std::string> names);

}  // namespace ceptor::model
