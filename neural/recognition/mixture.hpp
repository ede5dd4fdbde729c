// The shares π of the classes that best explain some readings: those that maximise Σ ln(L·π), found by EM. An
// individual's likelihoods are L = (p + floor) / prior, so the recogniser's confusions are taken out, and no single
// individual proves more than -ln(floor).
#pragma once

#include <Eigen/Core>
#include <span>
#include <vector>

#include "neural/recognition/reading.hpp"

namespace ceptor {

class Mixture {
 public:
  struct Fit {
    Eigen::VectorXd shares;
    double log_likelihood = 0;
  };

  /// There is at least one reading.
  Mixture(std::span<const Reading* const> readings, std::span<const ClassRecord> records);

  const Fit& best() const { return best_; }
  /// The best fit among the classes that are 1 in `allowed`; the others are 0.
  Fit restricted(const Eigen::VectorXd& allowed) const;

 private:
  struct Entry {
    int class_index;
    float probability;
  };

  /// One step of EM. Returns the log-likelihood before it.
  double improve(Eigen::VectorXd& shares) const;
  Fit climb(Eigen::VectorXd shares, double ceiling) const;

  Eigen::VectorXd inverse_priors_;
  std::vector<Entry> entries_;       ///< The probabilities that are not lost in the floor, which are few.
  std::vector<std::size_t> starts_;  ///< Of each individual's entries, and their end.
  Fit best_;
};

}  // namespace ceptor
