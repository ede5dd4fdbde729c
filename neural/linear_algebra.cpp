#include "neural/linear_algebra.hpp"

#include <cmath>

#include "neural/dense_routines.hpp"
#include "support/dispatch.hpp"

namespace ceptor::neural {
namespace {

const DenseRoutines& routines() {
#ifdef CEPTOR_HAS_WIDE_EIGEN
  if (widest_vectors() == VectorWidth::Widest) return avx512_routines();
  if (widest_vectors() == VectorWidth::Wide) return avx2_routines();
#endif
  return compiled_routines;
}

template <class Matrix>
auto dense(Matrix& matrix) {
  return Dense<std::remove_pointer_t<decltype(matrix.data())>>{matrix.data(), matrix.rows(), matrix.cols()};
}

}  // namespace

Spectrum spectrum_of(const Eigen::MatrixXd& symmetric) {
  Spectrum spectrum{Eigen::VectorXd(symmetric.rows()), Eigen::MatrixXd(symmetric.rows(), symmetric.rows())};
  if (symmetric.size() > 0) routines().spectrum(dense(symmetric), dense(spectrum.axes), dense(spectrum.values));
  return spectrum;
}

Eigen::VectorXd eigenvalues_of(const Eigen::MatrixXd& symmetric) {
  Eigen::VectorXd values(symmetric.rows());
  if (symmetric.size() > 0) routines().spectrum(dense(symmetric), {}, dense(values));
  return values;
}

Eigen::MatrixXd cholesky_factor(const Eigen::MatrixXd& a) {
  Eigen::MatrixXd lower = a;
  routines().factorise(dense(lower));
  return lower;
}

Eigen::MatrixXd solve_positive(const Eigen::MatrixXd& a, const Eigen::MatrixXd& b) {
  const Eigen::MatrixXd lower = cholesky_factor(a);
  Eigen::MatrixXd x = b;
  for (const bool is_transposed : {false, true}) routines().solve_lower(dense(lower), is_transposed, dense(x));
  return x;
}

Eigen::MatrixXd whitened(const Eigen::MatrixXd& a, const Eigen::MatrixXd& b) {
  const Eigen::MatrixXd lower = cholesky_factor(a);
  Eigen::MatrixXd x = b;
  routines().solve_lower(dense(lower), false, dense(x));
  return x;
}

Eigen::MatrixXd product(const Eigen::MatrixXd& a, const Eigen::MatrixXd& b) {
  Eigen::MatrixXd out(a.rows(), b.cols());
  routines().product(dense(a), false, dense(b), dense(out));
  return out;
}

Eigen::MatrixXd inner_products(const Eigen::MatrixXd& a, const Eigen::MatrixXd& b) {
  Eigen::MatrixXd out(a.cols(), b.cols());
  routines().product(dense(a), true, dense(b), dense(out));
  return out;
}

Eigen::MatrixXd outer_products(const Eigen::MatrixXd& a) {
  Eigen::MatrixXd lower = Eigen::MatrixXd::Zero(a.rows(), a.rows());
  if (a.size() > 0) routines().add_outer_products(dense(a), dense(lower));
  return lower.selfadjointView<Eigen::Lower>();
}

void add_product(const Eigen::MatrixXf& a, const float* x, Eigen::VectorXf& sums) {
  routines().add_product(dense(a), x, sums.data());
}

void squash(Eigen::VectorXf& values) { routines().squash(dense(values)); }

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
