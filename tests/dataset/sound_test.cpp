#include <sndfile.h>

#include <cmath>
#include <complex>
#include <numbers>

#include "dataset/readers/read.hpp"
#include "support/parallel.hpp"
#include "support/random.hpp"
#include "tests/dataset/views.hpp"

using namespace ceptor;
using namespace ceptor::testing;

namespace {

constexpr double turn = 2 * std::numbers::pi;

/// A tenth of a second of a vowel-like sound: harmonics up to half the rate, under one formant.
std::vector<float> vowel(int rate, double gain = 1, double formant = 900) {
  std::vector<float> samples(rate / 10);
  for (int harmonic = 1; 130 * harmonic < std::min(rate / 2, 9000); ++harmonic) {
    const double hertz = 130 * harmonic, level = 0.05 / (1 + std::pow((hertz - formant) / 600, 2));
    for (std::size_t at = 0; at < samples.size(); ++at) {
      const double time = static_cast<double>(at) / rate;
      samples[at] +=
          static_cast<float>(gain * level * (0.3 + 5 * time) * std::sin(turn * hertz * time + harmonic * harmonic));
    }
  }
  return samples;
}

/// The textbook's steps, with a direct Fourier sum every 5 Hz in place of an FFT.
Numbers naive_mfccs(const std::vector<float>& samples, int rate) {
  const int width = rate / 40;
  const auto edge = [](int at) { return 700 * (std::pow(1 + default_band / 700, at / 27.0) - 1); };
  const auto hann = [&](int n) { return 0.5 - 0.5 * std::cos(turn * (n + 0.5) / width); };
  std::vector<Numbers> energies;
  double loudest = 0;
  for (std::size_t start = 0; start + width <= samples.size(); start += rate / 100) {
    double offset = 0, total = 0;
    for (int n = 0; n < width; ++n) offset += hann(n) * samples[start + n] * 2 / width;
    Numbers& energy = energies.emplace_back(26);
    for (int hertz = 0; hertz < default_band; hertz += 5) {
      std::complex<double> sum;
      for (int n = 0; n < width; ++n)
        sum += hann(n) * (samples[start + n] - offset) * std::polar(1.0, turn * hertz * n / rate);
      for (int m = 0; m < 26; ++m) {
        const double foot = edge(hertz < edge(m + 1) ? m : m + 2);
        energy[m] += std::norm(sum) * std::max(0.0, (hertz - foot) / (edge(m + 1) - foot));
      }
    }
    for (const double value : energy) total += value;
    loudest = std::max(loudest, total / 26);
  }
  Numbers result;
  for (const Numbers& energy : energies) {
    for (int k = 0; k < 13; ++k) {
      double sum = 0;
      for (int m = 0; m < 26; ++m)
        sum += std::log(energy[m] / loudest + energy_floor) * std::cos(turn * k * (2 * m + 1) / 104);
      result.push_back(sum / std::sqrt(k == 0 ? 26 : 13));
    }
  }
  return result;
}

double greatest_gap(const Numbers& a, const Numbers& b) {
  REQUIRE(a.size() == b.size());
  REQUIRE_FALSE(a.empty());
  double gap = 0;
  for (std::size_t at = 0; at < a.size(); ++at) gap = std::max(gap, std::abs(a[at] - b[at]));
  return gap;
}

/// With more channels, the sound is in the last alone.
void save_sound(const std::filesystem::path& path, const std::vector<float>& samples, int rate,
                int format = SF_FORMAT_WAV | SF_FORMAT_PCM_16, int channels = 1) {
  std::vector<float> frames(samples.size() * channels);
  for (std::size_t at = 0; at < samples.size(); ++at) frames[(at + 1) * channels - 1] = samples[at];
  SF_INFO info{.samplerate = rate, .channels = channels, .format = format};
  SNDFILE* file = sf_open(path.c_str(), SFM_WRITE, &info);
  REQUIRE(file != nullptr);
  sf_write_float(file, frames.data(), std::ssize(frames));
  sf_close(file);
}

std::shared_ptr<const Dataset> clips(const Scratch& scratch, const std::string& files, double band = default_band,
                                     const Monitor& monitor = {}) {
  return read_dataset(scratch.write("clips.csv", "file\n" + files), {.audio = {"file"}, .band = band}, {}, monitor);
}

}  // namespace

TEST_CASE("MFCCs are those of the defining sums") {
  std::vector<float> samples = vowel(8000);
  samples.resize(440);
  Random random(1, "noise");
  for (float& sample : samples) sample += static_cast<float>(0.1 + 0.002 * random.normal());
  CHECK(mfccs(samples, 8000, default_band).all.size() == 4 * mfcc_count);
  CHECK(greatest_gap(mfccs(samples, 8000, default_band).all, naive_mfccs(samples, 8000)) < 0.05);
}

TEST_CASE("Rate, loudness, depth and channels change a recording's frames far less than its sound does") {
  const Scratch scratch;
  std::filesystem::create_directory(scratch.path("in"));
  save_sound(scratch.path("plain.wav"), vowel(8000), 8000);
  save_sound(scratch.path("other.wav"), vowel(8000, 1, 1400), 8000);
  save_sound(scratch.path("quiet.wav"), vowel(11025, 1e-6), 11025, SF_FORMAT_WAV | SF_FORMAT_FLOAT);
  save_sound(scratch.path("in/a.flac"), vowel(16000, 0.1), 16000, SF_FORMAT_FLAC | SF_FORMAT_PCM_24, 2);
  save_sound(scratch.path("in/b.aiff"), vowel(44100, 2), 44100, SF_FORMAT_AIFF | SF_FORMAT_PCM_16, 3);
  const auto data = clips(scratch, "plain.wav\nother.wav\nquiet.wav\nin/a.flac\nin\\b.aiff\n");
  CHECK(greatest_gap(frames_of(data, 0), frames_of(data, 1)) > 2);
  for (const Row row : {2U, 3U, 4U}) CHECK(greatest_gap(frames_of(data, 0), frames_of(data, row)) < 0.06);
}

TEST_CASE("Silence and steady noise around a sound add only the frames at its edges") {
  const std::vector<float> word = vowel(8000);
  const std::size_t length = mfccs(word, 8000, default_band).frames().length();
  Random random(1, "hiss");
  for (const double noise : {0.0, 1e-4, 0.01}) {
    std::vector<float> padded(16000);
    for (float& sample : padded) sample = static_cast<float>(noise * random.normal());
    std::ranges::copy(word, padded.begin() + 8000);
    const Cepstra heard = mfccs(padded, 8000, default_band);
    CHECK(heard.frames().length() >= length - 1);
    CHECK(heard.frames().length() <= length + 4);
    CHECK(heard.frames().unabridged().length() == 198);
  }
}

TEST_CASE("Opposite stereo channels are the same recording as one of them") {
  const Scratch scratch;
  std::vector<float> opposed;
  for (const float sample : vowel(8000)) opposed.insert(opposed.end(), {sample, -sample});
  SF_INFO info{.samplerate = 8000, .channels = 2, .format = SF_FORMAT_WAV | SF_FORMAT_FLOAT};
  SNDFILE* file = sf_open(scratch.path("opposed.wav").c_str(), SFM_WRITE, &info);
  sf_write_float(file, opposed.data(), std::ssize(opposed));
  sf_close(file);
  save_sound(scratch.path("plain.wav"), vowel(8000), 8000, info.format);
  const auto data = clips(scratch, "plain.wav\nopposed.wav\n");
  CHECK(frames_of(data, 0) == frames_of(data, 1));
}

TEST_CASE("Samples in memory are the same recording as their file") {
  const Scratch scratch;
  save_sound(scratch.path("a.wav"), vowel(8000), 8000, SF_FORMAT_WAV | SF_FORMAT_FLOAT);
  const auto data = table_dataset(Table().set_recordings({{vowel(8000), 8000}, {std::vector<float>(800), 8000}}), "d");
  CHECK(frames_of(data, 0) == frames_of(clips(scratch, "a.wav\n"), 0));
  CHECK(error_of([&] { frames_of(data, 1); }) == "d:2: the recording is silent");
}

TEST_CASE("A recording's fingerprint comes from its samples, whatever its coefficients are") {
  const Cepstra wide = mfccs(vowel(48000), 48000, 8000), narrow = mfccs(vowel(48000), 48000, default_band);
  CHECK(wide.all != narrow.all);
  CHECK(fingerprint(wide.frames()) == fingerprint(narrow.frames()));
  CHECK(fingerprint(wide.frames()) != fingerprint(mfccs(vowel(48000, 0.5), 48000, 8000).frames()));
}

TEST_CASE("Sound is read for the rows in use, with progress, and alike on any number of threads") {
  const Scratch scratch;
  save_sound(scratch.path("a.wav"), vowel(8000), 8000);
  save_sound(scratch.path("b.wav"), vowel(8000), 8000);
  Numbers steps;
  Monitor monitor;
  monitor.progress = [&](std::string_view task, double done, std::string_view) {
    if (task == "reading sound") steps.push_back(done);
  };
  const std::vector<Row> used{0, 2};
  const auto serial = clips(scratch, "a.wav\nabsent.wav\nb.wav\n", default_band, monitor);
  run_with_threads(1, [&] { serial->require_frames(used, {}); });
  CHECK(steps == Numbers{0, 0.5, 1});
  const auto parallel = clips(scratch, "a.wav\nabsent.wav\nb.wav\n");
  parallel->require_frames(used, {});
  CHECK(frames_of(serial, 2) == frames_of(parallel, 2));
}

TEST_CASE("A sound file that can't be heard is named, with its line") {
  const Scratch scratch;
  std::vector<float> dither(800), whistle(4410);
  for (std::size_t at = 0; at < dither.size(); ++at) dither[at] = static_cast<float>(at % 3) / 32767;
  for (std::size_t at = 0; at < whistle.size(); ++at) whistle[at] = static_cast<float>(0.5 * std::sin(turn * at / 7));
  save_sound(scratch.path("zero.wav"), std::vector<float>(800), 8000);
  save_sound(scratch.path("dither.wav"), dither, 8000);
  save_sound(scratch.path("none.wav"), {}, 8000);
  save_sound(scratch.path("short.wav"), {0.5, -0.5}, 8000);
  save_sound(scratch.path("slow.wav"), vowel(4000), 4000);
  save_sound(scratch.path("high.wav"), whistle, 44100);
  save_sound(scratch.path("nan.wav"), {0, NAN}, 8000, SF_FORMAT_WAV | SF_FORMAT_FLOAT);
  scratch.write("nothing.wav", "");
  scratch.write("text.wav", "This is no sound, whatever its name says.");
  const std::vector<std::pair<std::string, std::string>> cases{{"zero.wav", "' is silent"},
                                                               {"dither.wav", "' is silent"},
                                                               {"none.wav", "' is empty"},
                                                               {"nothing.wav", "' is empty"},
                                                               {"short.wav", "' is shorter than"},
                                                               {"slow.wav", "' has a rate of 4000 Hz"},
                                                               {"high.wav", "' is silent below 3700"},
                                                               {"nan.wav", "' has samples that"},
                                                               {"text.wav", "' can't be read"},
                                                               {"absent.wav", "' can't be read: No such file"}};
  for (const auto& [name, fault] : cases) {
    CHECK_CONTAINS(error_of([&, file = name] { frames_of(clips(scratch, file), 0); }),
                   "clips.csv:2: the sound file '" + scratch.path(name).string().append(fault));
  }
  CHECK(frames_of(clips(scratch, "slow.wav", 1850), 0).size() == 8 * mfcc_count);
  CHECK(frames_of(clips(scratch, "high.wav", 10000), 0).size() == 8 * mfcc_count);
  CHECK(clips(scratch, "high.wav", 10000)->channel_names() != clips(scratch, "high.wav")->channel_names());
}
