// Users' text in messages and reports.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace ceptor {

inline bool is_continuation_byte(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U; }

/// How many bytes at the start are UTF-8 without a NUL.
std::size_t utf8_length(std::string_view bytes);

std::size_t code_point_count(std::string_view text);

/// The number of cells that it fills in a terminal.
std::size_t display_width(std::string_view text);

/// With a replacement for each control or direction character, and U+FFFD for each byte that is not UTF-8.
std::string replace_controls(std::string_view text, std::string (*replacement)(char32_t));

/// With spaces for those, so that it can neither break a line nor steer a terminal.
std::string printable(std::string_view text);
/// The same, but keeping line feeds and tabs.
std::string printable_lines(std::string_view text);

/// With `\n` and `\r` spelled out, as in the name that a label gives. A name can't have a line break.
std::string escape_line_breaks(std::string_view text);

/// Printable, and cut with "..." after about `limit` bytes.
std::string shorten(std::string_view text, std::size_t limit = 60);

/// Shortened, in single quotes.
std::string quote(std::string_view text);

/// By Unicode's simple mapping, in any alphabet.
std::string lower_case(std::string_view text);
std::string_view trim(std::string_view text);

/// Whether `name` fits `pattern`, in which `*` stands for any text.
bool fits(std::string_view name, std::string_view pattern);

/// "; did you mean 'x'?" if a candidate is near `name`, and otherwise "".
std::string suggestion(std::string_view name, const std::vector<std::string>& candidates);

/// "a, b and c", or "a, b and 7 more" past the limit.
std::string listed(const std::vector<std::string>& items, std::size_t limit = 8, std::string_view last = "and");

/// "1,234,567"
std::string with_commas(std::uint64_t count);

/// "1 row", "2,000 rows". The plural is the noun with an s unless it is given.
std::string counted(std::uint64_t count, std::string_view noun, std::string_view plural = {});

}  // namespace ceptor
