#include "dataset/cell.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "support/text.hpp"

namespace ceptor {
namespace {

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

std::optional<double> plain_number(std::string_view text) {
  double value = 0;
  const char* const end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, value);
  if (error != std::errc() || stop != end || !std::isfinite(value)) return std::nullopt;
  return value;
}

}  // namespace

bool is_missing(std::string_view cell) {
  static constexpr std::array<std::string_view, 12> marks{"NA",  "N/A",  "n/a",  "#N/A", "<NA>", "NaN",
                                                          "nan", "-nan", "NULL", "null", "\\N",  "?"};
  return cell.empty() || (cell.size() <= 4 && std::find(marks.begin(), marks.end(), cell) != marks.end());
}

std::optional<double> cell_number(std::string_view cell) {
  if (const auto number = plain_number(cell)) return number;
  constexpr std::string_view typeset_minus = "−";
  if (cell.starts_with(typeset_minus)) return plain_number("-" + std::string(cell.substr(typeset_minus.size())));
  if (cell.starts_with('+') && !cell.starts_with("+-")) return plain_number(cell.substr(1));
  if (cell == "true" || cell == "True" || cell == "TRUE") return 1;
  if (cell == "false" || cell == "False" || cell == "FALSE") return 0;
  return std::nullopt;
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
