// Sound to mel-frequency cepstral coefficients that depend on neither its sample rate nor its loudness.
//
// Nothing is resampled. Windows are laid out in seconds and filters in hertz, over a band that every file must cover,
// so each rate measures the same energies. They are then divided by those of the loudest frame.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "dataset/frames.hpp"

namespace ceptor {

inline constexpr std::size_t mfcc_count = 13;
inline constexpr std::size_t mel_filter_count = 26;
inline constexpr double window_seconds = 0.025;
inline constexpr double hop_seconds = 0.010;

/// What a recording at 8 kHz keeps intact: resamplers and converters damp the last few per cent below half the rate.
inline constexpr double default_band = 3700;

/// Added to each filter's energy, as a share of the loudest frame's mean, so that digital silence and the rounding
/// noise of 16 bits sound alike.
inline constexpr double energy_floor = 1e-6;

/// `mfcc_count` values for each whole window, one frame after another.
struct Cepstra {
  std::vector<double> all;
  std::vector<double> voiced;  ///< Empty if every frame has voice.
  std::uint64_t sample_hash = 0;

  bool empty() const { return all.empty(); }
  Frames frames() const { return {voiced.empty() ? all : voiced, mfcc_count, all, sample_hash}; }
};

/// Empty if the band from 0 to `band` Hz holds next to nothing of the sound. `rate` is at least twice `band`.
Cepstra mfccs(std::span<const float> samples, double rate, double band);

}  // namespace ceptor
