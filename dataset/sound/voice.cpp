#include "dataset/sound/voice.hpp"

#include <algorithm>

namespace ceptor {
namespace {

/// Speech spans about 30 dB, from its vowels down to its weakest consonants.
constexpr double speech_range = 1e-3;

// Louder background noise shows as a pause: a quarter of a second, longer than a speech sound, that is steady to
// within 6 dB and at least 10 dB below the loudest frame.
constexpr std::size_t pause_frames = 25;
constexpr double steady_ratio = 4;
constexpr double pause_level = 0.1;

/// The highest energy in the quietest pause, or 0 if there is none.
double noise_ceiling(std::span<const double> energies, double loudest) {
  double ceiling = 0;
  for (std::size_t first = 0; first + pause_frames <= energies.size(); ++first) {
    const auto [least, most] = std::ranges::minmax(energies.subspan(first, pause_frames));
    const bool is_pause = most < steady_ratio * least && most < pause_level * loudest;
    if (is_pause && (ceiling == 0 || most < ceiling)) ceiling = most;
  }
  return ceiling;
}

}  // namespace

std::vector<std::size_t> voiced_frames(std::span<const double> energies) {
  const double loudest = std::ranges::max(energies);
  const double threshold = std::max(speech_range * loudest, 2 * noise_ceiling(energies, loudest));
  std::vector<std::size_t> voiced;
  for (std::size_t frame = 0; frame < energies.size(); ++frame) {
    if (energies[frame] >= threshold) voiced.push_back(frame);
  }
  return voiced;
}

}  // namespace ceptor
