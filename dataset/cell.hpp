// What the text of a cell means.
#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace ceptor {

/// An instant, since 1970-01-01 00:00:00. A date is its midnight.
struct Time {
  std::int64_t seconds = 0, nanoseconds = 0;

  static Time from_ticks(std::int64_t ticks, std::int64_t ticks_per_second);
  std::strong_ordering operator<=>(const Time&) const = default;
};

/// How a missing cell of data from memory is spelled.
inline constexpr std::string_view missing_mark = "NA";

/// Empty, or a customary mark such as NA, NaN or #N/A.
bool is_missing(std::string_view cell);

/// A finite number with a decimal point and perhaps an exponent. `true` and `false` are 1 and 0.
std::optional<double> cell_number(std::string_view cell);

std::optional<std::int64_t> cell_whole(std::string_view cell);
std::optional<bool> cell_truth(std::string_view cell);

/// 2007-01-31, perhaps followed by a space or T, 23:59 or 23:59:59.5, and Z.
std::optional<Time> cell_time(std::string_view cell);
/// The shortest of those forms.
std::string spell_time(Time time);

/// For a cell that is no number: "; " and the likely cause, or "".
std::string why_no_number(std::string_view cell);

/// Whether the cell could be a whole number with `mark` between its thousands, as in 3,750.
bool has_thousands(std::string_view cell, char mark);

}  // namespace ceptor
