#pragma once

#include <Eigen/Core>

namespace ceptor {

/// A symmetric matrix with eigenvalues in [0,1]. A diagonal one is kept as its weights.
/// The operands of an operation have one dimension; a diagonal one joins a matrix as a matrix.
class Conceptor {
 public:
  static Conceptor from_weights(Eigen::VectorXd weights);
  static Conceptor from_matrix(Eigen::MatrixXd matrix);

  bool is_diagonal() const;
  Eigen::Index dimension() const;
  /// The diagonal.
  Eigen::VectorXd weights() const;
  Eigen::MatrixXd matrix() const;
  /// The least weight or eigenvalue.
  double least() const;
};

Conceptor operator~(const Conceptor& c);
Conceptor operator&(const Conceptor& c, const Conceptor& b);
Conceptor operator|(const Conceptor& c, const Conceptor& b);

/// The squared aperture may be 0 or infinite.
Conceptor phi(const Conceptor& c, double squared_aperture);

/// tr(AB) / (|A| |B|) in the Frobenius norm; 0 if either is 0.
double similarity(const Conceptor& a, const Conceptor& b);

}  // namespace ceptor
