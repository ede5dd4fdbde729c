// Adam and RMSProp, which differ only in Adam's momentum and its correction of the first steps.
#pragma once

#include <Eigen/Core>
#include <cmath>
#include <cstdint>

namespace ceptor::tensor {

struct Optimiser {
  enum class Method : std::uint8_t { Adam, RmsProp };

  Method method;
  double rate;
  double decay;    ///< Of the mean squared gradient.
  double penalty;  ///< Adds `penalty` times the sum of squared parameters to the loss.
};

/// Trainable numbers, with the gradient of the loss by them.
class Parameters {
 public:
  Eigen::ArrayXf values, gradient;

  explicit Parameters(Eigen::Index size)
      : values(Eigen::ArrayXf::Zero(size)), gradient(values), momentum_(values), mean_square_(values) {}

  /// Takes a step against the gradient, and clears it.
  void descend(const Optimiser& optimiser) {
    const bool is_adam = optimiser.method == Optimiser::Method::Adam;
    const float inertia = is_adam ? 0.9F : 0, decay = static_cast<float>(optimiser.decay);
    ++steps_;
    const double root = is_adam ? std::sqrt(1 - std::pow(decay, steps_)) : 1;
    const auto rate = static_cast<float>(optimiser.rate * root / (1 - std::pow(inertia, steps_)));
    gradient += static_cast<float>(2 * optimiser.penalty) * values;
    momentum_ = inertia * momentum_ + (1 - inertia) * gradient;
    mean_square_ = decay * mean_square_ + (1 - decay) * gradient.square();
    values -= rate * momentum_ / (mean_square_.sqrt() + static_cast<float>(1e-8 * root));
    gradient.setZero();
  }

 private:
  Eigen::ArrayXf momentum_, mean_square_;
  int steps_ = 0;
};

}  // namespace ceptor::tensor
