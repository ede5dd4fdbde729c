// The shares π of the classes that best explain a recogniser's probabilities: those that maximise Σ ln(L·π), found by
// EM (Saerens, Latinne and Decaestecker 2002). An individual's likelihoods are L = (p + floor) / prior.
#pragma once

#include <Eigen/Core>
#include <vector>

namespace ceptor::statistics {

class Mixture {
 public:
  struct Fit {
    Eigen::VectorXd shares;
    double log_likelihood = 0;
  };

  /// Takes a column for each of at least one individual, and each class's mean probability in training.
  Mixture(const Eigen::MatrixXf& probabilities, const Eigen::VectorXd& priors);

  const Fit& best() const { return best_; }
  /// The best fit in which the class has no share.
  Fit without(Eigen::Index excluded) const;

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

}  // namespace ceptor::statistics
