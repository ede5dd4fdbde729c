// Data files line by line.
#pragma once

#include <algorithm>
#include <filesystem>
#include <string>
#include <string_view>

#include "dataset/cells.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace ceptor {

/// What progress calls the reading of a file.
inline std::string reading_task(const std::filesystem::path& path) { return "reading " + path.filename().string(); }

inline void require_few_lines(std::size_t count, const std::filesystem::path& path) {
  if (count > most_rows) throw InputError(path, "it has more than " + with_commas(most_rows) + " lines");
}

/// Takes the text up to `end` off the front of `rest`, and that character with it.
inline std::string_view take_until(std::string_view& rest, char end) {
  const std::string_view taken = rest.substr(0, rest.find(end));
  rest.remove_prefix(std::min(taken.size() + 1, rest.size()));
  return taken;
}

/// The same up to the next LF, CR or CR LF.
inline std::string_view take_line(std::string_view& rest) {
  constexpr std::size_t window_bytes = 1024;  // Or each search for an LF would cross a whole file that has only CRs.
  std::size_t length = 0;
  for (std::size_t step = window_bytes; step == window_bytes; length += step) {
    std::string_view window = rest.substr(length, window_bytes);
    window = window.substr(0, window.find('\n'));
    step = std::min(window.find('\r'), window.size());
  }
  const std::string_view line = rest.substr(0, length);
  rest.remove_prefix(std::min(length + (rest.substr(length).starts_with("\r\n") ? 2 : 1), rest.size()));
  return line;
}

}  // namespace ceptor
