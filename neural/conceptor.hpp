// Conceptors and their Boolean operations (Jaeger 2014), diagonal as on the slides or as full matrices.
#pragma once

#include <Eigen/Core>
#include <compare>

namespace ceptor::neural {

/// A symmetric matrix with eigenvalues in [0,1], kept as those eigenvalues and their axes. A diagonal one has no axes.
/// The operands of an operation have one dimension; a diagonal one joins a matrix as a matrix.
class Conceptor {
 public:
  Conceptor() = default;

  static Conceptor from_weights(Eigen::VectorXd weights);
  /// Eigenvalues that differ from 0 or 1 by rounding alone become exactly that.
  static Conceptor from_matrix(const Eigen::MatrixXd& matrix);
  /// R (R + I)⁻¹, where R is the squared aperture times a correlation matrix.
  static Conceptor from_odds(const Eigen::MatrixXd& odds);
  static Conceptor from_diagonal_odds(const Eigen::VectorXd& odds);

  bool is_diagonal() const { return axes_.size() == 0; }
  Eigen::Index dimension() const { return spectrum_.size(); }
  /// The diagonal.
  Eigen::VectorXd weights() const;
  /// Of a diagonal one.
  double weight(Eigen::Index component) const { return spectrum_(component); }
  Eigen::MatrixXd matrix() const;
  /// The least weight or eigenvalue.
  double least() const { return spectrum_.minCoeff(); }
  double greatest() const { return spectrum_.maxCoeff(); }

  /// Cx for each column x.
  Eigen::MatrixXd applied_to(const Eigen::MatrixXd& columns) const;
  /// x'Cx for each column x.
  Eigen::VectorXd quadratic_forms(const Eigen::MatrixXd& columns) const;

  friend Conceptor operator~(const Conceptor& c);
  friend Conceptor operator&(const Conceptor& c, const Conceptor& b);
  friend Conceptor phi(const Conceptor& c, double squared_aperture);

 private:
  Conceptor(Eigen::VectorXd spectrum, Eigen::MatrixXd axes) : spectrum_(std::move(spectrum)), axes_(std::move(axes)) {}

  Eigen::VectorXd spectrum_;
  Eigen::MatrixXd axes_;
};

Conceptor operator~(const Conceptor& c);
Conceptor operator&(const Conceptor& c, const Conceptor& b);
Conceptor operator|(const Conceptor& c, const Conceptor& b);

/// The squared aperture may be 0 or infinite.
Conceptor phi(const Conceptor& c, double squared_aperture);

/// tr(AB) / (|A| |B|) in the Frobenius norm; 0 if either is 0.
double similarity(const Conceptor& a, const Conceptor& b);

/// a <= b if b - a has no eigenvalue below -1e-9, which forgives rounding.
std::partial_ordering order_of(const Conceptor& a, const Conceptor& b);

}  // namespace ceptor::neural
