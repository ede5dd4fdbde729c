#include "dataset/sound/decoding.hpp"

#include <fmt/format.h>
#include <sndfile.h>

#include <Eigen/Core>
#include <algorithm>
#include <charconv>
#include <memory>
#include <mutex>
#include <optional>

#include "dataset/byte_order.hpp"
#include "dataset/sound/mp3.hpp"
#include "dataset/sound/ogg.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace ceptor {
namespace {

/// A file that libsndfile has opened, or has failed to.
class SoundFile {
 public:
  /// Formats without a header are known by the file's extension.
  explicit SoundFile(const std::filesystem::path& path) {
    open([&] { return sf_open(std::filesystem::absolute(path).c_str(), SFM_READ, &info_); });
  }

  /// libsndfile is told that there are `length` bytes.
  SoundFile(std::string_view bytes, sf_count_t length) : bytes_(bytes), length_(length) {
    static SF_VIRTUAL_IO access{
        .get_filelen = [](void* self) { return of(self).length_; },
        .seek = [](sf_count_t offset, int from, void* self) { return of(self).seek(offset, from); },
        .read = [](void* target, sf_count_t count, void* self) { return of(self).read(target, count); },
        .tell = [](void* self) { return of(self).at_; }};
    open([&] { return sf_open_virtual(&access, SFM_READ, &info_, this); });
  }

  bool is_open() const { return file_ != nullptr; }
  const SF_INFO& info() const {
    if (!is_open()) throw SoundFault("can't be read: " + failure_);
    return info_;
  }

  void decode(const SampleSink& sink) {
    constexpr sf_count_t block_frames = 4096;
    std::vector<float> block(block_frames * info().channels);
    // Asked for more than there is, the decoder of FLAC would take a tag at the end for a damaged frame.
    for (sf_count_t left = info_.frames, count = 1; left > 0 && count > 0; left -= count) {
      count = sf_readf_float(file_.get(), block.data(), std::min(left, block_frames));
      // The next reading would clear the error.
      if (sf_error(file_.get()) != SF_ERR_NO_ERROR) {
        throw SoundFault(fmt::format("is damaged or cut short: {}", sf_strerror(file_.get())));
      }
      sink(std::span(block).first(count * info_.channels));
    }
  }

 private:
  template <class Open>
  void open(const Open& call) {
    const std::scoped_lock lock(opening);
    file_.reset(call());
    if (!file_) failure_ = sf_strerror(nullptr);
  }

  static SoundFile& of(void* self) { return *static_cast<SoundFile*>(self); }

  sf_count_t seek(sf_count_t offset, int from) {
    const sf_count_t origin = from == SEEK_SET ? 0 : from == SEEK_CUR ? at_ : length_;
    return at_ = origin + std::clamp(offset, -origin, SF_COUNT_MAX - origin);
  }

  sf_count_t read(void* target, sf_count_t wanted) {
    const auto count = static_cast<sf_count_t>(
        bytes_.copy(static_cast<char*>(target), wanted, std::min<std::size_t>(at_, bytes_.size())));
    at_ += count;
    return count;
  }

  static inline std::mutex opening;  ///< libsndfile keeps the reason for a failed opening in a global.

  std::string_view bytes_;
  sf_count_t length_ = 0, at_ = 0;
  SF_INFO info_{};
  std::string failure_;
  std::unique_ptr<SNDFILE, int (*)(SNDFILE*)> file_{nullptr, sf_close};
};

/// The mean of the channels. One that is wired the other way round would cancel the rest, so each whose
/// correlation with the strongest is nearer to -1 than to 0 is turned over.
/// `decode` goes through the sound from its start each time.
std::vector<float> mono_samples(int channels, const std::function<void(const SampleSink&)>& decode) {
  const auto for_each_block = [&](const auto& visit) {
    decode([&](std::span<const float> block) {
      visit(Eigen::MatrixXf::Map(block.data(), channels, std::ssize(block) / channels));
    });
  };
  std::vector<float> samples;
  Eigen::VectorXd signs = Eigen::VectorXd::Ones(channels), sums = Eigen::VectorXd::Zero(channels);
  Eigen::MatrixXd products = Eigen::MatrixXd::Zero(channels, channels);
  const auto mix = [&](const auto& block) {
    require_length(samples.size() + block.cols());
    for (Eigen::Index at = 0; at < block.cols(); ++at) {
      samples.push_back(static_cast<float>(block.col(at).template cast<double>().dot(signs) / channels));
    }
  };
  for_each_block([&](const auto& block) {
    mix(block);
    if (channels == 1) return;
    const Eigen::MatrixXd values = block.template cast<double>();
    sums += values.rowwise().sum();
    products += values.lazyProduct(values.transpose());
  });
  products -= sums * sums.transpose() / static_cast<double>(samples.size());
  Eigen::Index strongest = 0;
  products.diagonal().maxCoeff(&strongest);
  const Eigen::ArrayXd spreads = (products.diagonal() * products(strongest, strongest)).cwiseSqrt();
  signs = (products.col(strongest).array() < -spreads / 2).select(-signs, signs);
  if (signs.minCoeff() > 0) return samples;
  samples.clear();
  for_each_block(mix);
  return samples;
}

/// The distance between the levels that an encoding has near 0.
double level_step(int format) {
  switch (format & SF_FORMAT_SUBMASK) {
    case SF_FORMAT_PCM_S8:
    case SF_FORMAT_PCM_U8: return 0x1p-7;
    case SF_FORMAT_ALAW: return 0x1p-11;
    case SF_FORMAT_ULAW: return 0x1p-12;
    case SF_FORMAT_PCM_16: return 0x1p-15;
    case SF_FORMAT_PCM_24: return 0x1p-23;
    default: return 0;
  }
}

std::string sound_bytes(const std::filesystem::path& path) {
  std::error_code error;
  if (!std::filesystem::is_regular_file(path, error)) {
    throw SoundFault(fmt::format("can't be read: {}", error ? error.message() : "it is no file"));
  }
  if (std::filesystem::file_size(path, error) == 0) throw SoundFault("is empty");
  try {
    return read_file(path);
  } catch (const InputError& failure) {
    throw SoundFault(fmt::format("can't be read: {}", failure.what()));
  }
}

/// The frames that libsndfile would expect, were the file of this length. Empty if it would refuse that.
std::optional<sf_count_t> frames_at_length(std::string_view bytes, sf_count_t length) {
  const SoundFile file(bytes, length);
  return file.is_open() ? std::optional(file.info().frames) : std::nullopt;
}

/// The length that the header states. libsndfile cuts that down to what the file has room for, so it is asked about two
/// longer files. Both are shorter than what programs write into a pipe for "unknown", which is from 0x7F000000 up.
std::optional<sf_count_t> stated_frames(std::string_view bytes, const SF_INFO& info) {
  const int format = info.format & SF_FORMAT_TYPEMASK;
  if (format == SF_FORMAT_NIST) {  // libsndfile goes by the size alone.
    constexpr std::string_view key = "\nsample_count -i ";
    const std::size_t at = bytes.substr(0, 1024).find(key);
    sf_count_t count = 0;
    if (at != std::string_view::npos)
      std::from_chars(bytes.data() + at + key.size(), bytes.data() + bytes.size(), count);
    return count;
  }
  if (format == SF_FORMAT_W64) {  // Likewise.
    const std::size_t size = unsigned_of(bytes.substr(16, 8), false);
    return size < 0x7F00'0000 ? frames_at_length(bytes, static_cast<sf_count_t>(size)) : std::nullopt;
  }
  if (format == SF_FORMAT_FLAC) return info.frames == SF_COUNT_MAX ? std::nullopt : std::optional(info.frames);
  const std::optional<sf_count_t> frames = frames_at_length(bytes, 0x7E00'0000);
  return frames == frames_at_length(bytes, 0x7D00'0000) ? frames : std::nullopt;
}

/// Whether more than a tag follows the sound: a second file, or what a recorder wrote after its last header.
bool has_unread_sound(std::string_view bytes, const SF_INFO& info) {
  if ((info.format & SF_FORMAT_TYPEMASK) == SF_FORMAT_FLAC) {
    constexpr std::string_view start("fLaC\0\0\0\x22", 8);
    return bytes.find(start, bytes.find("fLaC") + 1) != std::string_view::npos;
  }
  if (!bytes.starts_with("RIFF") && !bytes.starts_with("FORM")) return false;
  const std::size_t end = 8 + unsigned_of(bytes.substr(4, 4), bytes.starts_with("FORM"));
  constexpr std::size_t slack = 1024;  // Some writers leave their own chunks out of the size.
  if (end + slack >= bytes.size() || bytes.find_first_not_of('\0', end) == std::string_view::npos) return false;
  const std::string next = lower_case(bytes.substr(end, 5));
  if (next.find("id3") != std::string::npos || next.find("list") != std::string::npos) return false;
  return frames_at_length(bytes, static_cast<sf_count_t>(end + slack)) == info.frames;
}

std::vector<float> ogg_samples(std::string_view bytes, int rate) {
  std::vector<float> samples;
  for (const std::string_view link : ogg_links(bytes)) {
    const SF_INFO info = SoundFile(link, std::ssize(link)).info();
    if (info.samplerate != rate) throw SoundFault("changes its rate part of the way through; cut it up there");
    const std::vector<float> part =
        mono_samples(info.channels, [&](const SampleSink& sink) { SoundFile(link, std::ssize(link)).decode(sink); });
    require_length(samples.size() + part.size());
    samples.insert(samples.end(), part.begin(), part.end());
  }
  return samples;
}

}  // namespace

void require_length(std::size_t samples) {
  if (samples <= longest_sound) return;
  throw SoundFault(fmt::format("is longer than the limit of {} samples; cut it up", with_commas(longest_sound)));
}

Sound read_sound(const std::filesystem::path& path) {
  const std::string bytes = sound_bytes(path);
  const SF_INFO info = SoundFile(path).info();
  Sound sound{{}, info.samplerate, level_step(info.format)};
  const int format = info.format & SF_FORMAT_TYPEMASK;
  if (format == SF_FORMAT_OGG) {
    sound.samples = ogg_samples(bytes, info.samplerate);
  } else if (format == SF_FORMAT_MPEG || (info.format & SF_FORMAT_SUBMASK) == SF_FORMAT_MPEG_LAYER_III) {
    sound.samples = mono_samples(
        info.channels, [&](const SampleSink& sink) { decode_mp3(bytes, info.samplerate, info.channels, sink); });
  } else {
    sound.samples = mono_samples(info.channels, [&](const SampleSink& sink) { SoundFile(path).decode(sink); });
    if (const sf_count_t stated = stated_frames(bytes, info).value_or(0); std::ssize(sound.samples) < stated) {
      throw SoundFault(fmt::format("is cut short: it has {} of its {} samples", with_commas(sound.samples.size()),
                                   with_commas(stated)));
    }
    if (has_unread_sound(bytes, info)) {
      throw SoundFault("goes on after the end that its header states, as files do that were joined or never closed");
    }
  }
  return sound;
}

}  // namespace ceptor
