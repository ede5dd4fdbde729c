#include "neural/recognition/calibration.hpp"

#include <cmath>

#include "neural/linear_algebra.hpp"

namespace ceptor::neural {
namespace {

// Normal priors with a deviation of 7 for a weight, in its kind's margins, and of 2.2 for a bias. They only keep the
// fit finite where the classes are told apart without an error.
constexpr double weight_penalty = 0.01;
constexpr double bias_penalty = 0.1;

/// Each class's evidence, less that of the right class.
Eigen::MatrixXd margins_of(const CalibrationCase& one) {
  const Eigen::MatrixXd evidence = one.evidence.cast<double>();
  return evidence.rowwise() - evidence.row(one.own_class);
}

/// The penalised negative log-likelihood. A point holds the weights and then the biases.
class CalibrationLoss {
 public:
  explicit CalibrationLoss(const std::vector<CalibrationCase>& cases)
      : cases_(cases), classes_(cases.front().evidence.rows()), kinds_(cases.front().evidence.cols()) {
    Eigen::VectorXd variance = Eigen::VectorXd::Constant(kinds_, 1e-9);
    for (const CalibrationCase& one : cases) variance += margins_of(one).colwise().squaredNorm().transpose();
    variance /= static_cast<double>((classes_ - 1) * cases.size());
    // A weight is measured in its own kind's margins, and so that more kinds do not make for more certainty.
    penalties_.resize(size());
    penalties_ << weight_penalty * static_cast<double>(kinds_) * variance,
        Eigen::VectorXd::Constant(classes_, bias_penalty);
  }

  Eigen::Index size() const { return kinds_ + classes_; }
  Calibration calibration(const Eigen::VectorXd& point) const { return {point.head(kinds_), point.tail(classes_)}; }

  Eigen::VectorXd allowed(Eigen::VectorXd point) const {
    point.head(kinds_) = point.head(kinds_).cwiseMax(0);
    return point;
  }

  double value(const Eigen::VectorXd& point) const {
    const Calibration at = calibration(point);
    double sum = penalties_.dot(point.cwiseAbs2());
    for (const CalibrationCase& one : cases_) {
      sum -= one.weight * std::log(at.probabilities(one.evidence)(one.own_class));
    }
    return sum;
  }

  /// Newton's step. A weight that is at 0 and would fall stays there.
  Eigen::VectorXd step(const Eigen::VectorXd& point) const {
    const Calibration at = calibration(point);
    Eigen::VectorXd gradient = 2 * penalties_.cwiseProduct(point);
    Eigen::MatrixXd hessian = (2 * penalties_).asDiagonal(), means(size(), cases_.size());
    for (Eigen::Index i = 0; i < means.cols(); ++i) {
      const CalibrationCase& one = cases_[i];
      const Eigen::VectorXd p = at.probabilities(one.evidence);
      const Eigen::MatrixXd margins = margins_of(one), weighted = p.asDiagonal() * margins;
      means.col(i) << weighted.colwise().sum().transpose(), p;
      gradient += one.weight * means.col(i);
      gradient(kinds_ + one.own_class) -= one.weight;
      means.col(i) *= std::sqrt(one.weight);
      hessian.topLeftCorner(kinds_, kinds_) += one.weight * inner_products(margins, weighted);
      hessian.bottomLeftCorner(classes_, kinds_) += one.weight * weighted;
      hessian.diagonal().tail(classes_) += one.weight * p;
    }
    hessian -= outer_products(means);
    for (Eigen::Index kind = 0; kind < kinds_; ++kind) {
      if (point(kind) > 1e-4 * point.head(kinds_).maxCoeff() || gradient(kind) < 0) continue;
      hessian.row(kind).setZero();
      hessian.col(kind).setZero();
      hessian(kind, kind) = 1;
      gradient(kind) = point(kind);
    }
    return -solve_positive(hessian, gradient);
  }

 private:
  const std::vector<CalibrationCase>& cases_;
  Eigen::Index classes_, kinds_;
  Eigen::VectorXd penalties_;
};

}  // namespace

Calibration Calibration::fit(const std::vector<CalibrationCase>& cases) {
  const CalibrationLoss loss(cases);
  Eigen::VectorXd point = Eigen::VectorXd::Zero(loss.size());
  double value = loss.value(point), gain = 1;
  for (int iteration = 0; iteration < 100 && gain > 1e-4; ++iteration) {
    const Eigen::VectorXd direction = loss.step(point);
    gain = 0;
    for (int halvings = 0; halvings < 20 && gain == 0; ++halvings) {
      const Eigen::VectorXd next = loss.allowed(point + std::ldexp(1, -halvings) * direction);
      if (const double next_value = loss.value(next); next_value < value) {
        gain = value - next_value;
        point = next;
        value = next_value;
      }
    }
  }
  return loss.calibration(point);
}

Calibration Calibration::fit_leaning_on_last(const std::vector<CalibrationCase>& cases, Eigen::Index kinds) {
  std::vector<CalibrationCase> narrowed;
  narrowed.reserve(cases.size());
  for (const CalibrationCase& one : cases)
    narrowed.push_back({one.evidence.rightCols(kinds), one.own_class, one.weight});
  Calibration sum = fit(cases);
  const Calibration last = fit(narrowed);
  sum.weights.tail(kinds) += last.weights;
  return {sum.weights / 2, (sum.biases + last.biases) / 2};
}

Eigen::VectorXd Calibration::probabilities(const Eigen::MatrixXf& evidence) const {
  Eigen::ArrayXd scores = biases;
  for (Eigen::Index kind = 0; kind < weights.size(); ++kind) {
    scores += weights(kind) * evidence.col(kind).array().cast<double>();
  }
  const Eigen::ArrayXd odds = (scores - scores.maxCoeff()).max(-60).exp();
  return odds / odds.sum();
}

}  // namespace ceptor::neural
