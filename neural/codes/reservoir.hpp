// A random recurrent network that is never trained: x(n+1) = tanh(W x(n) + W_in p(n+1) + b).
#pragma once

#include <Eigen/Core>

#include "support/random.hpp"

namespace ceptor::neural {

/// Independent draws from N(0, deviation²).
Eigen::MatrixXf normal_matrix(Eigen::Index rows, Eigen::Index columns, double deviation, Random& random);

class Reservoir {
 public:
  /// The spectral radius of W, and the standard deviations of the rest.
  struct Scales {
    double radius, input, bias, start;
  };

  Reservoir() = default;
  Reservoir(Eigen::Index units, Eigen::Index channels, const Scales& scales, Random& random);

  /// One that forgets its start, for standardised input.
  static Reservoir echoing(Eigen::Index units, Eigen::Index channels, Random& random);

  Eigen::Index units() const { return input_.rows(); }
  Eigen::Index channels() const { return input_.cols(); }

  /// The state after each column of the signal. Every signal starts from the same state.
  Eigen::MatrixXf run(const Eigen::MatrixXf& signal) const;

  template <class Archive>
  void store(Archive& archive) {
    archive(recurrent_, input_, bias_, start_);
  }
  bool is_consistent() const;

 private:
  Eigen::MatrixXf recurrent_, input_;
  Eigen::VectorXf bias_, start_;
};

}  // namespace ceptor::neural
