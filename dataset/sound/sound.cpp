#include "dataset/sound/sound.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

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

/// Rounded times, and codecs that trim, put an end a little past the last sample. Kaldi allows as much.
constexpr double longest_overshoot = 0.5;

std::vector<float> cut_samples(const Sound& sound, double start, double end) {
  const double length = static_cast<double>(sound.samples.size()) / sound.rate;
  if (end == -1) end = length;
  if (!(start >= 0)) throw SoundFault("starts before the recording");
  if (start >= length || end > length + longest_overshoot) {
    throw SoundFault(fmt::format("goes past the recording's end, at {:.3f} s", length));
  }
  if (!(start < end)) throw SoundFault("does not end after it starts");
  const auto sample = [&](double time) {
    return sound.samples.begin() + std::min<std::ptrdiff_t>(std::llround(time * sound.rate), std::ssize(sound.samples));
  };
  return {sample(start), sample(end)};
}

class SoundFrames : public FrameSource {
 public:
  /// Either `files` or `recordings` is empty.
  SoundFrames(SoundFiles files, std::shared_ptr<const std::vector<Recording>> recordings,
              std::shared_ptr<const Origin> origin, double band, Monitor monitor)
      : files_(std::move(files)),
        recordings_(std::move(recordings)),
        origin_(std::move(origin)),
        band_(band),
        monitor_(std::move(monitor)),
        values_(origin_->lines.size()),
        faults_(values_.size()) {
    for (Row row = 0; files_.paths && row < values_.size(); ++row) rows_of_[file_of(row).native()].push_back(row);
  }

  std::vector<std::string> channel_names() const override {
    std::vector<std::string> names(mfcc_count);
    for (std::size_t at = 0; at < mfcc_count; ++at) names[at] = fmt::format("MFCC {} up to {} Hz", at, band_);
    return names;
  }

  void load(Rows used) override {
    if (files_.names != nullptr) files_.names->require_text(used);
    for (const Column* times : {files_.starts, files_.ends}) {
      if (times != nullptr) times->require_numbers(used);
    }
    std::vector<Row> rows;
    std::copy_if(used.begin(), used.end(), std::back_inserter(rows), [&](Row row) { return values_[row].empty(); });
    // One row stands for all of its file.
    std::vector<Row> firsts = rows;
    for (Row& row : firsts) row = files_.paths ? rows_of_.at(file_of(row).native()).front() : row;
    for (std::vector<Row>* some : {&rows, &firsts}) {
      std::sort(some->begin(), some->end());
      some->erase(std::unique(some->begin(), some->end()), some->end());
    }
    if (rows.empty()) return;
    for_each_index(firsts.size(), monitor_, "reading sound", [&](std::size_t at) {
      const Row row = firsts[at];
      if (files_.paths) return analyse_file(file_of(row));
      keep(row, [&] { return checked_mfccs((*recordings_)[row].samples, (*recordings_)[row].rate, 0, band_); });
    });
    refuse_faults(rows);
  }

  Frames frames(Row row) const override { return values_[row].frames(); }

  std::vector<std::filesystem::path> files() const override {
    std::vector<std::filesystem::path> files;
    for (Row row = 0; files_.paths && row < values_.size(); ++row) {
      if (rows_of_.at(file_of(row).native()).front() == row) files.push_back(file_of(row));
    }
    return files;
  }

 private:
  const std::filesystem::path& file_of(Row row) const { return (*files_.paths)[row]; }
  bool is_cut() const { return files_.starts != nullptr || files_.ends != nullptr; }

  static double time_of(const Column* times, Row row, double otherwise) {
    return times == nullptr ? otherwise : times->doubles(row, {&otherwise, 1})[0];
  }

  /// A fault is kept too, and is an error only when its row is used.
  template <class Analyse>
  void keep(Row row, const Analyse& analyse) {
    if (!values_[row].empty()) return;
    try {
      values_[row] = analyse();
    } catch (const SoundFault& fault) {
      faults_[row] = fault.what();
    }
  }

  void analyse_file(const std::filesystem::path& file) {
    const std::vector<Row>& rows = rows_of_.at(file.native());
    Sound sound;
    try {
      sound = read_sound(file);
    } catch (const SoundFault& fault) {
      for (const Row row : rows) faults_[row] = fault.what();
      return;
    }
    const auto analyse = [&](Row row) {
      if (!is_cut()) return checked_mfccs(sound.samples, sound.rate, sound.step, band_);
      return checked_mfccs(cut_samples(sound, time_of(files_.starts, row, 0), time_of(files_.ends, row, -1)),
                           sound.rate, sound.step, band_);
    };
    // Isolated, or a thread that waits here would hold a second recording in memory.
    run_isolated([&] {
      for_each_index(rows.size(), [&](std::size_t at) {
        monitor_.check();
        keep(rows[at], [&] { return analyse(rows[at]); });
      });
    });
  }

  std::string describe(Row row) const {
    if (!files_.paths) return "the recording";
    std::string text = fmt::format("the sound file '{}'", shorten(file_of(row).string(), 300));
    if (files_.starts != nullptr) text += fmt::format(" from {} s", time_of(files_.starts, row, 0));
    if (const double end = time_of(files_.ends, row, -1); end != -1) text += fmt::format(" to {} s", end);
    return text;
  }

  /// Names the first few together, so that they can be mended in one go.
  void refuse_faults(const std::vector<Row>& rows) const {
    constexpr std::size_t most_shown = 5;
    std::string message;
    std::size_t count = 0, first_line = 0;
    for (const Row row : rows) {
      if (!values_[row].empty() || ++count > most_shown) continue;
      const std::size_t line = origin_->lines[row];
      if (count == 1) first_line = line;
      if (count > 1) message += fmt::format("\n{}:{}: ", origin_->path.string(), line);
      message += fmt::format("{} {}", describe(row), faults_[row]);
    }
    if (count > most_shown) message += fmt::format("\nand {} more", with_commas(count - most_shown));
    if (count > 0) throw InputError(origin_->path, first_line, message);
  }

  SoundFiles files_;
  std::shared_ptr<const std::vector<Recording>> recordings_;
  std::shared_ptr<const Origin> origin_;
  double band_;
  Monitor monitor_;
  std::vector<Cepstra> values_;
  std::vector<std::string> faults_;
  std::map<std::string_view, std::vector<Row>> rows_of_;  ///< By file.
};

}  // namespace

std::unique_ptr<FrameSource> sound_frames(SoundFiles files, std::shared_ptr<const Origin> origin, double band,
                                          Monitor monitor) {
  return std::make_unique<SoundFrames>(std::move(files), nullptr, std::move(origin), band, std::move(monitor));
}

std::unique_ptr<FrameSource> sound_frames(std::shared_ptr<const std::vector<Recording>> recordings,
                                          std::shared_ptr<const Origin> origin, double band, Monitor monitor) {
  return std::make_unique<SoundFrames>(SoundFiles(), std::move(recordings), std::move(origin), band,
                                       std::move(monitor));
}

}  // namespace ceptor
