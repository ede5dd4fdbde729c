// Data files line by line.
#pragma once

#include <algorithm>
#include <filesystem>
#include <string>
#include <string_view>

namespace ceptor {

/// What progress calls the reading of a file.
inline std::string reading_task(const std::filesystem::path& path) { return "reading " + path.filename().string(); }

/// Makes every line end in one LF, whatever system saved the text.
inline void unify_line_ends(std::string& text) {
  std::size_t kept = text.find('\r');
  if (kept == std::string::npos) return;
  for (std::size_t at = kept; at < text.size(); ++at) {
    if (text[at] == '\r' && text[at + 1] == '\n') continue;
    text[kept++] = text[at] == '\r' ? '\n' : text[at];
  }
  text.resize(kept);
}

/// Takes the text up to `end` off the front of `rest`, and that character with it.
inline std::string_view take_until(std::string_view& rest, char end) {
  const std::string_view taken = rest.substr(0, rest.find(end));
  rest.remove_prefix(std::min(taken.size() + 1, rest.size()));
  return taken;
}

}  // namespace ceptor
