#include "neural/recognition/class_conceptors.hpp"

#include <algorithm>

#include "neural/aperture.hpp"
#include "neural/linear_algebra.hpp"
#include "support/parallel.hpp"

namespace ceptor::neural {
namespace {

/// Keeps logarithms and quotients finite where rounding has eaten a quantity that is positive in theory.
constexpr double least_positive = 1e-12;

Eigen::MatrixXd plus_diagonal(Eigen::MatrixXd square, double value) {
  square.diagonal().array() += value;
  return square;
}

/// The axes along which the classes' codes vary at all, from the smaller of the two Gram matrices.
Spectrum pooled_spectrum(std::span<const ClassSums> classes) {
  Eigen::Index columns = 0;
  for (const ClassSums& sums : classes) columns += sums.factor.cols();
  Eigen::MatrixXd all(classes.front().factor.rows(), columns);
  for (const ClassSums& sums : classes) {
    columns -= sums.factor.cols();
    all.middleCols(columns, sums.factor.cols()) = sums.factor;
  }
  const bool is_wide = all.cols() >= all.rows();
  const Spectrum full = spectrum_of(outer_products(is_wide ? all : Eigen::MatrixXd(all.transpose())));
  const Eigen::Index rank = std::max<Eigen::Index>(1, (full.values.array() > 1e-11 * full.values.maxCoeff()).count());
  const Eigen::VectorXd values = full.values.tail(rank).cwiseMax(least_positive);
  if (is_wide) return {values, full.axes.rightCols(rank)};
  return {values, product(all, full.axes.rightCols(rank)) * values.cwiseSqrt().cwiseInverse().asDiagonal()};
}

Eigen::ArrayXXd stretched(Eigen::ArrayXXd evidence) {
  for (Eigen::Index i = 0; i < evidence.cols(); ++i) {
    const double low = evidence.col(i).minCoeff(), high = evidence.col(i).maxCoeff();
    evidence.col(i) = (evidence.col(i) - low) / std::max(high - low, least_positive);
  }
  return evidence;
}

}  // namespace

void ClassSums::add(const Eigen::MatrixXd& codes) {
  if (count == 0) sum = Eigen::VectorXd::Zero(codes.rows());
  count += static_cast<double>(codes.cols());
  sum += codes.rowwise().sum();
  factor.conservativeResize(codes.rows(), factor.cols() + codes.cols());
  factor.rightCols(codes.cols()) = codes;
  if (factor.cols() <= factor.rows()) return;
  const Eigen::MatrixXd correlation = outer_products(factor);
  factor = cholesky_factor(plus_diagonal(correlation, 1e-14 * correlation.trace() + least_positive));
}

double positive_aperture(std::span<const ClassSums> classes) {
  Eigen::ArrayXd apertures(classes.size());
  for_each_index(classes.size(), [&](std::size_t k) {
    apertures(k) = automatic_aperture(eigenvalues_of(outer_products(classes[k].factor.transpose())) / classes[k].count);
  });
  return apertures.mean();
}

// With gains a and b, D = I + b diag(pooled eigenvalues), and F a class's factor:
//   I - C⁺ = (I + aFF')⁻¹ = I - F (I/a + F'F)⁻¹ F'
//   C⁻     = (D - bFF')⁻¹ = D⁻¹ + D⁻¹F (I/b - F'D⁻¹F)⁻¹ F'D⁻¹
ClassConceptors::ClassConceptors(std::span<const ClassSums> classes, double aperture) : starts_{0} {
  Eigen::ArrayXd counts(classes.size());
  for (std::size_t k = 0; k < classes.size(); ++k) {
    counts(k) = classes[k].count;
    starts_.push_back(starts_.back() + 2 * classes[k].factor.cols());
  }
  const Spectrum pooled = pooled_spectrum(classes);
  const double total = counts.sum(), pooled_aperture = automatic_aperture(pooled.values / total);
  axes_ = pooled.axes;
  positive_gains_ = aperture * aperture / counts;
  negative_gains_ = pooled_aperture * pooled_aperture / (total - counts);
  inverse_ridge_ = (pooled.values.array() + total / (pooled_aperture * pooled_aperture)).inverse();

  negative_diagonals_.resize(axes_.cols(), counts.size());
  readout_.resize(axes_.cols(), counts.size());
  corrections_.resize(starts_.back(), axes_.cols());
  for_each_index(classes.size(), [&](std::size_t k) {
    const Eigen::MatrixXd rows = inner_products(classes[k].factor, axes_);
    const Eigen::VectorXd diagonal = (1 + negative_gains_(k) * pooled.values.array()).inverse();
    const Eigen::MatrixXd positive = plus_diagonal(outer_products(rows), 1 / positive_gains_(k));
    const Eigen::MatrixXd negative =
        plus_diagonal(-outer_products(rows * diagonal.cwiseSqrt().asDiagonal()), 1 / negative_gains_(k));
    corrections_.middleRows(starts_[k], rows.rows()) = whitened(positive, rows);
    corrections_.middleRows(starts_[k] + rows.rows(), rows.rows()) = whitened(negative, rows * diagonal.asDiagonal());
    negative_diagonals_.col(k) = diagonal;
    readout_.col(k) = inner_products(axes_, classes[k].sum).cwiseProduct(inverse_ridge_);
  });
}

CodeEvidence ClassConceptors::weigh(const Eigen::MatrixXd& codes, std::span<const int> own_class) const {
  const Eigen::MatrixXd coordinates = inner_products(axes_, codes), squares = coordinates.cwiseAbs2();
  const Eigen::MatrixXd corrected = product(corrections_, coordinates);
  CodeEvidence evidence{Eigen::ArrayXXd(readout_.cols(), codes.cols()), inner_products(negative_diagonals_, squares),
                        inner_products(readout_, coordinates)};
  for (Eigen::Index i = 0; i < codes.cols(); ++i) {
    const double length = codes.col(i).squaredNorm(), off_axes = length - coordinates.col(i).squaredNorm();
    for (Eigen::Index k = 0; k < readout_.cols(); ++k) {
      const Eigen::Index rank = (starts_[k + 1] - starts_[k]) / 2;
      const double explained = corrected.col(i).segment(starts_[k], rank).squaredNorm();
      const double restored = corrected.col(i).segment(starts_[k] + rank, rank).squaredNorm();
      evidence.residual(k, i) = std::max(length - explained, least_positive);
      evidence.exclusive(k, i) = std::max(evidence.exclusive(k, i) + off_axes + restored, least_positive);
    }
    if (own_class[i] != no_class) leave_out(evidence, i, own_class[i], squares.col(i).dot(inverse_ridge_));
  }
  return evidence;
}

// Taking zz' out of the sum S turns q = z'(I + gS)⁻¹z into q / (1 - gq), by Sherman and Morrison.
void ClassConceptors::leave_out(CodeEvidence& evidence, Eigen::Index column, int own_class, double leverage) const {
  const auto without = [](double& form, double gain) { form /= std::max(1 - gain * form, least_positive); };
  without(evidence.residual(own_class, column), positive_gains_(own_class));
  for (Eigen::Index k = 0; k < negative_gains_.size(); ++k) {
    if (k != own_class) without(evidence.exclusive(k, column), negative_gains_(k));
  }
  evidence.regression(own_class, column) -= leverage;
  evidence.regression.col(column) /= std::max(1 - leverage, least_positive);
}

Eigen::ArrayXXd ClassConceptors::positive_evidence(const CodeEvidence& evidence) const {
  return stretched(-evidence.residual / (1 + evidence.residual.colwise() * positive_gains_));
}

Eigen::ArrayXXd ClassConceptors::negative_evidence(const CodeEvidence& evidence) const {
  return stretched(evidence.exclusive / (1 + evidence.exclusive.colwise() * negative_gains_));
}

}  // namespace ceptor::neural
