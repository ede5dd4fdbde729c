// The work behind linear_algebra.hpp. Eigen chooses its instructions when it is compiled, so a portable build compiles
// this file once more for each wider kind of vector, with Eigen under another name: see cmake/wide_eigen.cmake.
// The interface therefore has no type of Eigen's.
#pragma once

#include <Eigen/Cholesky>
#include <Eigen/Eigenvalues>
#include <cstddef>

namespace ceptor::neural {

/// A matrix that lies column after column.
template <class Value>
struct Dense {
  Value* data;
  std::ptrdiff_t rows, columns;
};

/// Each writes into its last argument, which has the right shape.
struct DenseRoutines {
  using In = Dense<const double>;
  using Out = Dense<double>;

  /// The axes are left out if they have no data.
  void (*spectrum)(In symmetric, Out axes, Out values);
  void (*factorise)(Out lower);
  void (*solve_lower)(In lower, bool is_transposed, Out b);
  void (*product)(In a, bool is_transposed, In b, Out out);
  void (*add_outer_products)(In a, Out lower);
  void (*add_product)(Dense<const float> a, const float* x, float* sums);
  void (*squash)(Dense<float> values);
};

const DenseRoutines& avx2_routines();
const DenseRoutines& avx512_routines();

namespace {

template <class Value>
auto mapped(Dense<Value> dense) {
  return Eigen::MatrixX<std::remove_const_t<Value>>::Map(dense.data, dense.rows, dense.columns);
}

/// With the instructions of the unit that includes this.
constexpr DenseRoutines compiled_routines{
    .spectrum =
        [](DenseRoutines::In symmetric, DenseRoutines::Out axes, DenseRoutines::Out values) {
          const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver(
              mapped(symmetric), axes.data != nullptr ? Eigen::ComputeEigenvectors : Eigen::EigenvaluesOnly);
          mapped(values) = solver.eigenvalues();
          if (axes.data != nullptr) mapped(axes) = solver.eigenvectors();
        },
    .factorise = [](DenseRoutines::Out lower) { mapped(lower) = mapped(lower).llt().matrixL(); },
    .solve_lower =
        [](DenseRoutines::In lower, bool is_transposed, DenseRoutines::Out b) {
          const auto factor = mapped(lower);
          if (is_transposed) return factor.transpose().triangularView<Eigen::Upper>().solveInPlace(mapped(b));
          factor.triangularView<Eigen::Lower>().solveInPlace(mapped(b));
        },
    .product =
        [](DenseRoutines::In a, bool is_transposed, DenseRoutines::In b, DenseRoutines::Out out) {
          if (is_transposed) {
            mapped(out).noalias() = mapped(a).transpose() * mapped(b);
          } else {
            mapped(out).noalias() = mapped(a) * mapped(b);
          }
        },
    .add_outer_products =
        [](DenseRoutines::In a, DenseRoutines::Out lower) {
          mapped(lower).selfadjointView<Eigen::Lower>().rankUpdate(mapped(a));
        },
    .add_product =
        [](Dense<const float> a, const float* x, float* sums) {
          Eigen::VectorXf::Map(sums, a.rows).noalias() += mapped(a) * Eigen::VectorXf::Map(x, a.columns);
        },
    .squash = [](Dense<float> values) { mapped(values) = mapped(values).array().tanh(); }};

}  // namespace
}  // namespace ceptor::neural
