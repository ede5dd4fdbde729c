#include "dataset/sound/sound.hpp"

#include <fmt/format.h>
#include <sndfile.h>

#include <Eigen/Core>
#include <algorithm>
#include <cmath>
#include <mutex>

#include "support/parallel.hpp"
#include "support/text.hpp"

namespace ceptor {
namespace {

/// Completes "the sound file F ..." or "the recording ...".
struct SoundFault : std::runtime_error {
  using std::runtime_error::runtime_error;
};

using SoundFile = std::unique_ptr<SNDFILE, int (*)(SNDFILE*)>;

SoundFile open_sound(const std::filesystem::path& path, SF_INFO& info) {
  std::error_code error;
  if (!std::filesystem::is_regular_file(path, error)) {
    throw SoundFault(fmt::format("can't be read: {}", error ? error.message() : "it is no file"));
  }
  if (std::filesystem::file_size(path, error) == 0) throw SoundFault("is empty");
  static std::mutex mutex;  // libsndfile keeps the reason for a failed opening in a global.
  const std::scoped_lock lock(mutex);
  SoundFile file(sf_open(std::filesystem::absolute(path).c_str(), SFM_READ, &info), sf_close);
  if (!file) throw SoundFault(fmt::format("can't be read: {}", sf_strerror(nullptr)));
  return file;
}

void require_length(std::size_t samples) {
  if (samples <= longest_sound) return;
  throw SoundFault(fmt::format("is longer than the limit of {} samples; cut it up", with_commas(longest_sound)));
}

constexpr sf_count_t block_frames = 4096;

/// Calls `visit` with each block of the file, as a row for each channel.
template <class Visit>
void for_each_block(SNDFILE* file, int channels, const Visit& visit) {
  Eigen::MatrixXf block(channels, block_frames);
  std::size_t length = 0;
  for (sf_count_t count = 0; (count = sf_readf_float(file, block.data(), block_frames)) > 0;) {
    require_length(length += count);
    visit(block.leftCols(count));
  }
  if (sf_error(file) != SF_ERR_NO_ERROR) throw SoundFault(fmt::format("is damaged: {}", sf_strerror(file)));
}

/// The mean of the channels. One that is wired the other way round would cancel the rest, so each whose
/// correlation with the strongest is nearer to -1 than to 0 is turned over.
std::vector<float> mono_samples(SNDFILE* file, int channels) {
  std::vector<float> samples;
  Eigen::VectorXd signs = Eigen::VectorXd::Ones(channels), sums = Eigen::VectorXd::Zero(channels);
  Eigen::MatrixXd products = Eigen::MatrixXd::Zero(channels, channels);
  const auto mix = [&](const auto& block) {
    for (Eigen::Index at = 0; at < block.cols(); ++at) {
      samples.push_back(static_cast<float>(block.col(at).template cast<double>().dot(signs) / channels));
    }
  };
  for_each_block(file, channels, [&](const auto& block) {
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
  sf_seek(file, 0, SEEK_SET);
  for_each_block(file, channels, mix);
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

void require_rate(int rate, double band) {
  if (rate > highest_sample_rate) {
    throw SoundFault(fmt::format("has a rate above the limit of {} Hz", with_commas(highest_sample_rate)));
  }
  if (rate < 2 * band) {
    throw SoundFault(
        fmt::format("has a rate of {} Hz, too low for sound up to {} Hz; give the data the option band: {}", rate, band,
                    static_cast<int>(rate * default_band / 8000)));
  }
}

/// `step` is the distance between the levels that the samples can take.
Cepstra checked_mfccs(const std::vector<float>& samples, int rate, double step, double band) {
  require_rate(rate, band);
  require_length(samples.size());
  if (samples.empty()) throw SoundFault("is empty");
  if (!std::all_of(samples.begin(), samples.end(), [](float sample) { return std::isfinite(sample); })) {
    throw SoundFault("has samples that are no finite numbers");
  }
  // Dither moves silence by a step either way.
  const auto [least, greatest] = std::minmax_element(samples.begin(), samples.end());
  if (*greatest - *least <= 2 * step) throw SoundFault("is silent");
  if (std::ssize(samples) < std::lround(window_seconds * rate)) {
    throw SoundFault(fmt::format("is shorter than {} ms", 1000 * window_seconds));
  }
  Cepstra values = mfccs(samples, rate, band);
  if (values.empty()) {
    throw SoundFault(fmt::format("is silent below {} Hz; for higher sounds, raise the option `band`", band));
  }
  return values;
}

Cepstra read_mfccs(const std::filesystem::path& path, double band) {
  SF_INFO info{};
  const SoundFile file = open_sound(path, info);
  require_rate(info.samplerate, band);
  return checked_mfccs(mono_samples(file.get(), info.channels), info.samplerate, level_step(info.format), band);
}

class SoundFrames : public FrameSource {
 public:
  /// Either `files` or `recordings` is null.
  SoundFrames(const Column* files, std::shared_ptr<const std::vector<Recording>> recordings,
              std::shared_ptr<const Origin> origin, double band, Monitor monitor)
      : files_(files),
        recordings_(std::move(recordings)),
        origin_(std::move(origin)),
        band_(band),
        monitor_(std::move(monitor)),
        values_(origin_->lines.size()) {}

  std::vector<std::string> channel_names() const override {
    std::vector<std::string> names(mfcc_count);
    for (std::size_t at = 0; at < mfcc_count; ++at) names[at] = fmt::format("MFCC {} up to {} Hz", at, band_);
    return names;
  }

  void load(Rows used) override {
    if (files_ != nullptr) files_->require_text(used);
    std::vector<Row> rows;
    std::copy_if(used.begin(), used.end(), std::back_inserter(rows), [&](Row row) { return values_[row].empty(); });
    std::sort(rows.begin(), rows.end());
    rows.erase(std::unique(rows.begin(), rows.end()), rows.end());
    std::vector<std::string> faults(rows.size());
    if (rows.empty()) return;
    for_each_index(rows.size(), monitor_, "reading sound", [&](std::size_t at) {
      try {
        values_[rows[at]] = analyse(rows[at]);
      } catch (const SoundFault& fault) {
        faults[at] = fault.what();
      }
    });
    refuse_faults(rows, faults);
  }

  Frames frames(Row row) const override { return values_[row].frames(); }

 private:
  Cepstra analyse(Row row) const {
    if (files_ != nullptr) return read_mfccs(file_of(row), band_);
    return checked_mfccs((*recordings_)[row].samples, (*recordings_)[row].rate, 0, band_);
  }

  std::filesystem::path file_of(Row row) const {
    std::string name(files_->text(row));
    std::replace(name.begin(), name.end(), '\\', '/');  // As a table made on Windows has them.
    return origin_->path.parent_path() / name;
  }

  /// Names the first few together, so that they can be mended in one go.
  void refuse_faults(const std::vector<Row>& rows, const std::vector<std::string>& faults) const {
    constexpr std::size_t most_shown = 5;
    std::string message;
    std::size_t count = 0, first_line = 0;
    for (std::size_t at = 0; at < rows.size(); ++at) {
      if (faults[at].empty() || ++count > most_shown) continue;
      const std::size_t line = origin_->lines[rows[at]];
      if (count == 1) first_line = line;
      if (count > 1) message += fmt::format("\n{}:{}: ", origin_->path.string(), line);
      message += files_ == nullptr
                     ? fmt::format("the recording {}", faults[at])
                     : fmt::format("the sound file '{}' {}", shorten(file_of(rows[at]).string(), 300), faults[at]);
    }
    if (count > most_shown) message += fmt::format("\nand {} more", with_commas(count - most_shown));
    if (count > 0) throw InputError(origin_->path, first_line, message);
  }

  const Column* files_;
  std::shared_ptr<const std::vector<Recording>> recordings_;
  std::shared_ptr<const Origin> origin_;
  double band_;
  Monitor monitor_;
  std::vector<Cepstra> values_;
};

}  // namespace

std::unique_ptr<FrameSource> sound_frames(const Column& files, std::shared_ptr<const Origin> origin, double band,
                                          Monitor monitor) {
  return std::make_unique<SoundFrames>(&files, nullptr, std::move(origin), band, std::move(monitor));
}

std::unique_ptr<FrameSource> sound_frames(std::shared_ptr<const std::vector<Recording>> recordings,
                                          std::shared_ptr<const Origin> origin, double band, Monitor monitor) {
  return std::make_unique<SoundFrames>(nullptr, std::move(recordings), std::move(origin), band, std::move(monitor));
}

}  // namespace ceptor
