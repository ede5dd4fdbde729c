// 1,5 and 0.125 show which mark a file uses for decimals; 1,234 and 1.234 do not, since either could be a thousand.
// Without such a sign, a table with semicolons has decimal commas, and one with tabs has points.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "dataset/column.hpp"

namespace ceptor {

/// What the cells of a column show.
struct DecimalSigns {
  bool has_comma_numbers = false, has_other_commas = false;
  bool has_sure_comma = false, has_sure_point = false;
  std::optional<AmbiguousNumber> unsure_point;  ///< The first like 3.750.

  /// Takes note of a cell. If it could be a number with a decimal comma, gives true and `pointed` has a point for it.
  bool note(std::string_view cell, std::size_t line, std::string& pointed);
  /// Adds the signs of later rows, whose lines count on from `lines_before`.
  void append(const DecimalSigns& later, std::size_t lines_before);
};

struct DecimalMark {
  bool is_comma = false;
  std::optional<AmbiguousNumber> ambiguous_number;  ///< One whose point might separate thousands.
};

/// How to read each column of a table.
std::vector<DecimalMark> decimal_marks(const std::vector<DecimalSigns>& columns, char separator);

}  // namespace ceptor
