// Finds a table's header, and with it the separator, below whatever title or export details come first.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ceptor {

/// The header is among this many first rows.
inline constexpr std::size_t header_search_rows = 1000;

struct Header {
  char separator = ',';
  std::vector<std::string> names;  ///< Some may be empty.
  std::size_t line = 0;
  std::string_view body;  ///< The text below.
  std::size_t body_line = 0;
};

/// The first row that holds the most of the `expected` names and patterns, ignoring case. Among equals, one that spans
/// the table beats a title. There is none if every row is all numbers.
std::optional<Header> find_header(std::string_view text, const std::vector<std::string>& expected);

/// The number of cells up to the last that is not empty.
template <class Cells>
std::size_t extent_of(const Cells& cells) {
  std::size_t extent = cells.size();
  while (extent > 0 && cells[extent - 1].empty()) --extent;
  return extent;
}

}  // namespace ceptor
