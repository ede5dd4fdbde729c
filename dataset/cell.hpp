// What the text of a cell means.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace ceptor {

/// Empty, or a customary mark such as NA, NaN or #N/A.
bool is_missing(std::string_view cell);

/// A finite number with a decimal point and perhaps an exponent. `true` and `false` are 1 and 0.
std::optional<double> cell_number(std::string_view cell);

/// For a cell that is no number: "; " and the likely cause, or "".
std::string why_no_number(std::string_view cell);

/// Whether the cell could be a whole number with `mark` between its thousands, as in 3,750.
bool has_thousands(std::string_view cell, char mark);

}  // namespace ceptor
