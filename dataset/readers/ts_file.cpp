// The .ts format of the UEA and UCR archives: `@` lines that describe the series, `@data`, then one series on each
// line. What the header promises is checked against every line, since a misread label would pass as a channel.
#include <fmt/format.h>

#include <boost/algorithm/string/replace.hpp>
#include <cmath>
#include <set>

#include "dataset/cell.hpp"
#include "dataset/readers/lines.hpp"
#include "dataset/readers/readers.hpp"
#include "dataset/readers/series.hpp"
#include "dataset/written_cells.hpp"
#include "support/text.hpp"

namespace ceptor {
namespace {

struct TsHeader {
  std::optional<bool> has_time_stamps, is_univariate, has_equal_lengths;
  std::optional<std::size_t> channels, length;
  bool has_classes = false, has_target = false;
  std::set<std::string> classes;  ///< In lower case, as the archives' own tools compare them.

  bool has_labels() const { return has_classes || has_target; }
};

std::string_view take_word(std::string_view& text) {
  const std::string_view word = text.substr(0, text.find_first_of(" \t"));
  text = trim(text.substr(word.size()));
  return word;
}

bool header_flag(std::string_view tag, std::string_view word) {
  const std::string lower = lower_case(word);
  if (lower != "true" && lower != "false") throw SeriesFault(fmt::format("{} must be true or false", shorten(tag)));
  return lower == "true";
}

std::size_t header_count(std::string_view tag, std::string_view word) {
  const double count = cell_number(word).value_or(-1);
  if (count < 0 || count > 1e12 || count != std::floor(count)) {
    throw SeriesFault(fmt::format("{} must be a whole number", shorten(tag)));
  }
  return static_cast<std::size_t>(count);
}

/// Tags that change nothing here, such as @problemName and @missing, pass.
void read_tag(TsHeader& header, std::string_view line) {
  const std::string_view tag = take_word(line), word = take_word(line);
  const std::string name = lower_case(tag);
  if (name == "@timestamps") header.has_time_stamps = header_flag(tag, word);
  if (name == "@univariate") header.is_univariate = header_flag(tag, word);
  if (name == "@equallength") header.has_equal_lengths = header_flag(tag, word);
  if (name == "@dimensions" || name == "@dimension") header.channels = header_count(tag, word);
  if (name == "@serieslength") header.length = header_count(tag, word);
  if (name == "@targetlabel") header.has_target = header_flag(tag, word);
  if (name == "@classlabel") {
    header.has_classes = header_flag(tag, word);
    while (!line.empty()) header.classes.insert(lower_case(take_word(line)));
  }
  if (name == "@attribute")
    throw SeriesFault("this is an ARFF file; take the archive's .ts file, or convert it to CSV");
}

/// Joined files have a byte-order mark at the start of each.
std::string_view take_ts_line(std::string_view& rest) {
  const std::string_view line = take_line(rest);
  return trim(line.substr(line.starts_with(utf8_mark) ? utf8_mark.size() : 0));
}

bool is_ts_comment(std::string_view line) { return line.starts_with('#') || line.starts_with('%'); }

class TsReader {
 public:
  explicit TsReader(const MissingMarks& missing) : missing_(missing), label_marks_(missing.texts()) {}

  void read_line(std::string_view line, std::size_t number) {
    if (is_in_data_ && line.starts_with('@')) {
      header_ = {};
      is_in_data_ = false;
      ++later_headers_;
    }
    if (is_in_data_ && is_ts_comment(line)) ++comments_;
    if (line.empty() || is_ts_comment(line)) return;
    if (is_in_data_) return read_series(line, number);
    if (!line.starts_with('@')) {
      throw SeriesFault(fmt::format("{} stands before @data, and is no @ line or comment", quote(line)));
    }
    is_in_data_ = lower_case(line) == "@data";
    read_tag(header_, boost::replace_all_copy(std::string(line), "\u00A0", " "));
    // A listed class is a class, even if it is called null.
    std::erase_if(label_marks_, [&](const std::string& mark) { return header_.classes.contains(lower_case(mark)); });
  }

  Dataset::Parts finish(const std::filesystem::path& path) && {
    if (!is_in_data_)
      throw SeriesFault(sequences_.empty() ? "the file has no line @data" : "no line @data follows the last header");
    if (sequences_.empty()) throw SeriesFault("no series follows @data");
    Dataset::Parts parts{
        std::make_shared<const Origin>(Origin{path, std::move(lines_), true, MissingMarks(std::move(label_marks_))})};
    if (labels_->size() > 0) parts.columns.emplace_back(ready_column("label", labels_), parts.origin);
    parts.frames = stored_frames(std::make_shared<Sequences>(Sequences{std::move(sequences_), channels_}));
    parts.has_sequences = true;
    if (interpolated_ > 0) {
      parts.notes.push_back(fmt::format("{}: {} interpolated, in {}", path.string(),
                                        counted(interpolated_, "missing value was", "missing values were"),
                                        counted(series_with_gaps_, "series", "series")));
    }
    std::vector<std::string> skipped;
    if (comments_ > 0) skipped.push_back(counted(comments_, "comment"));
    if (later_headers_ > 0) skipped.push_back(counted(later_headers_, "further header"));
    if (!skipped.empty())
      parts.notes.push_back(fmt::format("{}: skipped {} among the series", path.string(), listed(skipped)));
    return parts;
  }

 private:
  void read_series(std::string_view line, std::size_t number) {
    if (!sequences_.empty() && header_.has_labels() != (labels_->size() > 0)) {
      throw SeriesFault("of the files that were joined, some have labels and others have none");
    }
    if (header_.has_labels()) {
      const std::size_t colon = line.rfind(':');
      if (colon == std::string_view::npos) throw SeriesFault("the header promises a label, but this line has no colon");
      read_label(trim(line.substr(colon + 1)));
      line = line.substr(0, colon);
    }
    Series series = parse_series(line, header_.has_time_stamps.value_or(line.starts_with('(')), missing_);
    if (sequences_.empty()) channels_ = series.channels;
    check_channels(series);
    check_length(series);
    interpolated_ += series.interpolated;
    series_with_gaps_ += series.interpolated > 0 ? 1 : 0;
    sequences_.push_back(std::move(series.values));
    lines_.push_back(number);
  }

  void read_label(std::string_view label) {
    if (label.find(',') != std::string_view::npos && !header_.classes.contains(lower_case(label))) {
      throw SeriesFault("the header promises a label, but this line ends in values");
    }
    // The list of classes can't show where a label with spaces ends, so each word is looked up.
    for (std::string_view words = label; !words.empty() && !missing_.has(label) && !header_.classes.empty();) {
      if (header_.classes.contains(lower_case(take_word(words)))) continue;
      throw SeriesFault(fmt::format("the label {} is not among those that @classLabel lists", quote(label)));
    }
    labels_->add(label);
  }

  void check_channels(const Series& series) const {
    const auto require = [&](std::size_t expected, std::string_view source) {
      if (series.channels == expected) return;
      throw SeriesFault(
          fmt::format("this series has {}, but {} {}", counted(series.channels, "channel"), source, expected));
    };
    if (header_.is_univariate.value_or(false)) require(1, "@univariate true says");
    if (header_.channels) require(*header_.channels, "@dimensions says");
    require(channels_, "the first has");
  }

  void check_length(const Series& series) const {
    const auto require = [&](std::size_t expected, std::string_view source) {
      if (series.length() == expected) return;
      throw SeriesFault(fmt::format("this series has {}, but {} {}; unequal lengths need @equalLength false",
                                    counted(series.length(), "time step"), source, expected));
    };
    if (header_.has_equal_lengths == false) return;
    if (header_.length) require(*header_.length, "@seriesLength says");
    if (header_.has_equal_lengths && !sequences_.empty()) require(sequences_[0].size() / channels_, "the first has");
  }

  const MissingMarks& missing_;
  std::vector<std::string> label_marks_;
  TsHeader header_;
  bool is_in_data_ = false;
  std::vector<std::vector<double>> sequences_;
  std::vector<std::uint32_t> lines_;
  std::shared_ptr<WrittenCells> labels_ = std::make_shared<WrittenCells>();
  std::size_t channels_ = 0, interpolated_ = 0, series_with_gaps_ = 0, comments_ = 0, later_headers_ = 0;
};

}  // namespace

bool holds_series(std::string_view text) {
  for (std::string_view rest = text.substr(0, std::size_t{1} << 20U); !rest.empty();) {
    const std::string_view line = take_ts_line(rest);
    if (line.empty() || is_ts_comment(line)) continue;
    if (!line.starts_with('@')) break;
    if (lower_case(line) == "@data") return true;
  }
  return false;
}

Dataset::Parts series_individuals(const DecodedFile& file, const MissingMarks& missing, const Monitor& monitor) {
  file.require_unchanged();
  const std::filesystem::path& path = file.path();
  const std::string_view text = file.text();
  const std::string task = reading_task(path);
  TsReader reader(missing);
  std::size_t line = 0;
  try {
    std::string_view rest = text;
    do {
      monitor.check();
      require_few_lines(++line, path);
      reader.read_line(take_ts_line(rest), line);
      monitor.progress(task, rest.empty() ? 1 : 1 - static_cast<double>(rest.size()) / text.size(), "");
    } while (!rest.empty());
    return std::move(reader).finish(path);
  } catch (const SeriesFault& fault) {
    throw InputError(path, line, fault.what());
  }
}

}  // namespace ceptor
