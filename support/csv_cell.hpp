// Users' text in CSV that is written.
#pragma once

#include <charconv>
#include <string>
#include <string_view>

namespace ceptor {

/// Whether a spreadsheet would run it as a formula.
inline bool starts_like_formula(std::string_view text) {
  if (text.find_first_of("=+-@\t\r") != 0) return false;
  const std::string_view rest = text.substr(1);
  double number = 0;
  return (text[0] != '+' && text[0] != '-') || rest.find_first_of("0123456789.") != 0 ||
         std::from_chars(rest.begin(), rest.end(), number).ptr != rest.end();
}

/// In quotes, if a reader could take any of it for a delimiter, padding or a comment.
inline std::string csv_cell(std::string_view text) {
  if (text.find_first_of(",;\t\"\r\n") == std::string_view::npos && !text.starts_with('#') && !text.starts_with(' ') &&
      !text.ends_with(' ')) {
    return std::string(text);
  }
  std::string quoted = "\"";
  for (const char letter : text) quoted.append(letter == '"' ? 2 : 1, letter);
  return quoted + '"';
}

}  // namespace ceptor
