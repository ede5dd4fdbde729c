// Delimited text, as people save it, to columns.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "dataset/column.hpp"
#include "support/files.hpp"
#include "support/monitor.hpp"

namespace ceptor {

inline constexpr std::size_t most_columns = 100'000;

/// A table from a file or from memory, before any option applies.
struct RawTable {
  Origin origin;
  std::size_t header_line = 0;         ///< 0 in memory.
  std::vector<ColumnContent> columns;  ///< In the file's order. Some may have no name.
};

/// `expected` holds names and patterns that help to find the header. Decimal commas become points, so that text and
/// ids are those of the same table saved with commas between its columns.
RawTable parse_table(const TextFile& file, const std::vector<std::string>& expected, const Monitor& monitor);

}  // namespace ceptor
