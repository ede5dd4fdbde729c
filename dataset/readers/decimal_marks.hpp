// 1,5 and 0.125 show which mark a file uses for decimals; 1,234 and 1.234 do not, since either could be a thousand.
// Without such a sign, a table with semicolons has decimal commas, and one with tabs has points.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "dataset/cells.hpp"

namespace ceptor {

/// What the cells of a column show.
struct DecimalSigns {
  bool has_comma_numbers = false, has_other_commas = false;
  bool has_sure_comma = false, has_sure_point = false;
  std::optional<Row> unsure_point;  ///< The first row like 3.750.

  /// Takes note of a cell. If it could be a number with a decimal comma, gives true and `pointed` has a point for it.
  bool note(std::string_view cell, Row row, std::string& pointed);
  /// Adds the signs of later rows, which start at `first_row`.
  void append(const DecimalSigns& later, Row first_row);
};

struct DecimalMark {
  bool is_comma = false;
  std::optional<Row> ambiguous_number;  ///< A row whose point might separate thousands.
};

/// How to read each column of a table.
std::vector<DecimalMark> decimal_marks(const std::vector<DecimalSigns>& columns, char separator);

}  // namespace ceptor
