#include "statistics/mixture.hpp"

#include <algorithm>
#include <limits>
#include <span>

namespace ceptor::statistics {
namespace {

/// No recogniser is surer than this, so one individual adds at most ln(10,000) = 9.2 to the evidence for a class.
constexpr double probability_floor = 1e-4;

}  // namespace

Mixture::Mixture(const Eigen::MatrixXf& probabilities, const Eigen::VectorXd& priors)
    : inverse_priors_(priors.cwiseInverse()), starts_{0} {
  const auto classes = static_cast<int>(priors.size());
  for (Eigen::Index i = 0; i < probabilities.cols(); ++i) {
    for (int k = 0; k < classes; ++k) {
      if (probabilities(k, i) > probability_floor / 10) entries_.push_back({k, probabilities(k, i)});
    }
    starts_.push_back(entries_.size());
  }
  best_ = climb(Eigen::VectorXd::Constant(classes, 1.0 / classes), std::numeric_limits<double>::lowest());
}

Mixture::Fit Mixture::without(Eigen::Index excluded) const {
  // Its share is spread over the rest, since EM hardly moves a share that has fallen to nothing.
  Eigen::VectorXd start = best_.shares;
  start.array() += std::max(start(excluded), 1e-9) / static_cast<double>(start.size() - 1);
  start(excluded) = 0;
  return climb(start / start.sum(), best_.log_likelihood);
}

double Mixture::improve(Eigen::VectorXd& shares) const {
  const Eigen::VectorXd weights = shares.cwiseProduct(inverse_priors_);
  const double base = probability_floor * weights.sum();
  Eigen::ArrayXd likelihoods(starts_.size() - 1), pull = Eigen::ArrayXd::Zero(shares.size());
  for (Eigen::Index i = 0; i < likelihoods.size(); ++i) {
    const std::span<const Entry> row(entries_.data() + starts_[i], entries_.data() + starts_[i + 1]);
    double likelihood = base;
    for (const Entry& entry : row) likelihood += weights(entry.class_index) * entry.probability;
    const double inverse = 1 / likelihood;
    for (const Entry& entry : row) pull(entry.class_index) += entry.probability * inverse;
    likelihoods(i) = likelihood;
  }
  shares = weights.array() * (pull + probability_floor * likelihoods.inverse().sum());
  shares = (shares.array() > 1e-100).select(shares / shares.sum(), 0);
  return likelihoods.log().sum();
}

/// Stops once a step is small against 1, or against what is still missing to the `ceiling`.
Mixture::Fit Mixture::climb(Eigen::VectorXd shares, double ceiling) const {
  double reached = improve(shares);
  for (int iteration = 0; iteration < 500; ++iteration) {
    const double gain = improve(shares) - reached;
    reached += gain;
    if (gain < 1e-3 * std::max(1.0, ceiling - reached)) break;
  }
  return {std::move(shares), reached};
}

}  // namespace ceptor::statistics
