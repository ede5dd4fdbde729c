#include "neural/recognition/mixture.hpp"

#include <algorithm>
#include <limits>

namespace ceptor {
namespace {

constexpr double probability_floor = 1e-4;

}  // namespace

Mixture::Mixture(std::span<const Reading* const> readings, std::span<const ClassRecord> records)
    : inverse_priors_(records.size()), starts_{0} {
  const auto classes = static_cast<int>(records.size());
  for (int k = 0; k < classes; ++k) inverse_priors_(k) = 1 / records[k].prior;
  for (const Reading* reading : readings) {
    for (int k = 0; k < classes; ++k) {
      if (reading->probabilities(k) > probability_floor / 10) entries_.push_back({k, reading->probabilities(k)});
    }
    starts_.push_back(entries_.size());
  }
  best_ = climb(Eigen::VectorXd::Constant(classes, 1.0 / classes), std::numeric_limits<double>::lowest());
}

Mixture::Fit Mixture::restricted(const Eigen::VectorXd& allowed) const {
  // What is forbidden is spread over the rest, since EM hardly moves a share that has fallen to nothing.
  const Eigen::VectorXd kept = best_.shares.cwiseProduct(allowed);
  const Eigen::VectorXd start = kept + std::max(1 - kept.sum(), 1e-9) / allowed.sum() * allowed;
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

}  // namespace ceptor
