// Eigen's decompositions are slow to compile, so each is instantiated once, behind a plain function.
#pragma once

#include <Eigen/Core>

namespace ceptor::neural {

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

/// The lower triangular L with LL' = A, for a positive definite A. Reads the lower triangle.
Eigen::MatrixXd cholesky_factor(const Eigen::MatrixXd& a);
/// L⁻¹B for that L, so that its columns' squared lengths are the b'A⁻¹b.
Eigen::MatrixXd whitened(const Eigen::MatrixXd& a, const Eigen::MatrixXd& b);

/// AB and A'B, so that Eigen's matrix product too is compiled once.
Eigen::MatrixXd product(const Eigen::MatrixXd& a, const Eigen::MatrixXd& b);
Eigen::MatrixXd inner_products(const Eigen::MatrixXd& a, const Eigen::MatrixXd& b);
/// AA', the sum of aa' over the columns.
Eigen::MatrixXd outer_products(const Eigen::MatrixXd& a);

/// The greatest modulus of an eigenvalue, to about six digits.
double spectral_radius(Eigen::MatrixXd square);

}  // namespace ceptor::neural
