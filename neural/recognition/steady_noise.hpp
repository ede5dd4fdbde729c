// A voice rises and falls in loudness, and noise does not. Conceptors explain what varies little only too well, so
// they would take steady noise for a member of some class.
#pragma once

#include <optional>
#include <span>

#include "dataset/frames.hpp"

namespace ceptor::neural {

class SteadyNoiseTest {
 public:
  /// Passes over all but sound. Whatever it has learned from is no noise, be it a hum.
  void learn(std::span<const Frames> training);
  bool is_noise(const Frames& individual) const;

  template <class Archive>
  void store(Archive& archive) {
    archive(least_modulation_);
  }

 private:
  std::optional<double> least_modulation_;
};

}  // namespace ceptor::neural
