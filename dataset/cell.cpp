#include "dataset/cell.hpp"

#include <fast_float/fast_float.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <chrono>
#include <cmath>

#include "support/text.hpp"

namespace ceptor {
namespace {

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

std::optional<double> plain_number(std::string_view text) {
  double value = 0;
  const char* const end = text.data() + text.size();
  const auto [stop, error] = fast_float::from_chars(text.data(), end, value);
  if (error != std::errc() || stop != end || !std::isfinite(value)) return std::nullopt;
  // Versions of fast_float differ on whether 1e-999 is 0 or out of range.
  if (value == 0 && text.find_first_of("123456789") < text.find_first_of("eE")) return std::nullopt;
  return value;
}

constexpr std::int64_t seconds_per_day = 86'400, nanoseconds_per_second = 1'000'000'000;

/// Takes one of `marks`, if there are any, and then one to `most` digits.
std::optional<int> take_field(std::string_view& text, std::string_view marks, std::size_t most) {
  const std::size_t start = marks.empty() ? 0 : 1;
  const std::size_t end = std::min(text.find_first_not_of("0123456789", start), text.size());
  if (end <= start || end - start > most || (start == 1 && marks.find(text[0]) == std::string_view::npos)) return {};
  const std::optional<std::int64_t> field = cell_whole(text.substr(start, end - start));
  text.remove_prefix(end);
  return field;
}

/// How far a zone is ahead of UTC.
std::optional<int> zone_seconds(std::string_view zone) {
  if (zone.starts_with(' ')) zone.remove_prefix(1);
  if (zone.empty() || zone == "Z" || zone == "z" || zone == "UTC") return 0;
  std::string digits(zone.substr(1));
  if (digits.size() == 5 && digits[2] == ':') digits.erase(2, 1);
  if (digits.size() == 2) digits += "00";
  if ((zone[0] != '+' && zone[0] != '-') || digits.size() != 4 || !std::ranges::all_of(digits, is_digit)) return {};
  const int hours = std::stoi(digits) / 100, minutes = std::stoi(digits) % 100;
  if (hours > 23 || minutes > 59) return std::nullopt;
  return (zone[0] == '-' ? -60 : 60) * (60 * hours + minutes);
}

}  // namespace

Time Time::from_ticks(std::int64_t ticks, std::int64_t ticks_per_second) {
  const std::int64_t rest = ticks % ticks_per_second, borrowed = rest < 0 ? 1 : 0;
  return {ticks / ticks_per_second - borrowed,
          (rest + borrowed * ticks_per_second) * (nanoseconds_per_second / ticks_per_second)};
}

CellType cell_type(std::string_view cell) {
  if (cell_truth(cell)) return CellType::Truth;
  if (const auto whole = cell_whole(cell); whole && std::to_string(*whole) == cell) return CellType::Whole;
  if (cell_time(cell)) return CellType::Time;
  const bool is_code = cell.find_first_not_of("0123456789") == std::string_view::npos;
  return !is_code && cell_number(cell) ? CellType::Double : CellType::Text;
}

std::optional<CellType> common_type(std::optional<CellType> a, std::optional<CellType> b) {
  if (!a || !b || a == b) return a ? a : b;
  return is_numeric(*a) && is_numeric(*b) ? CellType::Double : CellType::Text;
}

std::optional<double> cell_number(std::string_view cell) {
  if (const auto number = plain_number(cell)) return number;
  constexpr std::string_view typeset_minus = "−";
  if (cell.starts_with(typeset_minus)) return plain_number("-" + std::string(cell.substr(typeset_minus.size())));
  if (cell.starts_with('+') && !cell.starts_with("+-")) return plain_number(cell.substr(1));
  return cell_truth(cell);
}

std::optional<std::int64_t> cell_whole(std::string_view cell) {
  std::int64_t value = 0;
  const auto [stop, error] = std::from_chars(cell.data(), cell.data() + cell.size(), value);
  return error == std::errc() && stop == cell.data() + cell.size() ? std::optional(value) : std::nullopt;
}

std::optional<bool> cell_truth(std::string_view cell) {
  if (cell == "true" || cell == "True" || cell == "TRUE") return true;
  if (cell == "false" || cell == "False" || cell == "FALSE") return false;
  return std::nullopt;
}

std::optional<Time> cell_time(std::string_view cell) {
  if (cell.find('-') != 4) return std::nullopt;
  const auto year = take_field(cell, "", 4), month = take_field(cell, "-", 2), day = take_field(cell, "-", 2);
  if (!year || !month || !day) return std::nullopt;
  const std::chrono::year_month_day date = std::chrono::year(*year) / *month / *day;
  if (!date.ok()) return std::nullopt;
  Time time{seconds_per_day * std::chrono::sys_days(date).time_since_epoch().count()};
  if (cell.empty() || cell == "Z") return time;
  const bool needs_minute = cell[0] == ' ';
  const auto optional_field = [&](std::string_view mark, std::size_t most) {
    return cell.starts_with(mark) ? take_field(cell, mark, most) : 0;
  };
  const auto hour = take_field(cell, " Tt", 2);
  const auto minute = needs_minute ? take_field(cell, ":", 2) : optional_field(":", 2);
  const bool has_second = cell.starts_with(':');
  const auto second = optional_field(":", 2);
  if (!hour || !minute || !second || *hour > 24 || *minute > 59 || *second > 60) return std::nullopt;
  const std::size_t length = cell.size();
  if (has_second) time.nanoseconds = take_field(cell, ".", 9).value_or(0);
  for (std::size_t scaled = length - cell.size(); scaled < 10; ++scaled) time.nanoseconds *= 10;
  const std::optional<int> zone = zone_seconds(cell);
  if (!zone) return std::nullopt;
  time.seconds += 3600 * *hour + 60 * *minute + *second - *zone;
  return time;
}

std::string spell_time(Time time) {
  constexpr std::int64_t year_0 = -62'167'219'200, year_10000 = 253'402'300'800;
  if (time.seconds < year_0 || time.seconds >= year_10000)
    return fmt::format("{} s {} ns", time.seconds, time.nanoseconds);
  const std::int64_t clock = (time.seconds - year_0) % seconds_per_day;
  const std::chrono::year_month_day date(
      std::chrono::sys_days(std::chrono::days((time.seconds - clock) / seconds_per_day)));
  std::string text = fmt::format("{:04}-{:02}-{:02}", static_cast<int>(date.year()),
                                 static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()));
  if (clock == 0 && time.nanoseconds == 0) return text;
  text += fmt::format(" {:02}:{:02}:{:02}", clock / 3600, clock / 60 % 60, clock % 60);
  if (time.nanoseconds == 0) return text;
  text += fmt::format(".{:09}", time.nanoseconds);
  return text.erase(text.find_last_not_of('0') + 1);
}

std::string why_no_number(std::string_view cell) {
  const std::string lower = lower_case(cell);
  if (lower.ends_with("inf") || lower.ends_with("infinity")) return "; numbers must be finite";
  if (cell.starts_with('#')) return "; it looks like a spreadsheet's error";
  if (cell.starts_with("\xEF\xBC")) return "; type it without full-width characters";
  if (std::none_of(cell.begin(), cell.end(), is_digit)) return "";
  if (cell.ends_with('%')) return "; write 85% as 0.85, or as 85";
  if (cell.starts_with('(') || cell.ends_with('-')) return "; write a negative number with a leading minus";
  if (cell.find_first_not_of("+-0123456789,.' \u00A0\u202F") != std::string_view::npos) {
    return "; leave out units and other text";
  }
  if (cell.find_first_of("+-", 1) != std::string_view::npos) return "";
  return "; write it with a decimal point and without thousands separators";
}

bool has_thousands(std::string_view cell, char mark) {
  if (cell.starts_with('-') || cell.starts_with('+')) cell.remove_prefix(1);
  if (cell.size() < 5 || cell.size() % 4 == 0 || cell.front() == '0') return false;
  for (std::size_t at = 0; at < cell.size(); ++at) {
    if ((cell.size() - at) % 4 == 0 ? cell[at] != mark : !is_digit(cell[at])) return false;
  }
  return true;
}

}  // namespace ceptor
