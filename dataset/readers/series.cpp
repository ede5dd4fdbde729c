#include "dataset/readers/series.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <optional>

#include "dataset/cell.hpp"
#include "dataset/readers/lines.hpp"
#include "support/text.hpp"

namespace ceptor {
namespace {

struct Observation {
  std::optional<double> time, value;
};

using Channel = std::vector<Observation>;

/// A number, or a time in seconds.
std::optional<double> stamped_time(std::string_view stamp) {
  if (const std::optional<Time> time = cell_time(stamp)) return time->seconds + 1e-9 * time->nanoseconds;
  return cell_number(stamp);
}

std::optional<double> series_value(std::string_view text, const MissingMarks& missing) {
  text = trim(text);
  if (missing.hides_numbers() && !text.empty() && missing.has(text)) return std::nullopt;
  if (const auto number = cell_number(text)) return number;
  if (text.empty()) throw SeriesFault("a value is empty; write ? for a missing one");
  if (text == "?" || text == "NaN" || missing.has(text)) return std::nullopt;
  throw SeriesFault(fmt::format("{} is not a number{}", quote(text),
                                text.starts_with('(') ? "; time stamps need @timeStamps true" : ""));
}

std::vector<Channel> plain_channels(std::string_view text, const MissingMarks& missing) {
  std::vector<Channel> channels;
  do {
    std::string_view values = take_until(text, ':');
    Channel& channel = channels.emplace_back();
    do channel.push_back({std::nullopt, series_value(take_until(values, ','), missing)});
    while (!values.empty());
  } while (!text.empty());
  return channels;
}

std::vector<Channel> stamped_channels(std::string_view text, const MissingMarks& missing) {
  std::vector<Channel> channels(1);
  do {
    const std::size_t close = text.find(')'), comma = text.rfind(',', close);
    if (!text.starts_with('(') || close == std::string_view::npos || comma == std::string_view::npos) {
      throw SeriesFault(fmt::format("@timeStamps is true, but {} is no (time,value) pair", quote(text)));
    }
    channels.back().push_back({stamped_time(trim(text.substr(1, comma - 1))),
                               series_value(text.substr(comma + 1, close - comma - 1), missing)});
    text = trim(text.substr(close + 1));
    if (text.starts_with(':')) channels.emplace_back();
    if (text.starts_with(':') || text.starts_with(',')) text = trim(text.substr(1));
  } while (!text.empty());
  return channels;
}

/// Sorts each channel by time, if every stamp is understood and none comes twice.
bool sort_by_time(std::vector<Channel>& channels) {
  const auto is_timed = [](const Observation& observation) { return observation.time.has_value(); };
  if (!std::all_of(channels.begin(), channels.end(),
                   [&](const Channel& channel) { return std::all_of(channel.begin(), channel.end(), is_timed); })) {
    return false;
  }
  std::vector<Channel> sorted = channels;
  for (Channel& channel : sorted) {
    std::sort(channel.begin(), channel.end(),
              [](const Observation& a, const Observation& b) { return a.time < b.time; });
    const auto are_simultaneous = [](const Observation& a, const Observation& b) { return a.time == b.time; };
    if (std::adjacent_find(channel.begin(), channel.end(), are_simultaneous) != channel.end()) return false;
  }
  channels = std::move(sorted);
  return true;
}

void time_by_position(std::vector<Channel>& channels) {
  for (std::size_t c = 0; c < channels.size(); ++c) {
    if (channels[c].size() != channels[0].size()) {
      throw SeriesFault(fmt::format("channel {} has {}, but channel 1 has {}", c + 1,
                                    counted(channels[c].size(), "value"), channels[0].size()));
    }
    for (std::size_t at = 0; at < channels[c].size(); ++at) channels[c][at].time = static_cast<double>(at);
  }
}

/// The times at which any channel has an observation.
std::vector<double> frame_times(const std::vector<Channel>& channels) {
  std::vector<double> times;
  std::size_t observations = 0;
  for (const Channel& channel : channels) observations += channel.size();
  for (const Channel& channel : channels) {
    for (const Observation& observation : channel) times.push_back(*observation.time);
    std::inplace_merge(times.begin(), times.end() - static_cast<std::ptrdiff_t>(channel.size()), times.end());
    times.erase(std::unique(times.begin(), times.end()), times.end());
    if (times.size() * channels.size() > 100 * observations) {
      throw SeriesFault("the channels share so few time stamps that over 99% of the values would be interpolated");
    }
  }
  return times;
}

/// Writes channel `c` into the series at each of the times.
void fill_channel(Series& series, std::size_t c, Channel known, const std::vector<double>& times) {
  std::erase_if(known, [](const Observation& observation) { return !observation.value; });
  if (known.empty()) throw SeriesFault(fmt::format("channel {} has no value that is not missing", c + 1));
  series.interpolated += times.size() - known.size();
  auto next = known.begin();
  for (std::size_t frame = 0; frame < times.size(); ++frame) {
    while (next + 1 != known.end() && *next->time < times[frame]) ++next;
    double value = *next->value;
    if (next != known.begin() && times[frame] < *next->time) {
      const Observation& last = *(next - 1);
      value = std::lerp(*last.value, value, (times[frame] - *last.time) / (*next->time - *last.time));
      if (!std::isfinite(value)) throw SeriesFault("the time stamps lie too far apart to interpolate between them");
    }
    series.values[frame * series.channels + c] = value;
  }
}

}  // namespace

Series parse_series(std::string_view text, bool has_time_stamps, const MissingMarks& missing) {
  std::vector<Channel> channels =
      has_time_stamps ? stamped_channels(trim(text), missing) : plain_channels(text, missing);
  if (!sort_by_time(channels)) time_by_position(channels);
  const std::vector<double> times = frame_times(channels);
  Series series{std::vector<double>(times.size() * channels.size()), channels.size()};
  for (std::size_t c = 0; c < channels.size(); ++c) fill_channel(series, c, std::move(channels[c]), times);
  return series;
}

}  // namespace ceptor
