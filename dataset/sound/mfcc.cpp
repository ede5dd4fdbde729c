#include "dataset/sound/mfcc.hpp"

#include <Eigen/Core>
#include <algorithm>
#include <bit>
#include <cmath>
#include <complex>
#include <numbers>
#include <numeric>
#include <unsupported/Eigen/FFT>

#include "dataset/sound/voice.hpp"

namespace ceptor {
namespace {

double mel_of(double hertz) { return 2595 * std::log10(1 + hertz / 700); }
double hertz_of(double mel) { return 700 * (std::pow(10, mel / 2595) - 1); }

/// Triangles, evenly spaced in mel, as weights on the bins of a spectrum that lie `spacing` Hz apart.
Eigen::MatrixXd mel_filters(double band, double spacing) {
  const auto bins = static_cast<Eigen::Index>(band / spacing) + 1;
  const auto edge = [&](Eigen::Index at) { return hertz_of(mel_of(band) * at / (mel_filter_count + 1)); };
  Eigen::MatrixXd filters(mel_filter_count, bins);
  for (Eigen::Index filter = 0; filter < filters.rows(); ++filter) {
    const double low = edge(filter), centre = edge(filter + 1), high = edge(filter + 2);
    for (Eigen::Index bin = 0; bin < bins; ++bin) {
      const double hertz = spacing * bin;
      filters(filter, bin) = std::max(0.0, std::min((hertz - low) / (centre - low), (high - hertz) / (high - centre)));
    }
  }
  return filters;
}

/// The first rows of the orthonormal DCT-II.
Eigen::MatrixXd cosine_transform() {
  Eigen::MatrixXd transform(mfcc_count, mel_filter_count);
  for (Eigen::Index k = 0; k < transform.rows(); ++k) {
    for (Eigen::Index n = 0; n < transform.cols(); ++n) {
      transform(k, n) = std::sqrt((k == 0 ? 1.0 : 2.0) / mel_filter_count) *
                        std::cos(std::numbers::pi * k * (n + 0.5) / mel_filter_count);
    }
  }
  return transform;
}

/// The power spectra of Hann-windowed stretches of sound.
class Spectrometer {
 public:
  /// Padding to twice the window lets even the narrowest filter span several bins.
  explicit Spectrometer(std::size_t width) : window_(width), padded_(std::bit_ceil(2 * width)) {
    for (std::size_t at = 0; at < width; ++at)
      window_[at] = std::pow(std::sin(std::numbers::pi * (at + 0.5) / width), 2);
    fft_.SetFlag(Eigen::FFT<double>::HalfSpectrum);
  }

  std::size_t size() const { return padded_.size(); }

  /// Without the stretch's offset, which is the converter's and not the sound's.
  Eigen::VectorXd power(std::span<const float> samples) {
    const double offset =
        std::inner_product(window_.begin(), window_.end(), samples.begin(), 0.0) / (0.5 * window_.size());
    for (std::size_t at = 0; at < window_.size(); ++at) padded_[at] = window_[at] * (samples[at] - offset);
    fft_.fwd(spectrum_, padded_);
    return Eigen::Map<const Eigen::VectorXcd>(spectrum_.data(), std::ssize(spectrum_)).cwiseAbs2();
  }

 private:
  std::vector<double> window_, padded_;
  std::vector<std::complex<double>> spectrum_;
  Eigen::FFT<double> fft_;
};

}  // namespace

Cepstra mfccs(std::span<const float> samples, double rate, double band) {
  const auto width = static_cast<std::size_t>(std::lround(window_seconds * rate));
  const auto start = [&](Eigen::Index frame) {
    return static_cast<std::size_t>(std::llround(frame * hop_seconds * rate));
  };
  Eigen::Index frames = 0;
  while (start(frames) + width <= samples.size()) ++frames;
  if (frames == 0) return {};

  Spectrometer spectrometer(width);
  const Eigen::MatrixXd filters = mel_filters(band, rate / spectrometer.size());
  Eigen::MatrixXd energies(mel_filter_count, frames);
  double all_power = 0;
  for (Eigen::Index frame = 0; frame < frames; ++frame) {
    const Eigen::VectorXd power = spectrometer.power(samples.subspan(start(frame), width));
    energies.col(frame).noalias() = filters * power.head(filters.cols());
    all_power += power.sum();
  }
  constexpr double least_share_in_band = 1e-4;
  if (energies.sum() <= least_share_in_band * all_power) return {};

  const Eigen::VectorXd loudness = energies.colwise().mean();
  energies = (energies.array() / loudness.maxCoeff() + energy_floor).log();
  const Eigen::MatrixXd coefficients = cosine_transform().lazyProduct(energies);
  Cepstra cepstra{{coefficients.data(), coefficients.data() + coefficients.size()}};
  cepstra.sample_hash = hash_of({reinterpret_cast<const char*>(samples.data()), samples.size_bytes()});
  const std::vector<std::size_t> voiced = voiced_frames({loudness.data(), static_cast<std::size_t>(frames)});
  if (std::ssize(voiced) == frames) return cepstra;
  for (const std::size_t frame : voiced) {
    const double* first = &cepstra.all[frame * mfcc_count];
    cepstra.voiced.insert(cepstra.voiced.end(), first, first + mfcc_count);
  }
  return cepstra;
}

}  // namespace ceptor
