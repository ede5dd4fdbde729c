#include "support/text.hpp"

#include <fmt/format.h>
#include <fnmatch.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <numeric>

namespace ceptor {
namespace {

/// Edits are insertions, deletions, replacements and swaps of neighbours.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> older(b.size() + 1), old(b.size() + 1), row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    older.swap(old);
    old.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({old[j] + 1, row[j - 1] + 1, old[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) row[j] = std::min(row[j], older[j - 2] + 1);
    }
  }
  return row.back();
}

/// Takes a code point off the front, or else one byte, and then gives -1.
utf8proc_int32_t take_code_point(std::string_view& text) {
  utf8proc_int32_t point = -1;
  const auto length =
      utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &point);
  text.remove_prefix(std::max<utf8proc_ssize_t>(length, 1));
  return point;
}

/// Control characters, line separators, and the marks that reorder the text around them.
bool steers(utf8proc_int32_t point) {
  return point < 0x20 || (point >= 0x7F && point <= 0x9F) || point == 0x61C || point == 0x200E || point == 0x200F ||
         (point >= 0x2028 && point <= 0x202E) || (point >= 0x2066 && point <= 0x2069);
}

}  // namespace

std::size_t utf8_length(std::string_view bytes) {
  constexpr std::size_t block = 64;
  for (std::string_view rest = bytes; !rest.empty();) {
    // A block of ASCII needs no decoding. The compiler makes vector instructions of this test.
    if (rest.size() >= block) {
      signed char least = 1;
      for (std::size_t at = 0; at < block; ++at) least = std::min(least, static_cast<signed char>(rest[at]));
      if (least > 0) {
        rest.remove_prefix(block);
        continue;
      }
    }
    for (const std::size_t left = rest.size() - std::min(block, rest.size()); rest.size() > left;) {
      const std::size_t offset = bytes.size() - rest.size();
      if (take_code_point(rest) <= 0) return offset;
    }
  }
  return bytes.size();
}

std::size_t code_point_count(std::string_view text) {
  return text.size() - std::count_if(text.begin(), text.end(), is_continuation_byte);
}

std::size_t display_width(std::string_view text) {
  std::size_t width = 0;
  while (!text.empty()) {
    const utf8proc_int32_t point = take_code_point(text);
    width += point < 0x80 || steers(point) ? 1 : utf8proc_charwidth(point);  // As `printable` shows it.
  }
  return width;
}

std::string replace_controls(std::string_view text, std::string (*replacement)(char32_t)) {
  std::string result;
  while (!text.empty()) {
    const char* const start = text.data();
    const utf8proc_int32_t point = take_code_point(text);
    if (point < 0) {
      result += "\uFFFD";
    } else if (steers(point)) {
      result += replacement(point);
    } else {
      result.append(start, text.data());
    }
  }
  return result;
}

std::string printable(std::string_view text) {
  return replace_controls(text, [](char32_t) { return std::string(" "); });
}

std::string printable_lines(std::string_view text) {
  return replace_controls(text, [](char32_t point) {
    return std::string(1, point == '\n' || point == '\t' ? static_cast<char>(point) : ' ');
  });
}

std::string escape_line_breaks(std::string_view text) {
  std::string result;
  for (const char& letter : text)
    result += letter == '\n' ? "\\n" : letter == '\r' ? "\\r" : std::string_view(&letter, 1);
  return result;
}

std::string shorten(std::string_view text, std::size_t limit) {
  if (text.size() <= limit) return printable(text);
  while (limit > 0 && is_continuation_byte(text[limit])) --limit;
  return printable(text.substr(0, limit)) + "...";
}

std::string quote(std::string_view text) { return "'" + shorten(text) + "'"; }

std::string lower_case(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const char first = text.front();
    if (static_cast<unsigned char>(first) < 0x80) {  // Nearly all text, and the search for a header folds much of it.
      result += first >= 'A' && first <= 'Z' ? static_cast<char>(first - 'A' + 'a') : first;
      text.remove_prefix(1);
      continue;
    }
    const utf8proc_int32_t point = take_code_point(text);
    std::array<utf8proc_uint8_t, 4> bytes{static_cast<utf8proc_uint8_t>(first)};
    const auto length = point < 0 ? 1 : utf8proc_encode_char(utf8proc_tolower(point), bytes.data());
    result.append(reinterpret_cast<const char*>(bytes.data()), length);
  }
  return result;
}

std::string_view trim(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  const std::size_t first = text.find_first_not_of(blanks);
  if (first == std::string_view::npos) return text.substr(0, 0);
  return text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

bool fits(std::string_view name, std::string_view pattern) {
  std::string escaped;
  for (const char letter : pattern) {
    if (letter == '?' || letter == '[' || letter == '\\') escaped += '\\';
    escaped += letter;
  }
  return fnmatch(escaped.c_str(), std::string(name).c_str(), 0) == 0;
}

std::string suggestion(std::string_view name, const std::vector<std::string>& candidates) {
  constexpr std::size_t longest = 100;
  const std::string wanted = lower_case(name.substr(0, longest));
  const std::string* nearest = nullptr;
  std::size_t least = (wanted.size() + 1) / 3 + 1;
  for (const std::string& candidate : candidates) {
    const std::size_t distance = edit_distance(wanted, lower_case(std::string_view(candidate).substr(0, longest)));
    if (distance < least) {
      least = distance;
      nearest = &candidate;
    }
  }
  return nearest == nullptr ? "" : fmt::format("; did you mean {}?", quote(*nearest));
}

std::string listed(const std::vector<std::string>& items, std::size_t limit, std::string_view last) {
  const std::size_t shown = std::min(items.size(), limit);
  std::string result;
  for (std::size_t i = 0; i < shown; ++i) {
    if (i > 0) result += i + 1 == items.size() ? fmt::format(" {} ", last) : ", ";
    result += items[i];
  }
  if (shown < items.size()) result += fmt::format(" {} {} more", last, with_commas(items.size() - shown));
  return result;
}

std::string with_commas(std::uint64_t count) {
  return count < 1000 ? std::to_string(count) : fmt::format("{},{:03}", with_commas(count / 1000), count % 1000);
}

std::string counted(std::uint64_t count, std::string_view noun, std::string_view plural) {
  if (count == 1) return fmt::format("1 {}", noun);
  return plural.empty() ? fmt::format("{} {}s", with_commas(count), noun)
                        : fmt::format("{} {}", with_commas(count), plural);
}

}  // namespace ceptor
