// What the text of a cell means.
#pragma once

#include <compare>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>

namespace ceptor {

/// An instant, since 1970-01-01 00:00:00. A date is its midnight.
struct Time {
  std::int64_t seconds = 0, nanoseconds = 0;

  static Time from_ticks(std::int64_t ticks, std::int64_t ticks_per_second);
  std::strong_ordering operator<=>(const Time&) const = default;  // NOLINT(modernize-use-nullptr)
};

inline constexpr double no_number = std::numeric_limits<double>::quiet_NaN();

/// What all cells that are not missing have in common. Digits that are no plain 64-bit integer, like 007, are text.
enum class CellType : std::uint8_t { Whole, Single, Double, Truth, Time, Text };

inline bool is_numeric(CellType type) { return type <= CellType::Double; }

CellType cell_type(std::string_view cell);
/// The type of two groups of cells together. A group has none if all its cells are missing.
std::optional<CellType> common_type(std::optional<CellType> a, std::optional<CellType> b);

/// How a missing cell of data from memory is spelled.
inline constexpr std::string_view missing_mark = "NA";

/// A finite number with a decimal point and perhaps an exponent. `true` and `false` are 1 and 0.
std::optional<double> cell_number(std::string_view cell);

std::optional<std::int64_t> cell_whole(std::string_view cell);
std::optional<bool> cell_truth(std::string_view cell);

/// 2007-01-31, perhaps with a time after a space or T (23:59, 23:59:59.5, T23), and perhaps a zone after that (Z, UTC,
/// +02, -05:00, +0530). Without a zone it counts as UTC.
std::optional<Time> cell_time(std::string_view cell);
/// The shortest of those forms.
std::string spell_time(Time time);

/// For a cell that is no number: "; " and the likely cause, or "".
std::string why_no_number(std::string_view cell);

/// Whether the cell could be a whole number with `mark` between its thousands, as in 3,750.
bool has_thousands(std::string_view cell, char mark);

}  // namespace ceptor
