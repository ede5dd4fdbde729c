#include "neural/aperture.hpp"

#include <cmath>

namespace ceptor::neural {

// Each weight c adds d(c²)/d(ln α) = 4c²(1 - c).
double automatic_aperture(const Eigen::VectorXd& eigenvalues) {
  constexpr int octaves = 8, steps_per_octave = 16;
  double best = 1, steepest = 0;
  for (int step = 0; step <= octaves * steps_per_octave; ++step) {
    const double aperture = std::exp2(static_cast<double>(step) / steps_per_octave);
    const Eigen::ArrayXd odds = aperture * aperture * eigenvalues.array().max(0);
    const double slope = (odds.square() / (1 + odds).cube()).sum();
    if (slope > steepest) {
      steepest = slope;
      best = aperture;
    }
  }
  return best;
}

}  // namespace ceptor::neural
