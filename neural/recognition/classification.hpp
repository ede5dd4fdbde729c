#pragma once

#include <Eigen/Core>
#include <cstdint>
#include <vector>

namespace ceptor::neural {

/// The class of an individual that is no part of the training data.
inline constexpr int no_class = -1;

/// What a recogniser makes of one individual.
struct Classification {
  Eigen::VectorXf probabilities;  ///< Of each class.
  int own_class = no_class;       ///< A training individual is read as if it had been left out, with its group.
  /// The best class, by the probabilities and by each of the slides' kinds of evidence.
  int best = 0, by_positive = 0, by_negative = 0, by_combined = 0;
  /// For each class, the mean over the codes of ln z'(I - C⁺)z.
  Eigen::VectorXf strangeness;
  std::uint64_t fingerprint = 0;

  template <class Archive>
  void store(Archive& archive) {
    archive(probabilities, own_class, best, by_positive, by_negative, by_combined, strangeness, fingerprint);
  }
  bool fits(Eigen::Index classes) const {
    const auto is_class = [classes](int k) { return k >= 0 && k < classes; };
    return probabilities.size() == classes && strangeness.size() == classes && probabilities.minCoeff() > 0 &&
           (own_class == no_class || is_class(own_class)) && is_class(best) && is_class(by_positive) &&
           is_class(by_negative) && is_class(by_combined);
  }
};

/// Some individuals, as they were read.
struct ClassifiedSet {
  std::vector<const Classification*> readings;
  std::vector<std::uint64_t> groups;  ///< A hash of each individual's group; empty if they are independent.
  bool is_closed_by_labels = false;   ///< Each has a label, and all of those are enrolled.
};

/// What is known of a class from its training individuals, each read as if it had been left out.
struct ClassRecord {
  std::vector<std::size_t> taken_for;  ///< How many were taken for each class.
  std::vector<float> strangeness;      ///< Of each; ascending.
  double prior = 0;                    ///< The class's mean probability over all training data.

  double count() const { return static_cast<double>(strangeness.size()); }

  template <class Archive>
  void store(Archive& archive) {
    archive(taken_for, strangeness, prior);
  }
};

}  // namespace ceptor::neural
