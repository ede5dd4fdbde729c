#include "dataset/sound/sound.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "support/parallel.hpp"
#include "support/text.hpp"

namespace ceptor {
namespace {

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
  const Sound sound = read_sound(path);
  return checked_mfccs(sound.samples, sound.rate, sound.step, band);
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
