// Eigen's products and decompositions behind plain functions, so that each is compiled in one place and runs with the
// processor's widest vectors.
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

/// AB and A'B.
Eigen::MatrixXd product(const Eigen::MatrixXd& a, const Eigen::MatrixXd& b);
Eigen::MatrixXd inner_products(const Eigen::MatrixXd& a, const Eigen::MatrixXd& b);
/// AA', the sum of aa' over the columns.
Eigen::MatrixXd outer_products(const Eigen::MatrixXd& a);

/// Adds Ax to the sums.
void add_product(const Eigen::MatrixXf& a, const float* x, Eigen::VectorXf& sums);
/// Replaces each by its tanh.
void squash(Eigen::VectorXf& values);

/// The greatest modulus of an eigenvalue, to about six digits.
double spectral_radius(Eigen::MatrixXd square);

}  // namespace ceptor::neural
