#include "neural/recognition/steady_noise.hpp"

#include <Eigen/Core>
#include <algorithm>
#include <cmath>
#include <vector>

#include "neural/recognition/novelty.hpp"
#include "statistics/tests.hpp"

namespace ceptor::neural {
namespace {

/// The logarithm of the mean deviation, over time, of the first cepstral coefficient, which is the loudness.
double modulation(const Frames& sound) {
  constexpr double least_deviation = 1e-3;  // For a single frame.
  const Eigen::Map<const Eigen::ArrayXd, 0, Eigen::InnerStride<>> loudness(
      sound.values.data(), static_cast<Eigen::Index>(sound.length()),
      Eigen::InnerStride<>(static_cast<Eigen::Index>(sound.channels)));
  return std::log((loudness - loudness.mean()).abs().mean() + least_deviation);
}

}  // namespace

// Below every training recording, and below Student's prediction bound for a further one.
void SteadyNoiseTest::learn(std::span<const Frames> training) {
  if (!training.front().is_sound() || training.size() < 2) return;
  std::vector<double> values;
  for (const Frames& sound : training) values.push_back(modulation(sound));
  const double bound = statistics::lower_prediction(statistics::summarise(values), false_alarm_rate);
  least_modulation_ = std::min(std::ranges::min(values), least_modulation_.value_or(bound));
}

bool SteadyNoiseTest::is_noise(const Frames& individual) const {
  return least_modulation_ && individual.is_sound() && modulation(individual) < *least_modulation_;
}

}  // namespace ceptor::neural
