#include "neural/linear_algebra.hpp"

#include <Eigen/Cholesky>
#include <Eigen/Eigenvalues>
#include <cmath>

namespace ceptor::neural {

Spectrum spectrum_of(const Eigen::MatrixXd& symmetric) {
  if (symmetric.size() == 0) return {};
  const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver(symmetric);
  return {solver.eigenvalues(), solver.eigenvectors()};
}

Eigen::VectorXd eigenvalues_of(const Eigen::MatrixXd& symmetric) {
  return Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd>(symmetric, Eigen::EigenvaluesOnly).eigenvalues();
}

Eigen::MatrixXd solve_positive(const Eigen::MatrixXd& a, const Eigen::MatrixXd& b) { return a.llt().solve(b); }

Eigen::MatrixXd cholesky_factor(const Eigen::MatrixXd& a) { return a.llt().matrixL(); }

Eigen::MatrixXd whitened(const Eigen::MatrixXd& a, const Eigen::MatrixXd& b) { return a.llt().matrixL().solve(b); }

Eigen::MatrixXd product(const Eigen::MatrixXd& a, const Eigen::MatrixXd& b) { return a * b; }

Eigen::MatrixXd inner_products(const Eigen::MatrixXd& a, const Eigen::MatrixXd& b) { return a.transpose() * b; }

Eigen::MatrixXd outer_products(const Eigen::MatrixXd& a) {
  Eigen::MatrixXd lower = Eigen::MatrixXd::Zero(a.rows(), a.rows());
  if (a.size() > 0) lower.selfadjointView<Eigen::Lower>().rankUpdate(a);
  return lower.selfadjointView<Eigen::Lower>();
}

// Gelfand's formula, the limit of |W^k|^(1/k), by repeated squaring.
double spectral_radius(Eigen::MatrixXd square) {
  constexpr int squarings = 22;
  double log_radius = 0;
  for (int k = 0; k <= squarings; ++k) {
    const double norm = square.norm();
    if (norm == 0) return 0;
    log_radius += std::ldexp(std::log(norm), -k);
    square /= norm;
    square = product(square, square);
  }
  return std::exp(log_radius);
}

}  // namespace ceptor::neural
