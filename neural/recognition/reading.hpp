#pragma once

#include <Eigen/Core>
#include <vector>

namespace ceptor {

/// The class of an individual that is no part of the training data.
inline constexpr int no_class = -1;

/// What a recogniser makes of one individual.
struct Reading {
  Eigen::VectorXf probabilities;  ///< Of each class.
  int own_class = no_class;       ///< A training individual is read as if it had been left out.

  /// The best class, by the probabilities and by each of the slides' kinds of evidence.
  int best = 0, by_positive = 0, by_negative = 0, by_combined = 0;

  /// For each class, the mean over the codes of ln z'(I - C⁺)z.
  Eigen::VectorXf strangeness;
};

/// Some individuals, as they were read.
struct ReadSet {
  std::vector<const Reading*> readings;
  std::vector<std::size_t> groups;  ///< Of each individual; empty if they are independent.
};

/// What is known of a class from its training individuals, each read as if it had been left out.
struct ClassRecord {
  std::vector<std::size_t> taken_for;  ///< How many were taken for each class.
  std::vector<float> strangeness;      ///< Of each, with its whole group left out; ascending.
  double prior = 0;                    ///< The class's mean probability over all training data.

  double count() const { return static_cast<double>(strangeness.size()); }
  /// The share that was taken for a class.
  double rate(std::size_t other) const { return static_cast<double>(taken_for[other]) / count(); }

  template <class Archive>
  void store(Archive& archive) {
    archive(taken_for, strangeness, prior);
  }
};

}  // namespace ceptor
