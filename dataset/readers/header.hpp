// Finds a table's header, and with it the way its rows are written, below whatever title or export details come first.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "dataset/names.hpp"
#include "dataset/readers/csv.hpp"
#include "support/decoding.hpp"

namespace ceptor {

/// The header is among this many first rows.
inline constexpr std::size_t header_search_rows = 1000;

struct Header {
  Dialect dialect;
  std::vector<std::string> written;  ///< Its cells, which a joined file repeats.
  std::vector<std::string> names;    ///< Of the columns. Some may be empty.
  std::size_t line = 0;
  std::string_view body;  ///< The text below.
  std::size_t body_line = 0;
  bool has_row_names = false;        ///< Whether each row starts with a cell that the header lacks, as R writes it.
  std::size_t stray_quote_line = 0;  ///< What shows that quotes are text, if they are.
};

/// The first row that holds the most of the `expected` names and patterns. Among equals, one that spans the table beats
/// a title. There is none if every row is all numbers.
std::optional<Header> find_header(const DecodedFile& file, const NameFilter& expected);

/// The number of cells up to the last that is not empty.
template <class Cells>
std::size_t extent_of(const Cells& cells) {
  std::size_t extent = cells.size();
  while (extent > 0 && cells[extent - 1].empty()) --extent;
  return extent;
}

}  // namespace ceptor
