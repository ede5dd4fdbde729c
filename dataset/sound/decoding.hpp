// A sound file as the samples of one channel. It is read whole, or refused.
#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <span>
#include <stdexcept>
#include <vector>

namespace ceptor {

inline constexpr std::size_t longest_sound = 200'000'000;  ///< In samples of one channel.

/// Completes "the sound file F ..." or "the recording ...".
struct SoundFault : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct Sound {
  std::vector<float> samples;
  int rate = 0;
  double step = 0;  ///< The distance between the levels that its encoding has near 0, or 0.
};

/// Takes the next samples of a file, with the channels interleaved.
using SampleSink = std::function<void(std::span<const float> samples)>;

/// Throws SoundFault.
Sound read_sound(const std::filesystem::path& path);

void require_length(std::size_t samples);

}  // namespace ceptor
