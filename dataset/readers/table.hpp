// Delimited text, as people save it, to columns.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "dataset/column.hpp"
#include "support/monitor.hpp"

namespace ceptor {

inline constexpr std::size_t most_columns = 100'000;

struct NamedCells {
  Origin origin;
  std::size_t header_line = 0;
  std::vector<ColumnContent> columns;  ///< In the file's order. Some may have no name.
};

/// `expected` holds names and patterns that help to find the header. The text holds no NUL.
NamedCells parse_table(std::string text, const std::filesystem::path& path, const std::vector<std::string>& expected,
                       const Monitor& monitor);

/// Turns decimal commas into points, so that text and ids are those of the same table saved with commas between its
/// columns, and marks the columns whose points might separate thousands.
void settle_decimal_marks(std::vector<ColumnContent>& columns, char separator);

}  // namespace ceptor
