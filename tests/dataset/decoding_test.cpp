// A sound file is read whole, or refused.
#include "dataset/sound/decoding.hpp"

#include <sndfile.h>

#include <cmath>

#include "support/files.hpp"
#include "support/random.hpp"
#include "tests/harness/harness.hpp"

namespace ceptor::testing {
namespace {

constexpr int encoded_rate = 16000, encoded_length = 3 * encoded_rate;
constexpr int pcm_wav = SF_FORMAT_WAV | SF_FORMAT_PCM_16, pcm_flac = SF_FORMAT_FLAC | SF_FORMAT_PCM_16,
              vorbis = SF_FORMAT_OGG | SF_FORMAT_VORBIS, opus = SF_FORMAT_OGG | SF_FORMAT_OPUS,
              mp3 = SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III;

/// Noise for the first third and then a faint tone, so that a variable rate falls.
std::string encoded(int format, int rate = encoded_rate) {
  Random random(1, "noise");
  std::vector<float> samples(encoded_length);
  for (int at = 0; at < encoded_length; ++at) {
    samples[at] = static_cast<float>(3 * at < encoded_length ? random.uniform(-0.5, 0.5) : 0.01 * std::sin(at / 9.0));
  }
  const Scratch scratch;
  SF_INFO info{.samplerate = rate, .channels = 1, .format = format};
  SNDFILE* file = sf_open(scratch.path("a").c_str(), SFM_WRITE, &info);
  REQUIRE(file != nullptr);
  sf_write_float(file, samples.data(), encoded_length);
  sf_close(file);
  return read_file(scratch.path("a"));
}

/// The number of samples, or the fault.
std::string decoded(const std::string& bytes) try {
  return std::to_string(read_sound(Scratch().write("a", bytes)).samples.size());
} catch (const SoundFault& fault) {
  return fault.what();
}

TEST_CASE("A sound file that is cut short is refused, in every format that states a length") {
  const int format =
      GENERATE(as<int>(), pcm_wav, SF_FORMAT_WAVEX | SF_FORMAT_FLOAT, SF_FORMAT_WAV | SF_FORMAT_ULAW,
               SF_FORMAT_RF64 | SF_FORMAT_PCM_16, SF_FORMAT_W64 | SF_FORMAT_PCM_16, SF_FORMAT_AIFF | SF_FORMAT_PCM_24,
               SF_FORMAT_AU | SF_FORMAT_PCM_16, SF_FORMAT_CAF | SF_FORMAT_PCM_16, SF_FORMAT_NIST | SF_FORMAT_PCM_16,
               pcm_flac, vorbis, opus, mp3);
  CAPTURE(format);
  const std::string whole = encoded(format);
  CHECK(decoded(whole) == "48000");
  for (const std::size_t kept : {whole.size() * 4 / 5, whole.size() - 20}) {
    const std::string fault = decoded(whole.substr(0, kept));
    CAPTURE(kept, fault);
    CHECK((contains(fault, "cut short") || contains(fault, "can't be read")));
  }
}

TEST_CASE("A sound file with a hole is refused") {
  const int format = GENERATE(as<int>(), pcm_flac, vorbis, opus, mp3);
  CAPTURE(format);
  const std::string whole = encoded(format);
  const std::size_t at = whole.size() * 2 / 3;
  CHECK_CONTAINS(decoded(std::string(whole).erase(at, 700)), "is ");
  CHECK_CONTAINS(decoded(std::string(whole).replace(at, 700, 700, '\0')), "is ");
}

TEST_CASE("Joined sound files are read whole, or refused") {
  for (const int format : {vorbis, opus}) CHECK(decoded(encoded(format) + encoded(format)) == "96000");
  CHECK(std::stoi(decoded(encoded(mp3) + encoded(mp3))) >= 96000);
  CHECK_CONTAINS(decoded(encoded(pcm_flac) + encoded(pcm_flac)), "joined");
  CHECK_CONTAINS(decoded(encoded(pcm_wav) + encoded(pcm_wav)), "can't be read");
  CHECK_CONTAINS(decoded(encoded(pcm_wav) + encoded(pcm_wav).substr(44)), "never closed");
  for (const int format : {vorbis, mp3}) CHECK_CONTAINS(decoded(encoded(format) + encoded(format, 8000)), "its rate");
}

TEST_CASE("A sound file that states no length, or ends in a tag, is read to its end") {
  std::string streamed = encoded(pcm_wav);
  for (const std::size_t size_at : {4, 40}) streamed.replace(size_at, 4, 4, '\xFF');
  CHECK(decoded(streamed) == "48000");

  std::string headless = encoded(mp3);
  headless.erase(0, headless.find(headless.substr(0, 2), headless.find("LAME") + 36));
  REQUIRE_FALSE(contains(headless, "Xing"));
  CHECK(std::stoi(decoded(headless)) >= 48000);

  for (const int format : {pcm_wav, pcm_flac, vorbis, mp3}) {
    CHECK(decoded(encoded(format) + "TAG" + std::string(125, ' ')) == "48000");
  }
}

}  // namespace
}  // namespace ceptor::testing
