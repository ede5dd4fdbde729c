// Eigen's decompositions are slow to compile, so each is instantiated once, behind a plain function.
#pragma once

#include <Eigen/Core>

namespace ceptor {

/// A symmetric matrix as axes * diag(values) * axes'.
struct Spectrum {
  Eigen::VectorXd values;  ///< Ascending.
  Eigen::MatrixXd axes;
};

/// Reads the lower triangle.
Spectrum spectrum_of(const Eigen::MatrixXd& symmetric);
Eigen::VectorXd eigenvalues_of(const Eigen::MatrixXd& symmetric);

/// The X with AX = B, for a positive definite A. Reads the lower triangle.
Eigen::MatrixXd solve_positive(const Eigen::MatrixXd& a, const Eigen::MatrixXd& b);

/// The greatest modulus of an eigenvalue, to about six digits.
double spectral_radius(Eigen::MatrixXd square);

}  // namespace ceptor
